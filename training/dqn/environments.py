"""The parallel environments that the DQN plays in while it learns."""

from itertools import accumulate, pairwise

import numpy as np

from data.games import Game
from models.arena import Purpose, game_seeds, play
from models.learned import ACTION_COUNTS
from models.player import Player
from snake_engine.boards import Boards
from snake_engine.rules import Result, Rules
from snake_engine.stepping import BOARD
from training.dqn.config import Config
from training.dqn.exploration import Explorer
from training.dqn.retries import Retries
from training.dqn.rewards import Move

# Starving counts as done, so that its penalty is learned. Reaching --max-steps is only truncated.
_IS_DONE = np.isin(list(Result), (Result.WALL, Result.SELF, Result.WIN, Result.STARVED))
_GAMES_TO_SPREAD = 8


class Environments:
    """A batch of boards for each size, the main one first. A game that stops begins again."""

    def __init__(self, config: Config, rng: np.random.Generator, scores: list[int]) -> None:
        """`scores` collects those of the whole games on the main size."""
        self._config, self._observe, self._scores = config, config.observe, scores
        self._rng, self._paid = rng, np.zeros(len(Result))
        self._seeds_used = np.zeros(1, np.int64)  # An array, so that a checkpoint can hold it.
        counts = _boards_of_each_size(config)
        self._batches = [Boards.start(rules, self._new_seeds(counts[rules])) for rules in counts]
        self._rows = [slice(*ends) for ends in pairwise(accumulate(counts.values(), initial=0))]
        self._retries = {each: Retries(each, config.parallel, rng) for each in self._batches}
        boards, actions = config.parallel.boards, ACTION_COUNTS[config.network.actions]
        self.explorer = Explorer(config.exploration, boards, actions, rng)
        # Games that start together stay in step, and the buffer would hold only openings, then
        # only endings. So each board is restarted once, at a random time within a game's length.
        game_lengths = np.repeat([*map(_moves_to_win, counts)], [*counts.values()])
        self._moves_to_cut = rng.integers(game_lengths)
        if not config.parallel.stagger:
            self._moves_to_cut[:] = 0  # It counts down, and so never comes to 0 again.
        self._seen = np.empty((boards, *self._observe.shape_on(config.rules)), np.float32)

    def take_payments(self) -> dict[str, float]:
        """The rewards of the moves with each `Result`, since this was last asked."""
        paid, self._paid = self._paid / self._config.rewards.reward_scale, np.zeros(len(Result))
        return {result.name.lower(): float(paid[result]) for result in Result}

    def observe(self) -> np.ndarray:
        """The array is written over by the next call."""
        for boards, rows in zip(self._batches, self._rows, strict=True):
            self._observe(boards, self._seen[rows])
        return self._seen

    def step(self, actions: np.ndarray, share_done: float) -> tuple[np.ndarray, ...]:
        """Move on the boards last observed. Returns the rewards, done and truncated."""
        rewards, results = np.empty(len(actions), np.float32), np.empty(len(actions), np.int8)
        stopped = np.empty(len(actions), bool)
        turning = self._config.network.actions == "turns"
        self._moves_to_cut -= 1
        for boards, rows in zip(self._batches, self._rows, strict=True):
            before = boards.copy()
            boards.step(boards.directions(actions[rows]) if turning else actions[rows])
            move = Move(before, boards, self._observe, self._seen[rows], share_done)
            rewards[rows] = self._config.rewards(move)
            results[rows], stopped[rows] = move.results, boards.state["over"]
            self._restart(boards, rows, stopped[rows])
        self._paid += np.bincount(results, rewards, len(Result))
        done = _IS_DONE.take(results)
        return rewards, done, stopped & ~done

    def _restart(self, boards: Boards, rows: slice, stopped: np.ndarray) -> None:
        whole, retries, state = (
            self.explorer.whole_games(boards),
            self._retries[boards],
            boards.state,
        )
        if boards is self._batches[0]:
            first_tries = stopped[:whole] & ~retries.is_retry[:whole]
            self._scores += state["score"][:whole][first_tries].tolist()
        if len(which := retries.after_move(whole)):
            state["seed"][which] = self._new_seeds(len(which))  # Other food will follow.
        ended = state["over"][:whole] | (self._moves_to_cut[rows][:whole] == 0)
        if len(which := ended.nonzero()[0]):
            stopped[which] = True
            boards.restart(which, self._new_seeds(len(which)))
            retries.forget(which)
            if self._config.parallel.openings:
                self._cut_some_short(rows.start + which, boards.rules)
        self.explorer.send_scouts(boards, rows, stopped)

    def _cut_some_short(self, new_games: np.ndarray, rules: Rules) -> None:
        """A good player's games are so long that it would hardly practise with a short snake."""
        chosen = new_games[self._rng.random(len(new_games)) < self._config.parallel.openings]
        self._moves_to_cut[chosen] = self._rng.integers(1, 2 * rules.cells, len(chosen))

    def _new_seeds(self, count: int) -> np.ndarray:
        first = int(self._seeds_used[0])
        self._seeds_used += count
        return game_seeds(Purpose.TRAINING, self._config.seed, count, first)

    def spread_over_games_of(self, player: Player) -> None:
        """Put each board at a random point of one of its games. New games are all openings."""
        for boards in self._batches:
            games: list[Game] = []
            play(player, boards.rules, self._new_seeds(_GAMES_TO_SPREAD), on_game=games.append)
            shares = np.array_split(np.arange(len(boards)), len(games))
            for game, which in zip(games, shares, strict=True):
                positions = game.boards(self._rng.integers(len(game), size=len(which)))
                positions.state["seed"] = self._new_seeds(len(which))
                boards.state[which], boards.entered[which] = positions.state, positions.entered
        self._moves_to_cut[:] = 0

    def snapshot(self) -> dict[str, np.ndarray]:
        """Views of the games in play."""
        arrays = {
            "seeds_used": self._seeds_used,
            "scout_ages": self.explorer.scout_ages,
            "moves_to_cut": self._moves_to_cut,
        }
        for number, boards in enumerate(self._batches):
            arrays |= {f"state/{number}/{name}": boards.state[name] for name in BOARD.names or ()}
            arrays[f"entered/{number}"] = boards.entered
        return arrays

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        for name, view in self.snapshot().items():
            if name.startswith("state/") and name not in arrays:
                continue  # A field that boards did not have then keeps its value at a game's start.
            if arrays[name].shape != view.shape:
                raise ValueError("its boards differ in size or in number")
            view[:] = arrays[name]
        if not all(boards.are_sound() for boards in self._batches):
            raise ValueError("its boards are impossible")


def _moves_to_win(rules: Rules) -> int:
    """Roughly, for a good player."""
    return rules.cells**2 // 9


def _boards_of_each_size(config: Config) -> dict[Rules, int]:
    boards, others = config.parallel.boards, config.practice_rules()
    each = int(boards * config.parallel.practice_share / max(1, len(others)))
    return {config.rules: boards - each * len(others)} | {rules: each for rules in others if each}
