"""Plays players on the same seeds and says how each did."""
