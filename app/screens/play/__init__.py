"""Play: one person and one snake."""
