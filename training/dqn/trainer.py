"""The training loop: play, learn, evaluate, and keep the best network."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from statistics import fmean
from typing import Any

import numpy as np
import onnx
import torch

from models.arena import Purpose, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import Card, model_bytes
from plumbing.errors import InputError, describe
from training.dqn.best_model import BestModel
from training.dqn.checkpoint import (
    RECENT_GAMES,
    Arrays,
    Progress,
    read_checkpoint,
    write_checkpoint,
)
from training.dqn.config import DEFAULT_MINUTES, Settings
from training.dqn.experience import Experience
from training.dqn.learner import Learner
from training.dqn.replay import Transitions
from training.dqn.run_folder import RunFolder

_CHECKPOINT_SECONDS = 15
_POINTS, _GAMES_A_POINT = 20, 16  # Quick evaluations, to show how any run is getting on.
_BATCHES_BEFORE_LEARNING = 20

Lesson = tuple[Transitions, np.ndarray | None]  # A batch, and its later actions.


class Trainer:
    """One run. While a helper thread plays a round and draws the next batch, this one learns.

    The two meet before any weight changes, so the result does not depend on which is faster.
    """

    def __init__(self, settings: Settings, folder: RunFolder, device: str) -> None:
        torch.set_flush_denormal(True)  # Adam's moments for idle units decay into slow numbers.
        torch.set_num_threads(1)  # Matrices this small gain little from being shared out.
        self.settings, self._folder = settings, folder
        progress, arrays = (
            read_checkpoint(folder.checkpoint) if settings.resume else (Progress(), {})
        )
        self.progress, best_steps = progress, progress.best["steps"] if progress.best else None
        destination = settings.out or folder.default_model
        self.best = BestModel(folder.path / "best.onnx", destination, settings.seed, best_steps)
        self.stop_requested = False
        self.out_of_date = ""
        """Which of the run's files could not be written last time, and why."""
        self._rng = np.random.default_rng([settings.seed, self.progress.steps])
        self.learner = Learner(settings, device)
        self._begin_stage()
        self._loss = 0.0
        if settings.resume:
            self._restore(arrays)

    def _restore(self, arrays: Arrays) -> None:
        try:
            self.learner.restore(arrays)
            self._experience.restore(arrays)
        except (RuntimeError, ValueError, KeyError) as error:
            cause = error if isinstance(error, ValueError) else "its network or boards differ"
            raise InputError(
                f"{self._folder.checkpoint} is damaged, or settings.json beside it was edited: "
                f"{cause}"
            ) from error

    def _begin_stage(self) -> None:
        """Set up the boards for the warm-up, or for the rest of the run."""
        self._warming_up = self.progress.steps < self.settings.warm_up
        self._stage = self.settings.for_warm_up() if self._warming_up else self.settings
        self._experience = Experience(self._stage, self._rng)

    @property
    def share_done(self) -> float:
        settings, progress = self.settings, self.progress
        if settings.steps:
            return min(1, progress.steps / settings.steps)
        if settings.episodes:
            return min(1, len(progress.scores) / settings.episodes)
        return min(1, progress.seconds / 60 / (settings.minutes or DEFAULT_MINUTES))

    def train(self, on_round: Callable[[], object] = lambda: None) -> None:
        """Train until the budget is spent or a stop is requested."""
        settings, progress = self.settings, self.progress
        started = time.perf_counter() - progress.seconds
        next_checkpoint = progress.seconds
        # A resumed run refills all of its memory, or a narrow one would undo what it has learned.
        lesson = self._fill_replay(whole=settings.resume)
        with ThreadPoolExecutor(1) as helper:
            while True:
                point = int(_POINTS * self.share_done)
                lesson = self._round(lesson, helper)
                if self._warming_up and progress.steps >= settings.warm_up:
                    self._begin_stage()
                    lesson = self._fill_replay(whole=False)
                progress.seconds = time.perf_counter() - started
                if self.share_done == 1 or self.stop_requested:
                    break
                if progress.steps % settings.check_every < settings.boards:
                    self._check()
                elif int(_POINTS * self.share_done) > point:
                    self._evaluate(min(_GAMES_A_POINT, settings.check_games))
                started = time.perf_counter() - progress.seconds  # Evaluating is not training.
                if progress.seconds >= next_checkpoint:
                    self._checkpoint()
                    next_checkpoint = progress.seconds + _CHECKPOINT_SECONDS
                on_round()
        self._checkpoint()  # First, since a second Ctrl-C may cut the last evaluation short.
        self._check()

    def _fill_replay(self, *, whole: bool) -> Lesson:
        stage = self._stage
        enough = stage.replay_size if whole else _BATCHES_BEFORE_LEARNING * stage.batch_size
        while not self._experience.replay.holds(enough):
            self._experience.play_round(self.learner.best_actions, self._epsilon)
        return self._draw_lesson()

    def _round(self, lesson: Lesson, helper: Executor) -> Lesson:
        period, ticks_before = self.settings.target_period, self._ticks
        next_lesson = helper.submit(self._play_round)
        self._loss += 0.01 * (self.learner.find_gradients(*lesson) - self._loss)
        lesson = next_lesson.result()
        self._require(math.isfinite(self._loss))
        self.learner.apply_gradients(self._learning_rate)
        self.progress.steps += self.settings.boards
        if self._ticks // period > ticks_before // period:
            self.learner.blend_target()
        return lesson

    def _require(self, finite: bool) -> None:
        if not finite:
            kept = (
                f". The best network until then is {self.best.path}" if self.progress.best else ""
            )
            raise InputError(
                f"training diverged after {self.progress.steps:,} moves: start again with a lower "
                f"--learning-rate or smaller rewards{kept}"
            )

    def _play_round(self) -> Lesson:
        scores = self._experience.play_round(self.learner.best_actions, self._epsilon)
        self.progress.scores += scores
        return self._draw_lesson()

    def _draw_lesson(self) -> Lesson:
        batch = self._experience.replay.sample(self.settings.batch_size, self._rng)
        return batch, self.learner.later_actions(batch)

    @property
    def _ticks(self) -> int:
        if self.settings.tick == "episode":
            return len(self.progress.scores)
        return self.progress.steps // self.settings.boards

    @property
    def _epsilon(self) -> float:
        settings = self.settings
        return max(settings.min_epsilon, settings.epsilon * settings.epsilon_decay**self._ticks)

    @property
    def _learning_rate(self) -> float:
        return self._stage.learning_rate * (1 - self.share_done if self.settings.anneal else 1)

    def _evaluate(self, games: int) -> tuple[dict[str, Any], onnx.ModelProto]:
        """Play with the network as it would be saved, and add a row to the metrics."""
        self._require(self.learner.is_finite())
        settings, progress, graph = self.settings, self.progress, self.learner.export()
        player = LearnedPlayer("dqn", graph.SerializeToString(), self._card())
        scores = play(player, settings.rules, game_seeds(Purpose.SELECTION, settings.seed, games))
        # Good games are long, so older ones would hold the mean near a beginner's for minutes.
        since = progress.metrics[-1]["episodes"] if progress.metrics else 0
        recent = progress.scores[since:][-RECENT_GAMES:]
        row = {
            "steps": progress.steps,
            "seconds": round(progress.seconds, 1),
            "episodes": len(progress.scores),
            "recent_score": fmean(recent) if recent else None,
            "loss": self._loss,
            "epsilon": self._epsilon,
            "learning_rate": self._learning_rate,
            "check_score": scores.mean_score,
            "check_wins": scores.win_rate,
            "check_steps_to_win": scores.mean_steps_to_win,
            "check_games": games,
        }
        progress.metrics.append(row)
        return row, graph

    def _check(self) -> None:
        """Evaluate in full, and save the network if it is the best so far."""
        row, graph = self._evaluate(self.settings.check_games)
        rival = self.progress.best if self.best.kept.exists() else None
        if rival is None or self._merit(row) >= self._merit(rival):
            self.progress.best = row
            self.best.save(model_bytes(graph, self._card()))
        self._checkpoint()

    def _merit(self, row: dict[str, Any]) -> float:
        """The shares of the board filled and of games won. A slow win counts for less.

        On 16x16, winning 330 moves sooner is worth about one game in a hundred.
        """
        rules = self.settings.rules
        slowness = min(1, 2 * (row["check_steps_to_win"] or 0) / rules.cells**2)
        return row["check_score"] / rules.top_score + row["check_wins"] * (1 - slowness)

    def _card(self) -> Card:
        settings, steps = self.settings, self.progress.steps
        return Card(
            kind="dqn",
            board=settings.rules.size,
            rules=settings.rules.departures,
            observation=settings.observation,
            actions=settings.actions,
            taught_by=f"rewards alone, in {steps:,} moves of its own",
            provenance={"steps": steps, "settings": settings.for_provenance()},
        )

    def _checkpoint(self) -> None:
        """The checkpoint, and the metrics up to it, so that a resumed run repeats no row."""
        self._require(self.learner.is_finite())
        arrays = self.learner.snapshot() | self._experience.snapshot()
        try:
            write_checkpoint(self._folder.checkpoint, self.progress, arrays)
            if self.progress.metrics:
                self._folder.write_metrics(self.progress)
            self.out_of_date = ""
        except PermissionError as error:  # It catches up once the other program lets go.
            self.out_of_date = describe(error)
