"""The settings of an imitation run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from data.command_line import flag
from data.errors import InputError
from training.flags import MAX_GAMES, GameFlags


@dataclass(frozen=True, kw_only=True)
class Settings(GameFlags):
    """Train a player to imitate recorded games, and add it to the menu."""

    model: Literal["rf", "cnn"] = flag("rf", "a random forest or a convolutional network")
    data: tuple[Path, ...] = flag(
        (), "step tables, or folders of them (default: the games you have played)", metavar="PATH"
    )
    source: Literal["auto", "human", "ai", "all"] = flag(
        "auto", "whose games to learn from; auto takes AI games only if there are no others"
    )
    teacher: str | None = flag(None, "learn from this player instead", metavar="PLAYER")
    teacher_games: int = flag(100, "games that the teacher plays", least=1, most=10_000)
    min_score: int = flag(5, "drop games that scored less", least=0)
    trim: int = flag(5, "drop this many moves from the end of each game", least=0)
    max_pairs: int = flag(200_000, "learn from a random sample if there are more pairs", least=100)
    board: str | None = flag(
        None, "the board to play on (default: the commonest in the data)", metavar="WxH"
    )
    games: int = flag(200, "evaluation games", least=1, most=MAX_GAMES)
    out: Path | None = flag(None, "save the model here (default: a new name in your folder)")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.teacher and self.data:
            raise InputError("give --data or --teacher, not both")
