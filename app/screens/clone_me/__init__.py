"""Clone me: a person's twin and clone."""
