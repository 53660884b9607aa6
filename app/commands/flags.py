"""The flags of the commands that draw."""

from dataclasses import dataclass
from pathlib import Path

from plumbing.command_line import Flags, flag
from training.flags import GameFlags


@dataclass(frozen=True, kw_only=True)
class GifFlags(GameFlags):
    """Save one game as an animated GIF: the first that `compare` plays with the same seed."""

    player: str = flag("", "a player's name or a model file", positional=True, metavar="PLAYER")
    out: Path = flag(Path("copyhead.gif"), "where to save it")
    size: int = flag(320, "the board's longer side in pixels", least=128, most=1024)
    frames: int = flag(400, "a longer game is sped up to fit this many", least=2, most=2000)


@dataclass(frozen=True, kw_only=True)
class SelftestFlags(Flags):
    """Play each shipped model, record games and train a clone, with no display."""
