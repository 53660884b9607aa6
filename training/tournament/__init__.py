"""Clones everyone in a set of games, and ranks the clones."""
