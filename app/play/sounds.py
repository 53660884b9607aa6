"""The game's few sounds, made from sine waves."""

from collections.abc import Sequence

import numpy as np
import pygame

from app.play.moments import Moment
from snake_engine.rules import Result

RATE = 44_100

# Each note's first pitch, last pitch and seconds.
Notes = Sequence[tuple[float, float, float]]
_TUNES: dict[int | Moment, Notes] = {
    Result.FOOD: [(520, 880, 0.09)],
    Result.WALL: [(200, 55, 0.28)],
    Result.SELF: [(200, 55, 0.28)],
    Result.STARVED: [(330, 330, 0.14), (247, 247, 0.3)],
    Moment.NEAR_MISS: [(300, 190, 0.06)],
    Moment.NEW_BEST: [(784, 784, 0.08), (1047, 1047, 0.08), (1319, 1319, 0.2)],
    Moment.VICTORY: [(392, 392, 0.1), (392, 392, 0.1), (523, 523, 0.12), (784, 784, 0.35)],
    Result.WIN: [(523, 523, 0.11), (659, 659, 0.11), (784, 784, 0.11), (1047, 1047, 0.4)],
}


class Sounds:
    """Silent where there is no audio device."""

    def __init__(self) -> None:
        tunes = _TUNES if pygame.mixer.get_init() else {}
        self._sounds = {
            result: pygame.Sound(buffer=_wave(notes)) for result, notes in tunes.items()
        }

    def play(self, result: int | Moment) -> None:
        if result in self._sounds:
            self._sounds[result].play()


def _wave(notes: Notes) -> bytes:
    """Signed 16-bit samples of one channel."""
    parts = []
    for first, last, seconds in notes:
        share = np.linspace(0, 1, int(RATE * seconds))
        phase = 2 * np.pi * np.cumsum(first + (last - first) * share) / RATE
        loudness = (
            np.minimum(1, share * seconds / 0.005) * (1 - share) ** 2
        )  # No click at either end.
        parts.append(loudness * (np.sin(phase) + 0.25 * np.sin(2 * phase)))
    return (7000 * np.concatenate(parts)).astype(np.int16).tobytes()
