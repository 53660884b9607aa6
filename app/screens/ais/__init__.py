"""The menu's list of AIs."""
