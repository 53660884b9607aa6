"""What can be chosen in Settings."""

from typing import Any

from app.drawing.palettes import PALETTES

NO_CLOCK = 0
# The values of each option. The default is the first.
OPTIONS: dict[str, tuple[Any, ...]] = {
    "speed": ("Normal", "Fast", "Frantic", "Rising", "Slow"),
    "board": ("16x16", "17x15", "20x20", "24x24", "10x10", "12x12"),
    "race_seconds": (60, 120, NO_CLOCK, 30),
    "theme": tuple(PALETTES),
    "recording": (True, False),
    "sound": (True, False),
    "thoughts": (False, True),
    "fullscreen": (False, True),
}
_STEADY_SPEEDS = {"Slow": 5, "Normal": 8, "Fast": 12, "Frantic": 18}


def moves_a_second(speed: str, score: int) -> float:
    """Rising runs over the range of CopyConda's game."""
    return min(20, 5 + score / 2) if speed == "Rising" else _STEADY_SPEEDS[speed]
