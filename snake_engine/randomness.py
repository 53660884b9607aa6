"""Random numbers that depend on a seed and a counter alone, so no game can disturb another."""

import numpy as np

from snake_engine.compiling import helper


@helper
def scramble(bits: np.uint64) -> np.uint64:
    """One round of the SplitMix64 generator."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
