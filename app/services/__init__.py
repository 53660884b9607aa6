"""What screens ask for: jobs, settings, the roster and sharing."""
