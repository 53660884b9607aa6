"""What surrounds the algorithm in a run: its budget, stages, evaluations and checkpoints."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean

import onnx

from models.arena import Purpose, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import ModelCard, load_model, model_bytes, save_model
from plumbing.errors import InputError, describe
from plumbing.home import models_folder, runs_folder
from plumbing.outputs import check_folder, check_outputs
from training.dqn import checkpoint
from training.dqn.beginning import begin
from training.dqn.best_model import BestModel
from training.dqn.config import DEFAULT_MINUTES, Config
from training.dqn.curve import save_curve
from training.dqn.device import choose_device
from training.dqn.evaluation import evaluate, export, merit, playing_part
from training.dqn.graph_cache import graph_for
from training.dqn.network import new_network
from training.dqn.origin import find_start
from training.dqn.overlap import new_dqn, prepare_threads
from training.dqn.progress import RECENT_GAMES, Evaluated, Outcome, Progress
from training.dqn.run_folder import RunFolder
from training.dqn.snapshots import restore, snapshot

_CHECKPOINT_SECONDS = 15
_GAMES_A_POINT = 16
_FIRST_AGE = 12_000
_BATCHES_BEFORE_LEARNING = 20

type Hook = Callable[[], object]


def prepare(config: Config) -> str:
    """Refuse what would fail later, and choose the device."""
    check_outputs(model=config.out, json=config.json)
    if config.start_from and not config.resume:
        find_start(config.start_from)
    new_network(config)
    device = choose_device(config)
    check_folder(runs_folder())
    if not config.out:
        check_folder(models_folder())
    return device


class Run:
    def __init__(self, config: Config, folder: RunFolder, device: str) -> None:
        prepare_threads()
        self.config, self._folder = config, folder
        progress, arrays = checkpoint.read(folder.checkpoint) if config.resume else (Progress(), {})
        self.progress, best_steps = progress, progress.best.steps if progress.best else None
        destination = config.out or folder.default_model
        self.best = BestModel(folder.path / "best.onnx", destination, config.seed, best_steps)
        self.dqn = new_dqn(config, device, progress.scores, progress.steps)
        if config.resume:
            restore(self.dqn, arrays, folder.checkpoint)
        else:
            begun = begin(self.dqn, config)
            progress.lineage, progress.earlier_steps = begun.lineage, begun.earlier_steps
        self.stop_requested, self._losses = False, deque[float](maxlen=100)
        self._next_age = 2 * progress.steps
        self.out_of_date = ""
        """Which of the run's files could not be written last time, and why."""
        self._graph = graph_for(playing_part(self.dqn), self.dqn.shape)
        if not self.is_finished:
            folder.write_config(config)

    @property
    def is_finished(self) -> bool:
        return self.share_done == 1 and self.progress.is_evaluated

    def export(self) -> tuple[onnx.ModelProto, ModelCard]:
        return export(self.dqn, self._graph, self.config, self.progress)

    @property
    def share_done(self) -> float:
        config, progress = self.config, self.progress
        if config.steps:
            return min(1, progress.steps / config.steps)
        if config.episodes:
            return min(1, len(progress.scores) / config.episodes)
        return min(1, progress.seconds / 60 / (config.minutes or DEFAULT_MINUTES))

    def train(self, on_round: Hook = lambda: None, on_evaluation: Hook = lambda: None) -> None:
        """Train until the budget is spent or a stop is requested."""
        config, progress, dqn = self.config, self.progress, self.dqn
        enough = _BATCHES_BEFORE_LEARNING * config.replay.batch_size
        dqn.share_done = self.share_done
        # A trained network fills all of its buffer, or a narrow one would undo what it has learned.
        is_trained = config.resume or config.start_from
        dqn.fill_replay(config.replay.replay_size if is_trained else enough)
        self._keep_age_if_due()
        started, next_checkpoint = time.perf_counter() - progress.seconds, progress.seconds
        for loss in dqn.train():
            self._losses.append(loss)
            self._require_finite(math.isfinite(loss))
            for result, amount in dqn.environments.take_payments().items():
                progress.paid[result] = progress.paid.get(result, 0) + amount
            in_warm_up = dqn.config is not config
            if in_warm_up and dqn.steps >= config.curriculum.warm_up:
                dqn.begin_stage(config)
                dqn.fill_replay(enough)
            progress.steps, progress.seconds = dqn.steps, time.perf_counter() - started
            share_before, dqn.share_done = dqn.share_done, self.share_done
            if self.share_done == 1 or self.stop_requested:
                break
            evaluated = self._evaluate_if_due(share_before)
            started = time.perf_counter() - progress.seconds  # Evaluating is not training.
            if progress.seconds >= next_checkpoint:
                self._checkpoint()
                next_checkpoint = progress.seconds + _CHECKPOINT_SECONDS
            if evaluated:
                on_evaluation()
            on_round()
            self._keep_age_if_due()
        self._checkpoint()  # First, since a second Ctrl-C may cut the last evaluation short.
        self._evaluate(in_full=True)
        if config.evaluation.keep_ages:
            self._keep_age()
        on_evaluation()

    def _evaluate_if_due(self, share_before: float) -> bool:
        evaluation = self.config.evaluation
        if self.progress.steps % evaluation.check_every < self.config.parallel.boards:
            self._evaluate(in_full=True)
        elif int(evaluation.points * self.share_done) > int(evaluation.points * share_before):
            self._evaluate(in_full=False)
        else:
            return False
        return True

    def conclude(self) -> Outcome:
        """Score the saved model on seeds that played no part in choosing it, and draw the curve."""
        config, best, progress = self.config, self.best, self.progress
        graph, card = load_model(best.kept)
        player = LearnedPlayer(best.destination.stem, graph, card, config.observe)
        seeds = game_seeds(Purpose.REPORT, config.seed, config.evaluation.check_games)
        scores = play(player, config.rules, seeds)
        measured = {"games": len(seeds), "win_rate": scores.win_rate}
        card = replace(card, mean_score=scores.mean_score, provenance=card.provenance | measured)
        # Only --out can ask for a file to be replaced: one with the default name is someone else's.
        replace_others = self.share_done == 1 and config.out is not None
        content = model_bytes(onnx.load_model_from_string(graph), card)
        best.save(content, replace_others=replace_others)
        try:
            save_curve(self._folder.path / "curve.png", progress, config.rules)
        except PermissionError as error:
            self.out_of_date = describe(error)
        paths = best.path, self._folder.path
        return Outcome(progress.steps, progress.seconds, *paths, scores.summary(), progress.paid)

    def _keep_age_if_due(self) -> None:
        if self.config.evaluation.keep_ages and self.dqn.steps >= self._next_age:
            self._keep_age()

    def _keep_age(self) -> None:
        self._require_finite_weights()
        save_model(self._folder.ages / f"{self.dqn.steps}.onnx", *self.export())
        self._next_age = max(_FIRST_AGE, 2 * self.dqn.steps)

    def _evaluate(self, *, in_full: bool) -> None:
        """Add a row to the metrics. After a full evaluation, save the network if it is the best."""
        self._require_finite_weights()
        config, progress, dqn = self.config, self.progress, self.dqn
        graph, card = self.export()
        games = config.evaluation.check_games
        scores = evaluate(graph, card, config, games if in_full else min(games, _GAMES_A_POINT))
        # Good games are long, so older ones would hold the mean near a beginner's for minutes.
        since = progress.metrics[-1].episodes if progress.metrics else 0
        recent = progress.scores[since:][-RECENT_GAMES:]
        row = Evaluated(
            steps=progress.steps,
            seconds=round(progress.seconds, 1),
            episodes=len(progress.scores),
            recent_score=fmean(recent) if recent else None,
            loss=fmean(self._losses),
            epsilon=dqn.environments.explorer.epsilon(dqn.ticks),
            learning_rate=dqn.learning_rate,
            eval_score=scores.mean_score,
            eval_wins=scores.win_rate,
            eval_steps_to_win=scores.mean_steps_to_win,
            eval_games=len(scores.final),
        )
        progress.metrics.append(row)
        self._folder.write_events(row)
        if in_full:
            rival = progress.best if self.best.kept.exists() else None
            if rival is None or merit(row, config.rules) >= merit(rival, config.rules):
                progress.best = row
                self.best.save(model_bytes(graph, card))
            self._checkpoint()

    def _checkpoint(self) -> None:
        """The checkpoint, and the metrics up to it, so that a resumed run repeats no row."""
        self._require_finite_weights()
        try:
            checkpoint.write(self._folder.checkpoint, self.progress, snapshot(self.dqn))
            if self.progress.metrics:
                self._folder.write_metrics(self.progress.metrics)
            self.out_of_date = ""
        except PermissionError as error:  # It catches up once the other program lets go.
            self.out_of_date = describe(error)

    def _require_finite_weights(self) -> None:
        self._require_finite(
            all(weight.isfinite().all() for weight in self.dqn.network.parameters())
        )

    def _require_finite(self, is_finite: bool) -> None:
        if not is_finite:
            problem = (
                f"training diverged after {self.progress.steps:,} moves: start again with a lower "
                "--learning-rate or smaller rewards"
            )
            if self.progress.best:
                problem += f". The best network until then is {self.best.path}"
            raise InputError(problem)
