"""Plays and scores games. Every figure that Copyhead reports comes from here."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from math import ceil
from typing import Self

import numpy as np

from data.games import AI, Game, Identity, finished
from models.player import Player
from models.scores import ScoreSummary
from snake_engine.boards import Boards
from snake_engine.rules import Result, Rules
from snake_engine.stepping import BOARD

_SMALLEST_BATCH = 64  # Below this, a second thread costs more in waiting than it gains.
_LARGEST_BATCH = 512


class Purpose(IntEnum):
    """What games are for. No seed serves two purposes, so a reported game is never a seen one."""

    REPORT = 0
    SELECTION = 1
    TRAINING = 2
    DAILY = 3


def game_seeds(purpose: Purpose, seed: int, games: int, first: int = 0) -> np.ndarray:
    """The seeds of a run's games, from its `first` game on."""
    numbers = np.arange(first, first + games, dtype=np.uint64) & np.uint64(2**32 - 1)
    return numbers | np.uint64(purpose << 62 | seed << 32)


def margin_of_mean(values: np.ndarray) -> float | None:
    """Half the width of Student's 95% interval for the mean."""
    from scipy.special import stdtrit  # Slow to import, and the menu does not need it.

    if len(values) < 2:
        return None
    return float(stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / len(values) ** 0.5)


@dataclass(frozen=True)
class Scorecard:
    """How one player did."""

    name: str
    final: np.ndarray
    """(games,) the state in which each game ended, in the order of the seeds."""

    @classmethod
    def of_games(cls, name: str, games: Sequence[Game]) -> Self:
        """The scorecard of the finished games. If there is none, of all, and its name says so."""
        name, games = (
            (name, whole) if (whole := finished(games)) else (f"{name}, unfinished", games)
        )
        final = np.zeros(len(games), BOARD)
        final["score"], final["steps"] = [game.score for game in games], list(map(len, games))
        final["result"] = [game.steps["result"][-1] for game in games]
        return cls(name, final)

    @property
    def mean_score(self) -> float:
        return float(self.final["score"].mean())

    @property
    def won(self) -> np.ndarray:
        """(games,) whether each filled the board."""
        return np.asarray(self.final["result"] == Result.WIN)

    @property
    def win_rate(self) -> float:
        return float(self.won.mean())

    @property
    def mean_steps_to_win(self) -> float | None:
        steps = self.final["steps"][self.won]
        return float(steps.mean()) if len(steps) else None

    @property
    def margin(self) -> float | None:
        return margin_of_mean(self.final["score"])

    @property
    def endings(self) -> dict[str, int]:
        endings = Counter(Result(result).ending for result in self.final["result"].tolist())
        return dict(endings.most_common())

    def summary(self) -> ScoreSummary:
        mean, margin = self.mean_score, self.margin
        return ScoreSummary(
            name=self.name,
            games=len(self.final),
            mean_score=mean,
            interval_95=None if margin is None else (mean - margin, mean + margin),
            best_score=int(self.final["score"].max()),
            win_rate=self.win_rate,
            mean_steps=float(self.final["steps"].mean()),
            mean_steps_to_win=self.mean_steps_to_win,
            endings=self.endings,
            scores=self.final["score"].tolist(),
        )


def play(
    player: Player,
    rules: Rules,
    seeds: np.ndarray,
    *,
    on_game: Callable[[Game], object] | None = None,
    on_progress: Callable[[int], object] = lambda games_ended: None,
) -> Scorecard:
    """Play one game for each seed, on all cores. `on_game` gets their records, in order."""
    cores = os.cpu_count() or 1
    batches = max(min(cores, len(seeds) // _SMALLEST_BATCH), ceil(len(seeds) / _LARGEST_BATCH))
    stop = threading.Event()

    def play_batch(batch: np.ndarray) -> _Batch:
        played = _Batch(Boards.start(rules, batch), keep_actions=on_game is not None)
        while len(played.boards) and not stop.is_set():
            if games_ended := played.advance(player):
                on_progress(games_ended)
        return played

    finals = []
    with ThreadPoolExecutor(cores) as pool:
        try:
            for played in pool.map(play_batch, np.array_split(seeds, batches)):
                finals.append(played.final)
                if on_game:
                    for game in played.records(player.name):
                        on_game(game)
        finally:
            stop.set()  # After Ctrl-C, the other threads must not play on.
    return Scorecard(player.name, np.concatenate(finals))


def one_game(player: Player, rules: Rules, seed: int) -> Game:
    games: list[Game] = []
    play(player, rules, np.array([seed], np.uint64), on_game=games.append)
    return games[0]


class _Batch:
    """Games played side by side. Those that end leave the batch, so that they cost nothing."""

    def __init__(self, boards: Boards, *, keep_actions: bool) -> None:
        self.boards = boards
        self.final = boards.state.copy()
        self._playing = np.arange(len(boards))
        self._actions = bytearray() if keep_actions else None  # A row of all games for each move.

    def advance(self, player: Player) -> int:
        """Make a move in every game, and return how many ended."""
        self.boards.step(player.act(self.boards))
        state = self.boards.state
        if self._actions is not None:
            row = np.zeros(len(self.final), np.int8)
            row[self._playing] = state["heading"]
            self._actions += row.tobytes()
        over = state["over"]
        games_ended = int(np.count_nonzero(over))
        if games_ended:
            self.final[self._playing[over]] = state[over]
            self.boards, self._playing = self.boards.select(~over), self._playing[~over]
        return games_ended

    def records(self, name: str) -> Iterator[Game]:
        actions = np.frombuffer(self._actions or b"", np.int8).reshape(-1, len(self.final))
        for own, last in zip(actions.T, self.final, strict=True):
            identity = Identity(player=name, source=AI)
            yield Game.from_actions(identity, self.boards.rules, last["seed"], own[: last["steps"]])
