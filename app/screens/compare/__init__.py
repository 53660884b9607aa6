"""Compare: many players on one chart."""
