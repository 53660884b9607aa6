"""Snake's rules and observations, as Numba kernels over a batch of boards.

Start with `rules.Rules`, `boards.Boards` and `observations.OBSERVATIONS`. Nothing is imported
here, so that a program which only reads rules does not wait for Numba.
"""
