"""Pools games in a Google Sheet: uploading with a key or without, and pulling them home."""
