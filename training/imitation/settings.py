"""The settings of an imitation run."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from plumbing.command_line import flag
from plumbing.errors import InputError
from training.flags import MAX_GAMES, GameFlags
from training.imitation.recipes import RECIPES, Recipe


@dataclass(frozen=True, kw_only=True)
class Settings(Recipe, GameFlags):
    """Train a player to imitate recorded games, and add it to the menu."""

    model: Literal["rf", "cnn", "logreg", "knn", "tree"] = flag(
        "rf",
        "a random forest, a convolutional network, logistic regression, nearest neighbours "
        "or one decision tree",
    )
    preset: Literal["default", "twin", "teacher", "copyconda"] = flag(
        "default",
        "you without your crashes; you, mistakes and all; a copy of an AI, which --teacher "
        "chooses; or CopyConda's recipe, which a forced turn assists. Other flags override it",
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
    max_pairs: int = flag(200_000, "learn from a random sample if there are more pairs", least=100)
    held_out: float = flag(
        0.1, "the share of games on which to test its predictions", least=0, most=0.5
    )
    history: int = flag(1, "how many of the latest boards the CNN sees", least=1, most=8)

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
        if self.dagger_rounds and not self.teacher:
            raise InputError("DAgger's rounds need --teacher, a player to ask about new boards")
        if self.report and not self.draw:
            raise InputError("give --report or --no-draw, not both")
        if self.history > 1 and self.model != "cnn":
            raise InputError("--history is for --model cnn")
        if self.straight_weight != 1 and self.view == "fixed":
            raise InputError("--straight-weight needs a view that faces the heading, not fixed")
        if self.match_score and self.view != "habits":
            raise InputError("matching the score needs --view habits: add --no-match-score")
        if self.match_score and (len(self.temperature) > 1 or not self.temperature[0]):
            raise InputError(
                "matching the score needs one --temperature above 0: add --no-match-score"
            )


def with_preset(flags: dict[str, Any]) -> Settings:
    """The flags that were given, over their recipe's."""
    preset = flags.get("preset", "teacher" if flags.get("teacher") else "default")
    return Settings(**asdict(RECIPES[preset]) | flags | {"preset": preset})
