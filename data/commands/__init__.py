"""The work of `python -m data`."""
