"""What screens ask for: jobs, preferences, the roster and sharing."""
