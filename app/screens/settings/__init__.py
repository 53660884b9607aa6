"""Settings, and who is playing."""
