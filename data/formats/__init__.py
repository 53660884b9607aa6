"""The kinds of file that hold games."""
