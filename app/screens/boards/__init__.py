"""Choosing a board, and drawing a maze."""
