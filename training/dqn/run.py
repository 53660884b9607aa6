"""A DQN run as a person sees it: the progress bar, Ctrl-C, and the closing report."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean
from typing import Any

import onnx
from tqdm import tqdm

from data.errors import InputError
from data.files import check_writable, write_json
from models.arena import Purpose, Scorecard, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import load_model, save_model
from training.dqn.curve import save_curve
from training.dqn.learner import choose_device
from training.dqn.run_folder import RECENT_GAMES, RunFolder
from training.dqn.settings import PRESETS, layered
from training.dqn.trainer import Trainer
from training.tables import score_table


def train_dqn(flags: dict[str, Any]) -> None:
    """Start or resume a run. `flags` holds only the settings that were asked for."""
    if flags.get("resume"):
        folder = RunFolder.find(flags.get("run"), flags.get("out"))
        settings = folder.resumed_settings(flags)
    else:
        settings = layered(PRESETS.get(flags.get("preset", ""), {}), flags)
    check_writable(settings.out, settings.json)
    device = choose_device(settings)
    if not settings.resume:
        folder = RunFolder.create(settings)
    trainer, name = Trainer(settings, folder, device), folder.path.name
    if trainer.share_done == 1 and trainer.progress.checked:
        raise InputError(f"{name} has spent its budget: give larger --minutes or --steps to go on")
    folder.write_settings(settings)

    print(
        f"Training {name} on {settings.rules.size} ({device}). Ctrl-C keeps the best model.",
        flush=True,
    )
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with (
        _stopping_on_ctrl_c(trainer),
        tqdm(
            total=1, initial=trainer.share_done, bar_format=layout, mininterval=0.5, disable=None
        ) as bar,
    ):
        trainer.train(lambda: _show_progress(trainer, bar))
        _show_progress(trainer, bar)

    scores = _measure(trainer)
    save_curve(folder.path / "curve.png", trainer.progress, settings.rules)
    progress = trainer.progress
    print(
        f"{progress.steps:,} moves in {progress.seconds:.0f} s. The best network, on new seeds:\n"
    )
    print(f"{score_table([scores])}\n\nSaved {trainer.model_path}")
    print(f"Its settings, metrics and curve are in {folder.path}")
    if settings.json:
        figures = {
            "steps": progress.steps,
            "seconds": progress.seconds,
            "model": trainer.model_path,
        }
        write_json(settings.json, figures | {"run": folder.path, "evaluation": scores.as_json()})
    if trainer.stop_requested:
        print(f"To go on: --resume --run {name}")


@contextmanager
def _stopping_on_ctrl_c(trainer: Trainer) -> Iterator[None]:
    """Let the first Ctrl-C finish the round and save. A second stops at once."""

    def request_stop(*_: object) -> None:
        trainer.stop_requested = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, request_stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _show_progress(trainer: Trainer, bar: tqdm) -> None:
    progress = trainer.progress
    if bar.update(trainer.share_done - bar.n):  # True when the bar was drawn.
        parts = [f"{progress.steps:,} moves"]
        if progress.scores:
            parts.append(f"recent score {fmean(progress.scores[-RECENT_GAMES:]):.1f}")
        if best := progress.best:
            parts.append(f"best check {best['check_score']:.1f} ({best['check_wins']:.0%} wins)")
        bar.set_postfix_str(", ".join(parts))


def _measure(trainer: Trainer) -> Scorecard:
    """Score the saved model on seeds that played no part in choosing it, and note that in it."""
    settings, path = trainer.settings, trainer.model_path
    graph, card = load_model(path)
    seeds = game_seeds(Purpose.REPORT, settings.seed, settings.check_games)
    scores = play(LearnedPlayer(path.stem, graph, card), settings.rules, seeds)
    measured = {"games": len(seeds), "win_rate": scores.win_rate}
    save_model(
        path,
        onnx.load_model_from_string(graph),
        replace(card, mean_score=scores.mean_score, provenance=card.provenance | measured),
    )
    return scores
