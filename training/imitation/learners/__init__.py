"""The kinds of model that can imitate."""
