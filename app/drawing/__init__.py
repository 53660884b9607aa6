"""Draws boards, snakes, charts and text."""
