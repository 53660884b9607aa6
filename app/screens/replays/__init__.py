"""Replays: a person's games, and their progress."""
