"""The work behind a teacher's screens."""
