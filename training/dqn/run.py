"""A DQN run as a person sees it: the progress bar, Ctrl-C, and the closing report."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import onnx
from tqdm import tqdm

from models.arena import Purpose, Scorecard, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import load_model, model_bytes
from plumbing.errors import InputError, describe
from plumbing.files import write_json
from plumbing.home import models_folder, runs_folder
from plumbing.outputs import check_folder, check_outputs
from training.dqn.config import PRESETS, Settings, layered
from training.dqn.curve import save_curve
from training.dqn.learner import choose_device
from training.dqn.run_folder import RunFolder
from training.dqn.trainer import Trainer
from training.tables import score_table


def train_dqn(flags: dict[str, Any]) -> None:
    """Start or resume a run. `flags` holds only the settings that were asked for."""
    if flags.get("resume"):
        with RunFolder.find(flags.get("run"), flags.get("out")).held() as folder:
            settings = folder.resumed_settings(flags)
            _train(settings, folder, _prepare(settings))
    else:
        settings = layered(PRESETS.get(flags.get("preset", ""), {}), flags)
        device = _prepare(settings)
        with RunFolder.create(settings) as folder:
            _train(settings, folder, device)


def _prepare(settings: Settings) -> str:
    """Refuse what would fail later, and choose the device."""
    check_outputs(model=settings.out, json=settings.json)
    device = choose_device(settings)
    for folder in [runs_folder(), *[models_folder()] * (not settings.out)]:
        check_folder(folder)
    return device


def _train(settings: Settings, folder: RunFolder, device: str) -> None:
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

    scores, progress, best = _measure(trainer), trainer.progress, trainer.best
    print(
        f"{progress.steps:,} moves in {progress.seconds:.0f} s. The best network, on new seeds:\n"
    )
    print(f"{score_table([scores])}\n\nSaved {best.path}")
    if best.path != best.destination:
        why = "only a finished run replaces it" if trainer.stop_requested else "it is in use"
        print(f"{best.destination} was left as it is: {why}.")
    if trainer.out_of_date:
        print(f"Not up to date: {trainer.out_of_date}")
    try:
        save_curve(folder.path / "curve.png", progress, settings.rules)
    except PermissionError as error:
        print(describe(error))
    print(f"Its settings, metrics and curve are in {folder.path}")
    if settings.json:
        figures = {
            "steps": progress.steps,
            "seconds": progress.seconds,
            "model": best.path,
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
        for latest in progress.evaluations[-1:]:
            parts.append(f"score {latest['check_score']:.1f} ({latest['check_wins']:.0%} wins)")
        bar.set_postfix_str(", ".join(parts))


def _measure(trainer: Trainer) -> Scorecard:
    """Score the saved model on seeds that played no part in choosing it, and note that in it."""
    settings, best = trainer.settings, trainer.best
    graph, card = load_model(best.kept)
    seeds = game_seeds(Purpose.REPORT, settings.seed, settings.check_games)
    scores = play(LearnedPlayer(best.destination.stem, graph, card), settings.rules, seeds)
    measured = {"games": len(seeds), "win_rate": scores.win_rate}
    card = replace(card, mean_score=scores.mean_score, provenance=card.provenance | measured)
    # Only --out can ask for a file to be replaced: one with the default name is someone else's.
    replace_others = trainer.share_done == 1 and settings.out is not None
    best.save(model_bytes(onnx.load_model_from_string(graph), card), replace_others=replace_others)
    return scores
