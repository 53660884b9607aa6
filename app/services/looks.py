"""What a snake looks like. `drawing/characters.py` draws it."""

import zlib
from dataclasses import dataclass
from typing import Self

COLOURS = "blue", "green", "pink", "stone", "red"
PATTERNS = "plain", "stripes", "spots", "diamonds", "stars"
RIVAL = "rival"
"""The colour of every AI that is nobody's own."""


@dataclass(frozen=True)
class Look:
    colour: str = COLOURS[0]
    pattern: str = PATTERNS[0]
    face: str = ""
    """A built-in player's name, or a role's: twin, clone or champion."""

    @property
    def code(self) -> str:
        """The part that a person chooses, as it is stored."""
        return f"{self.colour} {self.pattern}"

    @classmethod
    def parse(cls, code: object, face: str = "") -> Self:
        """Anything that is not known becomes the usual."""
        colour, _, pattern = str(code).partition(" ")
        return cls(
            colour if colour in COLOURS else COLOURS[0],
            pattern if pattern in PATTERNS else PATTERNS[0],
            face,
        )

    @classmethod
    def for_stranger(cls, key: str, face: str) -> Self:
        """For someone whose choice is not known. It stays the same for them."""
        pattern, colour = divmod(zlib.crc32(key.encode(errors="replace")), len(COLOURS))
        return cls(COLOURS[colour], PATTERNS[pattern % len(PATTERNS)], face)
