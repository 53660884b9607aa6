"""The settings of an imitation run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from data.cleaning import Source
from plumbing.errors import InputError
from plumbing.flags import Flags, Within, require_one_of, shown_as
from snake_engine.rules import Rules
from training.flags import Board, GameFlags, Games
from training.imitation.examples import observation_for
from training.imitation.learners import KINDS
from training.imitation.recipes import RECIPES, Recipe
from training.imitation.senses import OBSERVATIONS_WITH_SENSES

Preset = Literal["default", "clone", "twin", "teacher", "copyconda"]
Limit = Annotated[int | None, Within(1)]


class Start(Flags):
    """The flags that decide the others' defaults."""

    preset: Preset | None = None
    """default: you without your crashes. clone: the same, from low scores too. twin: you, mistakes
    and all. teacher: a copy of an AI. copyconda: that report's recipe, which a forced turn
    assists. Other flags override it."""
    teacher: Annotated[str | None, shown_as("PLAYER")] = None  # Learn from this player instead.


class Settings(Recipe, GameFlags, Start):
    """Train a player to imitate recorded games, and add it to the menu."""

    board: Board = None  # The board to play on. None: the commonest in the data.
    data: tuple[Path, ...] = ()  # Tables of games, or folders of them. None: the games you played.
    player: Annotated[tuple[str, ...], shown_as("NAME ...")] = ()  # Only these nicknames or ids.
    source: Source = "auto"  # Whose games. Auto takes AI games only if there are no others.
    latest: Limit = None  # Only so many games, the newest that pass the filter.
    moves: Limit = None  # Only so many moves, the oldest that are left after trimming.
    teacher_games: Annotated[int, Within(1, 10_000)] = 100
    """Games that the teacher plays, and that the clone plays in each DAgger round."""
    practice_boards: Annotated[tuple[str, ...], shown_as("WxH ...")] = ()
    """With --teacher: other boards on which both play as many games."""
    held_out: Annotated[float, Within(0, 0.5)] = 0.1  # The share of games to test predictions on.
    games: Games = 200  # Evaluation games.
    out: Path | None = None  # Save the model here, not under a new name in your folder.
    draw: bool = True  # Draw the report as a PNG.
    report: Path | None = None  # Save that PNG here, not in your folder.

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.practice_rules() and not self.teacher:
            raise InputError("--practice-boards needs --teacher")
        require_one_of(KINDS, "model", self.model)
        turned = observation_for(self).turned
        if self.teacher and (self.data or self.player):
            raise InputError(f"give {'--data' if self.data else '--player'} or --teacher, not both")
        if self.dagger_rounds and not self.teacher:
            raise InputError("DAgger's rounds need --teacher, a player to ask about new boards")
        if self.report and not self.draw:
            raise InputError("give --report or --no-draw, not both")
        if self.history > 1 and not KINDS[self.model].needs_torch:
            raise InputError("--history is for --model cnn")
        if self.straight_weight != 1 and not turned:
            raise InputError("--straight-weight needs a view that faces the heading, not fixed")
        if self.without and observation_for(self) not in OBSERVATIONS_WITH_SENSES:
            raise InputError("--without needs --view habits")
        if self.without and self.match_score:
            raise InputError("a twin's crashes are fitted by all it sees: add --no-match-score")
        if self.match_score and (self.view != "habits" or self.observation):
            raise InputError("matching the score needs --view habits: add --no-match-score")
        if self.match_score and (len(self.temperature) > 1 or not self.temperature[0]):
            raise InputError(
                "matching the score needs one --temperature above 0: add --no-match-score"
            )

    def practice_rules(self) -> list[Rules]:
        return [self.rules_on(board) for board in dict.fromkeys(self.practice_boards)]


def preset(name: Preset) -> Settings:
    return with_preset({"preset": name})


def with_preset(flags: Mapping[str, object]) -> Settings:
    """The flags that were given, over their recipe's."""
    name = flags.get("preset") or ("teacher" if flags.get("teacher") else "default")
    return Settings().changed(**{**RECIPES[str(name)].flat(), **flags, "preset": name})
