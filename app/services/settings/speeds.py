"""How quickly the snake moves."""

RISING = "Rising"
SPEEDS = "Normal", "Fast", "Frantic", RISING, "Slow"
_STEADY = {"Slow": 5, "Normal": 8, "Fast": 12, "Frantic": 18}


def moves_a_second(speed: str, score: int) -> float:
    """Rising runs over the range of CopyConda's game."""
    return min(20, 5 + score / 2) if speed == RISING else _STEADY[speed]
