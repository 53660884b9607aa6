"""Recorded games: the recorder, the step table, and cleaning."""
