"""The ways of cloning. Each is one record, and flags override its fields."""

from dataclasses import dataclass
from typing import Literal

from data.commands.flags import MIN_SCORE, TRIM
from plumbing.command_line import Flags, flag


@dataclass(frozen=True, kw_only=True)
class Recipe(Flags):
    """The defaults make a person without their crashes."""

    min_score: int = flag(MIN_SCORE, "drop games that scored less", least=0)
    trim: int = flag(TRIM, "drop this many moves from the end of each game", least=0)
    dead_ends: bool = flag(
        False, "also learn moves into a dead end, which may come long before the crash"
    )
    labels: Literal["next", "previous", "shuffled"] = flag(
        "next", "pair each board with the move made on it, the move that led to it, or any move"
    )
    view: Literal["fixed", "facing", "flooded", "habits", "detailed"] = flag(
        "habits",
        "what the model sees: the board as it lies; turned to face the heading; with flood fills "
        "too; with distances and the latest turns too; or the board in full detail",
    )
    mirror: bool = flag(False, "also learn from each board with left and right swapped")
    trees: int = flag(40, "trees in a forest", least=1, most=500)
    rows_a_tree: int = 12_000
    """A person's games repeat the same cases, so more adds only time."""
    temperature: tuple[float, ...] = flag(
        # A little under 1: a chance turn calls for more turns to undo it, which a person spares.
        (0.8,),
        "0 takes the likeliest move, 1 samples as learned; of several, the best at play is kept",
        least=0,
        most=10,
    )
    straight_weight: float = flag(1.0, "scales the odds of going straight", least=1e-3, most=1e3)
    match_score: bool = flag(
        False, "scale the odds of crashing so that it scores as its teachers' finished games did"
    )
    dagger_rounds: int = flag(
        0, "times that --teacher labels the clone's own games for it", least=0, most=100
    )
    assisted: bool = False
    """Whether a backward choice is replaced by a turn."""


RECIPES = {
    "default": Recipe(),
    "twin": Recipe(min_score=0, trim=0, dead_ends=True, match_score=True),
    # An AI is consistent and never runs out of games, so every detail and rare move is worth
    # learning. Temperature 0 can circle for ever, unless DAgger has shown the way out.
    "teacher": Recipe(
        dead_ends=True,
        view="detailed",
        trees=20,
        rows_a_tree=500_000,
        temperature=(0.1, 0.0, 0.3),
        dagger_rounds=3,
    ),
    "copyconda": Recipe(
        dead_ends=True, labels="previous", view="fixed", temperature=(0.0,), assisted=True
    ),
}
