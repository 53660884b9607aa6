"""A class's league: the teacher publishes rounds, and pupils read them."""
