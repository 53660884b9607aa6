"""Turns games into observations and labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

import numpy as np

from data.games import Game, in_chunks, shape_for
from data.own_observation import observation_named
from data.people import key_of
from models.learned import LearnedPlayer
from models.player import Player
from snake_engine import observations
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import Observation, habits
from snake_engine.rules import Direction
from training.imitation.learners import KINDS
from training.imitation.recipes import Recipe
from training.imitation.senses import mask_for

_MIRRORED = np.array([Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT])
# Caps on a row's weight. Without them the fatal moves, which are easy to learn, drown out the rest.
_MOST_FOR_THE_BEST, _MOST_FOR_A_MISTAKE = 2, 7
_FEWEST_TO_HOLD_OUT = 5  # With fewer games, a test says nothing.

# For each --view, the observation as numbers, and as planes.
_VIEWS = {
    "fixed": (observations.OBSTACLES, observations.RAW_BOARD),
    "facing": (observations.FACED_OBSTACLES, observations.WINDOW_ONLY),
    "flooded": (observations.CHOICES, observations.PLANES),
    "habits": (observations.HABITS_BY_TURN, observations.PICTURES),
    "detailed": (observations.DETAILED_CHOICES, observations.DETAILED_PLANES),
}


def observation_for(recipe: Recipe) -> Observation:
    if recipe.observation:
        return observation_named(recipe.observation)
    numbers, planes = _VIEWS[recipe.view]
    return planes if KINDS[recipe.model].sees_planes else numbers


@dataclass(frozen=True)
class Examples:
    observations: np.ndarray
    actions: np.ndarray
    """(examples,) the teacher's move, as an index into `action_names`."""
    straight_on: np.ndarray
    """(examples,) the action that keeps the heading."""
    action_names: tuple[str, ...]
    regrets: np.ndarray | None = None
    """(examples, actions) how much worse than its best a DQN teacher values each action."""
    sources: tuple[tuple[Game, np.ndarray], ...] = ()
    """Each game, and those of its moves that became examples."""

    def __len__(self) -> int:
        return len(self.actions)

    @property
    def by_turn(self) -> bool:
        """Whether each observation holds a row for each turn."""
        return self.observations.shape[1:-1] == (len(self.action_names),)

    @property
    def chosen(self) -> np.ndarray:
        """(examples, actions) whether the teacher made that move."""
        return self.actions[:, None] == np.arange(len(self.action_names))

    def __add__(self, more: Examples) -> Examples:
        return Examples(
            np.concatenate([self.observations, more.observations]),
            np.concatenate([self.actions, more.actions]),
            np.concatenate([self.straight_on, more.straight_on]),
            self.action_names,
            None if more.regrets is None else np.concatenate([self.regrets, more.regrets]),
            self.sources + more.sources,
        )

    def relative_regrets(self) -> np.ndarray | None:
        """Regrets in units of a typical decision's, so that the rewards' scale does not matter."""
        if self.regrets is None:
            return None
        of_second_best = np.sort(self.regrets)[:, 1]
        return self.regrets / max(float(np.median(of_second_best)), 1e-6)

    def row_weights(self) -> np.ndarray | None:
        """How much it matters to judge each turn's row rightly, where the teacher's values say."""
        regrets = self.relative_regrets()
        if regrets is None:
            return None
        lead_of_the_best = np.sort(regrets)[:, 1:2].clip(max=_MOST_FOR_THE_BEST)
        return np.where(
            self.chosen, lead_of_the_best, regrets.clip(max=_MOST_FOR_A_MISTAKE)
        ).ravel()


def split_by_game(
    games: Sequence[Game], share: float, rng: np.random.Generator
) -> tuple[list[Game], list[Game]]:
    """Games to learn from, and games held out. Boards of one game are too alike to separate."""
    held_out = (
        max(1, round(share * len(games))) if share and len(games) >= _FEWEST_TO_HOLD_OUT else 0
    )
    shuffled = [games[index] for index in rng.permutation(len(games))]
    return shuffled[held_out:], shuffled[:held_out]


def make_examples(
    games: Sequence[Game],
    recipe: Recipe,
    rng: np.random.Generator,
    *,
    share: float,
    expert: Player | None = None,
) -> Examples:
    """Observe a random `share` of each game's moves. An `expert` labels them afresh."""
    observe = observation_for(recipe)
    names = TURNS if observe.turned else tuple(way.name.lower() for way in Direction)
    shares = _share_of_each(games, recipe, share)
    chosen = [_moves_to_learn(game, recipe, shares[key_of(game)], rng) for game in games]
    if not recipe.dead_ends:
        chosen = list(map(_without_dead_ends, games, chosen, strict=False))
    total = sum(map(len, chosen)) * (2 if recipe.mirror else 1)
    first, *rest = shape_for(observe, games)
    shape = total, recipe.history * first, *rest
    actions, straight_on = np.empty((2, total), np.int64)
    dtype = np.float16 if KINDS[recipe.model].sees_planes else np.float32  # Planes are large.
    sources = tuple(zip(games, chosen, strict=True))
    examples = Examples(np.empty(shape, dtype), actions, straight_on, names, sources=sources)
    if has_values(expert) and observe.turned and recipe.labels == "next":
        examples = replace(examples, regrets=np.empty((total, len(TURNS)), np.float32))

    filled = 0
    for boards, directions, values in _positions(games, chosen, recipe, expert):
        rows = slice(filled, filled + len(boards))
        filled += len(boards)
        examples.observations[rows] = observe.with_history(boards, recipe.history)
        both = np.stack([directions, boards.state["heading"]])
        actions[rows], straight_on[rows] = boards.turns(both) if observe.turned else both
        if examples.regrets is not None:
            examples.regrets[rows] = values.max(axis=1, keepdims=True) - values
    if recipe.without:
        examples.observations[:] *= mask_for(observe, recipe.without, recipe.history)
    if recipe.labels == "shuffled":
        rng.shuffle(examples.actions)
    return examples


def _share_of_each(games: Sequence[Game], recipe: Recipe, share: float) -> dict[str, float]:
    """By `key_of`, the share of a person's moves to learn from. Above 1, some are repeated."""
    moves = Counter[str]()
    for game in games:
        moves[key_of(game)] += 0 if game.is_rescue else len(game) - recipe.trim
    if not recipe.equal_people:
        return dict.fromkeys(moves, share)
    return {key: share * moves.total() / len(moves) / max(1, own) for key, own in moves.items()}


def _moves_to_learn(
    game: Game, recipe: Recipe, share: float, rng: np.random.Generator
) -> np.ndarray:
    if game.is_rescue:  # Only its person's moves. It ends in no crash, so none is trimmed.
        return np.tile(np.arange(game.takeover, len(game)), recipe.rescue_repeats)
    moves = np.arange(len(game) - recipe.trim)
    if share == 1:
        return moves
    return np.resize(rng.permutation(moves), int(np.ceil(share * len(moves))))


def _without_dead_ends(game: Game, moves: np.ndarray) -> np.ndarray:
    kept = []
    for chunk in in_chunks(moves):
        boards = game.boards(chunk)
        columns = habits.columns_of(habits.DEAD_END)[boards.turns(game.steps["action"][chunk])]
        kept.append(chunk[observations.HABITS(boards)[np.arange(len(boards)), columns] == 0])
    return np.concatenate(kept)


def has_values(expert: Player | None) -> TypeGuard[LearnedPlayer]:
    card = expert.card if isinstance(expert, LearnedPlayer) else None
    return card is not None and (card.kind, card.actions) == ("dqn", "turns")


def _positions(
    games: Sequence[Game], chosen: list[np.ndarray], recipe: Recipe, expert: Player | None
) -> Iterator[tuple[Boards, np.ndarray, np.ndarray]]:
    """Batches of boards, the direction that labels each, and a DQN's values for the turns."""
    history = max(recipe.history, expert.card.history if isinstance(expert, LearnedPlayer) else 1)
    for number, (game, moves) in enumerate(zip(games, chosen, strict=True)):
        for chunk in in_chunks(moves):
            boards, values = game.boards(chunk, history), np.empty((len(chunk), 0))
            if recipe.labels == "previous":
                directions = game.steps["heading"][chunk]
            elif has_values(expert):
                values = expert.outputs(boards)
                directions = boards.directions(values.argmax(axis=1))
            elif expert:
                # An expert that samples rolls its dice from the seed, which a record lacks.
                boards.state["seed"] = number
                directions = expert.act(boards)
            else:
                directions = game.steps["action"][chunk]
            yield boards, directions, values
            if recipe.mirror:
                yield boards.mirrored(), _MIRRORED[directions], values[:, ::-1]
