"""The training loop: play, learn, evaluate, and keep the best network."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from statistics import fmean
from typing import Any

import numpy as np
import torch

from models.arena import Purpose, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import Card, save_model
from training.dqn.experience import Experience
from training.dqn.learner import Learner
from training.dqn.replay import Transitions
from training.dqn.run_folder import RECENT_GAMES, Progress, RunFolder
from training.dqn.settings import DEFAULT_MINUTES, Settings

_CHECKPOINT_SECONDS = 15
_ROWS_PER_CHECK = 10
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
        self.model_path = settings.out or folder.default_model
        self.progress, arrays = folder.read_checkpoint() if settings.resume else (Progress(), {})
        self.stop_requested = False
        self._rng = np.random.default_rng([settings.seed, self.progress.steps])
        self.learner = Learner(settings, device)
        self._begin_stage()
        self._loss = 0.0
        if arrays:
            self.learner.restore(arrays)
            self._experience.restore(arrays)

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
                lesson = self._round(lesson, helper)
                if self._warming_up and progress.steps >= settings.warm_up:
                    self._begin_stage()
                    lesson = self._fill_replay(whole=False)
                progress.seconds = time.perf_counter() - started
                if self.share_done == 1 or self.stop_requested:
                    break
                if progress.steps % settings.check_every < settings.boards:
                    self._check()
                elif progress.steps % (settings.check_every / _ROWS_PER_CHECK) < settings.boards:
                    progress.metrics.append(self._metrics())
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
        self.learner.apply_gradients(self._learning_rate)
        self.progress.steps += self.settings.boards
        if self._ticks // period > ticks_before // period:
            self.learner.blend_target()
        return lesson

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

    def _metrics(self) -> dict[str, Any]:
        progress = self.progress
        return {
            "steps": progress.steps,
            "seconds": round(progress.seconds, 1),
            "episodes": len(progress.scores),
            "recent_score": fmean(progress.scores[-RECENT_GAMES:]) if progress.scores else None,
            "loss": self._loss,
            "epsilon": self._epsilon,
            "learning_rate": self._learning_rate,
            **dict.fromkeys(["check_score", "check_wins", "check_steps_to_win"]),
        }

    def _check(self) -> None:
        """Play evaluation games with the network as it would be saved, and save it if best."""
        settings, progress, graph = self.settings, self.progress, self.learner.export()
        seeds = game_seeds(Purpose.SELECTION, settings.seed, settings.check_games)
        scores = play(
            LearnedPlayer("dqn", graph.SerializeToString(), self._card()), settings.rules, seeds
        )
        row = self._metrics() | {
            "check_score": scores.mean_score,
            "check_wins": scores.win_rate,
            "check_steps_to_win": scores.mean_steps_to_win,
        }
        progress.metrics.append(row)
        rival = progress.best if self.model_path.exists() else None
        if rival is None or self._merit(row) >= self._merit(rival):
            progress.best = row
            save_model(self.model_path, graph, self._card())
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
        arrays = self.learner.snapshot() | self._experience.snapshot()
        self._folder.write_checkpoint(self.progress, arrays)
