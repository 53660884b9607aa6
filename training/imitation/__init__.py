"""Behavioural cloning: a classifier learns which move its teachers made on each board."""
