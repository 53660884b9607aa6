"""The Train screen's work: change one thing, train, and see the run beside the last few."""
