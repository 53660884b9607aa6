"""The commands that draw without a window."""
