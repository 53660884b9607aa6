"""The boards that the DQN plays on while it learns."""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from models.arena import Purpose, game_seeds
from models.learned import ACTION_COUNTS
from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Result, Rules
from training.dqn.config import Settings
from training.dqn.replay import CUT_OFF, ENDED, GOES_ON, Replay
from training.dqn.rewards import Rewards


class Experience:
    """Plays rounds and keeps them in a replay memory. The first batch has the main board size.

    One random move can ruin a game of thousands, so scouts do the exploring: the last boards of
    each batch, which copy another board, try a move that the network would not make, follow the
    network for a few moves more, and copy again.
    """

    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        self._settings, self._rng = settings, rng
        self._observe = OBSERVATIONS[settings.observation]
        self._rewards = Rewards(settings, rng)
        self._seeds_used = np.zeros(1, np.int64)
        self._batches = [
            Boards.start(rules, self._new_seeds(count))
            for rules, count in _share_out(settings).items()
        ]
        edges = accumulate(map(len, self._batches), initial=0)
        self._rows = [slice(*edge) for edge in pairwise(edges)]
        # Staggered, so that some scouts set out in every round. 0 marks one that is about to.
        self._scout_ages = 1 + np.arange(settings.boards) % settings.scout_moves
        # Games that start together stay in step, and the memory would hold only openings, then
        # only endings. So each board is restarted once, at a random time within a game's length.
        game_lengths = [boards.rules.cells**2 // 9 for boards in self._batches]
        self._moves_to_cut = rng.integers(np.repeat(game_lengths, list(map(len, self._batches))))
        self._moves_to_cut *= settings.stagger
        self.replay = Replay(
            settings.replay_size,
            settings.boards,
            self._observe.shape[0],
            settings.n_step,
            settings.discount,
        )
        self._observe_all(self.replay.current)

    def play_round(
        self, best_actions: Callable[[np.ndarray], np.ndarray], epsilon: float
    ) -> list[int]:
        """Move on every board. Returns the scores of whole games that ended on the main size."""
        before, after = self.replay.current, self.replay.following
        actions = self._explore(best_actions(before), epsilon)
        rewards, fates = np.empty(len(actions), np.float32), np.empty(len(actions), np.int8)
        results, scores = np.empty_like(fates), []
        for boards, rows in zip(self._batches, self._rows, strict=True):
            turning = self._settings.actions == "turns"
            directions = boards.directions(actions[rows]) if turning else actions[rows]
            rewards[rows] = self._rewards.step(boards, directions)
            results[rows] = boards.state["result"]
            scores.append(self._renew(boards, rows, fates[rows]))
        self._observe_all(after)
        rewards -= self._rewards.costs(before, actions, results)
        self.replay.add(actions, rewards * self._settings.reward_scale, fates)
        return scores[0]

    def _observe_all(self, out: np.ndarray) -> None:
        for boards, rows in zip(self._batches, self._rows, strict=True):
            self._observe(boards, out[rows])

    def _explore(self, actions: np.ndarray, epsilon: float) -> np.ndarray:
        choices = ACTION_COUNTS[self._settings.actions]
        if epsilon:
            at_random = self._rng.random(len(actions)) < epsilon
            actions[at_random] = self._rng.integers(choices, size=np.count_nonzero(at_random))
        if self._settings.scouts:
            fresh = (self._scout_ages == 0).nonzero()[0]
            actions[fresh] = (actions[fresh] + self._rng.integers(1, choices, len(fresh))) % choices
        return actions

    def _renew(self, boards: Boards, rows: slice, fates: np.ndarray) -> list[int]:
        """Note each board's fate, restart games that are over, and return whole games' scores."""
        players = len(boards) - int(len(boards) * self._settings.scouts)
        over = _note_fates(boards.state, players, self._moves_to_cut[rows], fates)
        scores = []
        if len(over):
            last = boards.state[over]
            scores = last["score"][last["over"]].tolist()
            boards.restart(over, self._new_seeds(len(over)))
        if players < len(boards):
            dice, moves = self._rng.random(len(boards)), self._settings.scout_moves
            ages = self._scout_ages[rows]
            _send_scouts(boards.state, boards.entered, players, moves, dice, ages, fates)
        return scores

    def _new_seeds(self, count: int) -> np.ndarray:
        first = int(self._seeds_used[0])
        self._seeds_used += count
        return game_seeds(Purpose.TRAINING, self._settings.seed, count, first)

    def snapshot(self) -> dict[str, np.ndarray]:
        """Views of the games in play. The replay memory is too large to keep, and soon refilled."""
        arrays = {
            "seeds_used": self._seeds_used,
            "scout_ages": self._scout_ages,
            "moves_to_cut": self._moves_to_cut,
        }
        for number, boards in enumerate(self._batches):
            arrays[f"state/{number}"] = boards.state.view(np.uint8)
            arrays[f"entered/{number}"] = boards.entered
        return arrays

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        for name, view in self.snapshot().items():
            if arrays[name].shape != view.shape:
                raise ValueError("its boards differ in size or in number")
            view[:] = arrays[name]
        if not all(boards.are_sound() for boards in self._batches):
            raise ValueError("its boards are impossible")
        self._observe_all(self.replay.current)


def _share_out(settings: Settings) -> dict[Rules, int]:
    """How many boards have each size."""
    main, others = settings.rules, settings.practice_rules()
    each = int(settings.boards * settings.practice_share / max(1, len(others)))
    return {main: settings.boards - each * len(others)} | {rules: each for rules in others if each}


@kernel
def _note_fates(
    state: np.ndarray, players: int, moves_to_cut: np.ndarray, fates: np.ndarray
) -> np.ndarray:
    """Returns the boards, scouts apart, that need a new game."""
    over, count = np.empty(players, np.int64), 0
    moves_to_cut[:players] -= 1
    for index in range(len(state)):
        board = state[index]
        stops = board.over or (index < players and moves_to_cut[index] == 0)
        fates[index] = ENDED if board.result >= Result.WALL else CUT_OFF if stops else GOES_ON
        if stops and index < players:
            over[count] = index
            count += 1
    return over[:count]


@kernel
def _send_scouts(
    state: np.ndarray,
    entered: np.ndarray,
    players: int,
    moves: int,
    dice: np.ndarray,
    ages: np.ndarray,
    fates: np.ndarray,
) -> None:
    for scout in range(players, len(state)):
        ages[scout] += 1
        if ages[scout] < moves and not state[scout].over:
            continue
        if fates[scout] == GOES_ON:
            fates[scout] = CUT_OFF
        copied = int(dice[scout] * players)
        state[scout], ages[scout] = state[copied], 0
        for cell in range(entered.shape[1]):
            entered[scout, cell] = entered[copied, cell]
