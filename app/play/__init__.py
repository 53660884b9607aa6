"""A game in progress: matches, input and sound."""
