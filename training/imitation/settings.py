"""The settings of an imitation run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from data.command_line import flag
from data.errors import InputError
from data.flags import MIN_SCORE, TRIM
from training.flags import MAX_GAMES, GameFlags


@dataclass(frozen=True, kw_only=True)
class Settings(GameFlags):
    """Train a player to imitate recorded games, and add it to the menu."""

    model: Literal["rf", "cnn", "logreg", "knn", "tree"] = flag(
        "rf",
        "a random forest, a convolutional network, logistic regression, nearest neighbours "
        "or one decision tree",
    )
    preset: Literal["copyconda"] | None = flag(
        None, "CopyConda's recipe, which is assisted by a forced turn; other flags override it"
    )

    data: tuple[Path, ...] = flag(
        (), "tables of games, or folders of them (default: the games you played)", metavar="PATH"
    )
    player: tuple[str, ...] = flag(
        (), "learn only from the games with these nicknames or player ids", metavar="NAME"
    )
    source: Literal["auto", "human", "ai", "all"] = flag(
        "auto", "whose games to learn from; auto takes AI games only if there are no others"
    )
    teacher: str | None = flag(None, "learn from this player instead", metavar="PLAYER")
    teacher_games: int = flag(
        100, "games that the teacher plays, and the clone in each round", least=1, most=10_000
    )
    dagger_rounds: int = flag(
        3, "times that the teacher labels the clone's own games for it", least=0, most=100
    )
    min_score: int = flag(MIN_SCORE, "drop games that scored less", least=0)
    trim: int = flag(TRIM, "drop this many moves from the end of each game", least=0)
    max_pairs: int = flag(200_000, "learn from a random sample if there are more pairs", least=100)

    labels: Literal["next", "previous", "shuffled"] = flag(
        "next", "pair each board with the move made on it, the move that led to it, or any move"
    )
    view: Literal["fixed", "facing", "flooded", "detailed"] | None = flag(
        None,
        "what the model sees: the board as it lies, turned to face the heading, with flood fills "
        "too, or in full detail (default: flooded, or detailed with --teacher)",
    )
    history: int = flag(1, "how many of the latest boards the CNN sees", least=1, most=8)
    mirror: bool = flag(True, "also learn from each recorded board with left and right swapped")
    temperature: float | None = flag(
        None,
        "0 takes the likeliest move, 1 samples as learned (default: by play)",
        least=0,
        most=10,
    )
    straight_weight: float | None = flag(
        None, "scales the odds of going straight; 1 is as learned (default: by play)", least=1e-3
    )

    board: str | None = flag(
        None, "the board to play on (default: the commonest in the data)", metavar="WxH"
    )
    games: int = flag(200, "evaluation games", least=1, most=MAX_GAMES)
    out: Path | None = flag(None, "save the model here (default: a new name in your folder)")
    draw: bool = flag(True, "draw the report as a PNG")
    report: Path | None = flag(None, "save the report's PNG here (default: in your folder)")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.teacher and (self.data or self.player):
            raise InputError(f"give {'--data' if self.data else '--player'} or --teacher, not both")
        if self.history > 1 and self.model != "cnn":
            raise InputError("--history is for --model cnn")


_PRESETS: dict[str | None, dict[str, Any]] = {
    None: {},
    "copyconda": {
        "labels": "previous",
        "view": "fixed",
        "mirror": False,
        "temperature": 0.0,
        "straight_weight": 1.0,
        "dagger_rounds": 0,
    },
}


def with_preset(flags: dict[str, Any]) -> Settings:
    return Settings(**_PRESETS[flags.get("preset")] | flags)
