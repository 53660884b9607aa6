"""The ways of cloning. Each is one record, and flags override its fields."""

from typing import Annotated, Literal

from data.cleaning import MIN_SCORE, TRIM
from plumbing.flags import HIDDEN, Count, Flags, Within


class Recipe(Flags):
    """The defaults make a person without their crashes."""

    min_score: Count = MIN_SCORE  # Drop games that scored less.
    trim: Count = TRIM  # Drop this many moves from the end of each game.
    dead_ends: bool = False  # Also learn moves into a dead end, which may come long before a crash.
    labels: Literal["next", "previous", "shuffled"] = "next"
    """Pair each board with the move made on it, the move that led to it, or any move."""
    view: Literal["fixed", "facing", "flooded", "habits", "detailed"] = "habits"
    """What the model sees: the board as it lies; turned to face the heading; with flood fills
    too; with distances and the latest turns too; or the board in full detail."""
    mirror: bool = False  # Also learn from each board with left and right swapped.
    trees: Annotated[int, Within(1, 500)] = 40  # Trees in a forest.
    rows_a_tree: Annotated[int, HIDDEN] = 12_000  # A person repeats cases: more adds only time.
    # A little under 1: a chance turn calls for more turns to undo it, which a person spares.
    temperature: Annotated[tuple[float, ...], Within(0, 10)] = (0.8,)
    """0 takes the likeliest move, 1 samples as learned. Of several, the best at play is kept."""
    straight_weight: Annotated[float, Within(1e-3, 1e3)] = 1.0  # Scales the odds of going straight.
    match_score: bool = False  # Scale the odds of crashing, to score as its teachers did.
    dagger_rounds: Annotated[int, Within(0, 100)] = 0  # Times that --teacher labels its own games.
    assisted: Annotated[bool, HIDDEN] = False  # Whether a backward choice is replaced by a turn.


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
