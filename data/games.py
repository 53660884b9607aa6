"""A recorded game: who played it, and each board with the move made on it."""

import dataclasses
import html
import uuid
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.recfunctions import repack_fields

from data.mazes import title_of
from plumbing.errors import InputError
from plumbing.words import count
from snake_engine.boards import Boards, rules_of_game
from snake_engine.bodies import Trail
from snake_engine.observations import Observation
from snake_engine.rendering import gif_of, render
from snake_engine.replay import replay
from snake_engine.rules import Result, Rules
from snake_engine.stepping import BOARD, MEMORY, recall_turns

HUMAN, AI, RESCUE = "human", "ai", "rescue"
ALONE, RACE, DAILY = "alone", "race", "daily"

_MOST_FRAMES = 300
_SEEN = ("head_x", "head_y", "heading", "food_x", "food_y", "score")
STEP = np.dtype([(name, np.int16) for name in (*_SEEN, "action", "result")])


@dataclass(frozen=True, kw_only=True)
class Identity:
    """The columns that say which game a row belongs to. The defaults suit one starting now."""

    game_id: str = field(default_factory=lambda: f"g{uuid.uuid4().hex[:20]}")
    player: str = ""
    player_id: str = ""
    source: str = ""
    """HUMAN, AI, RESCUE, or empty where a table does not say."""
    played_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    play_mode: str = ""
    """ALONE, RACE, DAILY, RESCUE, or empty where a table does not say."""
    play_speed: str = ""
    """The game's name for the speed, in lower case; 'mixed' if it was changed; or empty."""


def rules_for(source: str, rules: Rules) -> Rules:
    """The rules that the engine applies to this kind of player: people never starve."""
    return dataclasses.replace(rules, hunger=0) if source in (HUMAN, RESCUE) else rules


def in_chunks(moves: np.ndarray) -> list[np.ndarray]:
    """Split moves for `Game.boards`, since a board takes far more memory than its row."""
    return np.array_split(moves, 1 + len(moves) // 4096)


@dataclass(frozen=True, eq=False)
class Game:
    """One game of at least one move, finished or not."""

    identity: Identity
    rules: Rules
    steps: np.ndarray
    """(moves,) records of STEP: the board before each move, the move, and what it led to."""
    bodies: list[str] | Trail
    takeover: int = 0
    """In a rescue, how many moves a clone made before its person took over and made the rest."""

    @classmethod
    def from_actions(cls, identity: Identity, rules: Rules, seed: int, actions: np.ndarray) -> Self:
        """The record of a game that was played on the engine."""
        rules = rules_of_game(rules, seed)
        rules_applied = rules_for(identity.source, rules)
        return cls.from_states(identity, rules, *replay(rules_applied, seed, actions))

    @classmethod
    def from_states(cls, identity: Identity, rules: Rules, body: str, states: np.ndarray) -> Self:
        """The record of a replay: the first body, and the state before and after every move."""
        before, after = states[:-1], states[1:]
        steps = np.empty(len(before), STEP)
        for name in _SEEN:
            steps[name] = before[name]
        steps["action"], steps["result"] = after["heading"], after["result"]
        return cls(identity, rules, steps, Trail(body, steps["action"], before["length"]))

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def score(self) -> int:
        last = self.steps[-1]
        return int(last["score"]) + (int(last["result"]) in (Result.FOOD, Result.WIN))

    @property
    def ending(self) -> str:
        return Result(int(self.steps["result"][-1])).ending

    @property
    def is_rescue(self) -> bool:
        return self.identity.source == RESCUE

    @property
    def is_finished(self) -> bool:
        """Whether the rules ended it, and not its player's leaving or a race's clock."""
        return self.ending != "unfinished" or len(self) == self.rules.max_steps

    def under_name(self, nickname: str) -> Self:
        """For passing a game on: a nickname that its player has given up must not go with it."""
        return dataclasses.replace(
            self, identity=dataclasses.replace(self.identity, player=nickname)
        )

    def board_after(self, moves: int) -> Boards:
        """If the game stopped on a meal, no record says where the next food fell: it is made up."""
        if moves < len(self):
            return self.boards(np.array([moves]))
        boards = self.boards(np.array([len(self) - 1]))
        boards.step(self.steps["action"][-1:])
        return boards

    def __repr__(self) -> str:
        who, board = self.identity.player or "unnamed", title_of(self.rules.board)
        return (
            f"<Game by {who} on {board}: score {self.score} in {len(self):,} moves, {self.ending}>"
        )

    def _repr_html_(self) -> str:
        """For a notebook: an animation. A long game skips moves."""
        shown = self.boards(np.unique(np.linspace(0, len(self) - 1, _MOST_FRAMES).astype(int)))
        frames = (
            render(each.state, each.entered, self.rules)
            for each in (shown, self.board_after(len(self)))
        )
        picture = b64encode(gif_of(np.concatenate([*frames]))).decode()
        return f'<img src="data:image/gif;base64,{picture}"><p>{html.escape(repr(self)[1:-1])}</p>'

    def boards(self, moves: np.ndarray, history: int = 1) -> Boards:
        """The boards that the player saw before these moves, each with `history` - 1 before it."""
        state = np.zeros(len(moves), BOARD)
        state[MEMORY] = self._memories[moves]
        for name in _SEEN:
            state[name] = self.steps[name][moves]
        meals = np.append(0, np.flatnonzero(self.steps["result"] == Result.FOOD) + 1)
        state["steps"] = moves
        state["hunger"] = moves - meals[np.searchsorted(meals, moves, side="right") - 1]
        boards = Boards.from_bodies(self.rules, state, [self.bodies[at] for at in moves.tolist()])
        boards.past.extend(self.boards((moves - ago).clip(0)) for ago in range(1, history))
        return boards

    @cached_property
    def _memories(self) -> np.ndarray:
        """(moves,) what the snake remembered of its turns before each move."""
        states = np.zeros(len(self), BOARD)
        states["heading"] = self.steps["heading"]
        recall_turns(states, self.steps["action"].astype(np.int8))
        return repack_fields(states[MEMORY])


def finished(games: Iterable[Game]) -> list[Game]:
    """The games that a mean score may count. One that was left might have scored anything."""
    return [game for game in games if game.is_finished]


def games_and_rescues(games: int, rescues: int) -> str:
    """As in '12 games and 1 rescue'."""
    return count(games, "game") + (f" and {count(rescues, 'rescue')}" if rescues else "")


def shape_for(observation: Observation, games: Iterable[Game]) -> tuple[int, ...]:
    """The shape that an observation has on all of these games' boards."""
    sizes = {observation.shape_on(game.rules): game.rules.size for game in games}
    if len(sizes) > 1:
        boards = " and ".join(sorted(sizes.values()))
        raise InputError(f"{observation.name} of {boards} cannot share an array: keep to one board")
    return next(iter(sizes), observation.shape)


def is_on(game: Game, rules: Rules) -> bool:
    """Whether it was played on that board. Only AIs play in random mazes."""
    if rules.has_random_mazes:
        is_such_a_maze = game.rules.size == rules.size and bool(game.rules.maze)
        return is_such_a_maze and game.identity.source == AI
    return game.rules.board == rules.board


def most_played_board(games: Sequence[Game]) -> str:
    """By the finished games, if there are any."""
    [(board, _)] = Counter(game.rules.board for game in finished(games) or games).most_common(1)
    return board


def some_boards(games: Iterable[Game]) -> str:
    """The commonest, as in '16x16, Pillars, 10x10 and more'."""
    boards = Counter(game.rules.board for game in games)
    named = ", ".join(title_of(board) for board, _ in boards.most_common(3))
    return f"{named} and more" if len(boards) > 3 else named


def other_boards(games: Iterable[Game], rules: Rules) -> str:
    """A sentence about the games that are not on the board of a test. Empty if there are none."""
    if others := [game for game in games if not is_on(game, rules)]:
        return f"Learning also used {count(len(others), 'game')} on {some_boards(others)}."
    return ""
