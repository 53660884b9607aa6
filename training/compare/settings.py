"""The settings of a comparison."""

from dataclasses import dataclass
from pathlib import Path

from plumbing.command_line import flag
from training.flags import MAX_GAMES, GameFlags


@dataclass(frozen=True, kw_only=True)
class Settings(GameFlags):
    """Play players on the same seeds and compare their scores."""

    players: tuple[str, ...] = flag(
        (),
        "dqn, cnn, rf, greedy, cycle, random, a saved model, a model file or module:factory",
        positional=True,
        metavar="PLAYER",
    )
    games: int = flag(100, "games for each player", least=1, most=MAX_GAMES)
    log: Path | None = flag(None, "write a step table of every game to this file")
    plot: Path | None = flag(None, "draw the scores and endings in this PNG file")
    data: tuple[Path, ...] = flag(
        (), "add each person in these tables or folders, on the same board size", metavar="PATH"
    )
