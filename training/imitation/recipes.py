"""The ways of cloning. Each is one record, and flags override its fields."""

from typing import Annotated, Literal

from data.cleaning import MIN_SCORE, TRIM
from plumbing.flags import HIDDEN, Count, Flags, Within, one_of
from plumbing.own_code import OWN
from snake_engine.observations import OBSERVATIONS
from training.imitation.learners import KINDS
from training.imitation.senses import Sense


class Recipe(Flags):
    """All that decides a clone's moves, apart from the games and the seed.

    None of it says which moves are good. The defaults make a person without their crashes.
    """

    # Which moves it learns from.
    min_score: Count = MIN_SCORE  # Drop games that scored less.
    trim: Count = TRIM  # Drop this many moves from the end of each game.
    dead_ends: bool = False  # Also learn moves into a dead end, which may come long before a crash.
    rescues: bool = True  # Also learn from the rescues in which these people coached their clones.
    rescue_repeats: Annotated[int, HIDDEN] = 5  # A rescue is short, and shows what games seldom do.
    equal_people: bool = False  # Learn as many moves from each person, repeating a newcomer's.
    labels: Literal["next", "previous", "shuffled"] = "next"
    """Pair each board with the move made on it, the move that led to it, or any move."""
    mirror: bool = False  # Also learn from each board with left and right swapped.
    max_pairs: Annotated[int, Within(100)] = 200_000  # Learn from at most this many moves.
    dagger_rounds: Annotated[int, Within(0, 100)] = 0  # Times that --teacher labels its own games.

    # What it sees.
    view: Literal["fixed", "facing", "flooded", "habits", "detailed"] = "habits"
    """What the model sees: the board as it lies; turned to face the heading; with flood fills
    too; what people steer by, which a CNN sees as pictures; or the board in full detail."""
    observation: Annotated[str | None, one_of([*OBSERVATIONS, OWN], "In place of --view's")] = None
    without: tuple[Sense, ...] = ()  # Groups of features to take away from the habits view.
    history: Annotated[int, Within(1, 8)] = 1  # How many of the latest boards a network sees.

    # How it learns. Each kind of model reads only its own settings.
    model: Annotated[str, one_of(KINDS, "The kind of model")] = "rf"
    trees: Annotated[int, Within(1, 500)] = 40  # Trees in a forest.
    depth: Annotated[int | None, Within(1, 100)] = None  # The most questions that a tree asks.
    leaf_size: Annotated[int, Within(1, 1000)] = 1  # The fewest rows in a leaf of a forest.
    rows_a_tree: Annotated[int, HIDDEN] = 20_000  # A person repeats cases: more adds only time.
    features_a_split: Annotated[float, HIDDEN] = 0.3  # The share that a forest's split may try.
    most_leaves: Annotated[int, HIDDEN] = 8000  # In each tree. It bounds the file's size.
    lone_leaf_size: Annotated[int, HIDDEN] = 5  # One tree has no others to even out its luck.
    neighbours: Annotated[int, HIDDEN] = 15
    stored_rows: Annotated[int, HIDDEN] = 6000  # Every move is compared with all of them.
    weight_penalty: Annotated[float, HIDDEN] = 0.1  # Pulls the linear model's weights towards 0.
    epochs: Annotated[int, HIDDEN] = 12
    fewest_updates: Annotated[int, HIDDEN] = 300
    most_updates: Annotated[int, HIDDEN] = 2500
    batch_size: Annotated[int, HIDDEN] = 128
    learning_rate: Annotated[float, HIDDEN] = 8e-3
    weight_decay: Annotated[float, HIDDEN] = 0.1

    # How it chooses. The temperature is under 1 because a chance turn calls for more turns to
    # undo it, which a person spares.
    temperature: Annotated[tuple[float, ...], Within(0, 10)] = (0.6,)
    """0 takes the likeliest move, 1 samples as learned. Of several, the best at play is kept."""
    straight_weight: Annotated[float, Within(1e-3, 1e3)] = 1.0  # Scales the odds of going straight.
    match_score: bool = False  # Fit its crashes, so that it scores and hits walls as they did.
    assisted: Annotated[bool, HIDDEN] = False  # Whether a backward choice is replaced by a turn.


_FOR_MANY_GAMES = Recipe(
    dead_ends=True,
    leaf_size=3,
    epochs=8,
    fewest_updates=500,
    most_updates=5000,
    batch_size=256,
    learning_rate=4e-3,
    weight_decay=0.05,
)

RECIPES = {
    "default": Recipe(),
    # One person's clone. A beginner has no games to spare, and each new one should count.
    "clone": Recipe(min_score=0),
    "twin": Recipe(
        min_score=0, trim=0, dead_ends=True, rescues=False, temperature=(0.75,), match_score=True
    ),
    # An AI is consistent and never runs out of games, so every detail and rare move is worth
    # learning. Temperature 0 can circle for ever, unless DAgger has shown the way out.
    "teacher": _FOR_MANY_GAMES.changed(
        view="detailed", trees=20, rows_a_tree=500_000, temperature=(0.1, 0.0, 0.3), dagger_rounds=3
    ),
    "copyconda": _FOR_MANY_GAMES.changed(
        rescues=False, labels="previous", view="fixed", temperature=(0.0,), assisted=True
    ),
}
