"""From flags to a saved model: gather games, train, judge by playing, save and report."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from data.reading import Reading
from models.catalog import model_file, new_model_paths
from models.model_file import ModelCard, model_bytes
from plumbing.files import numbered, write_bytes, write_json, write_new
from plumbing.home import models_folder, reports_folder
from plumbing.outputs import check_folder, check_outputs
from plumbing.own_code import names_code
from plumbing.progress import OnProgress, Say, part_of, unreported
from plumbing.words import count
from training.imitation import bc, dagger
from training.imitation.demonstrations import Demonstrations, gather
from training.imitation.figures import Figures
from training.imitation.learners import KINDS
from training.imitation.report import Report, record_of
from training.imitation.settings import Settings
from training.needs import require_torch


def imitate(
    settings: Settings,
    say: Say = print,
    on_progress: OnProgress = unreported,
) -> Figures:
    """Train, judge and save a model, and return the run's figures."""
    teacher = model_file(settings.teacher) if settings.teacher else None
    check_outputs([teacher], model=settings.out, png=settings.report, json=settings.json)
    if not settings.out:
        check_folder(models_folder())
    if settings.draw and not settings.report:
        check_folder(reports_folder())
    report = learn(settings, say=say, on_progress=on_progress)
    if report.demonstrations.rescues:
        say("Training again without the rescues, to see what they added.")
        alone = replace(settings, rescues=False)
        report = replace(report, uncoached=learn(alone, report.demonstrations.reading))
    if path := settings.out:
        save(report, path)
    else:
        path = write_new(new_model_paths(settings.model), partial(save, report))
    report = report.named(path.stem)
    for line in report.lines():
        say(line)
    say(f"Saved {path}")
    if names_code(code := settings.observation or ""):
        say(f"With your code, it plays as {path if settings.out else path.stem}+{code}")
    elif not settings.out:
        say("It is in the menu, under More AIs.")
    picture = _draw(report, path, settings, say) if settings.draw else None
    figures = report.figures(path, picture)
    if settings.json:
        write_json(settings.json, figures)
    return figures


def learn(
    settings: Settings,
    reading: Reading | None = None,
    *,
    say: Say = lambda line: None,
    on_progress: OnProgress = unreported,
) -> Report:
    """Train a model and judge it. `reading` is for games that have been read already."""
    fitted = fit(settings, reading, say=say, on_progress=part_of(on_progress, 0, 0.8))
    temperature = fitted.trained.clone.card.temperature
    say(f"Playing {count(settings.games, 'new game')} at temperature {temperature:g}.")
    report = judge(fitted)
    on_progress(0.95)
    return report


class Fitted(NamedTuple):
    settings: Settings
    demonstrations: Demonstrations
    trained: bc.Trained


def fit(
    settings: Settings,
    reading: Reading | None = None,
    *,
    say: Say = lambda line: None,
    on_progress: OnProgress = unreported,
) -> Fitted:
    if KINDS[settings.model].needs_torch:
        require_torch(f"--model {settings.model}")
    demonstrations = gather(settings, say, reading)
    on_progress(0.1)
    method = dagger if settings.dagger_rounds else bc
    trained = method.train(demonstrations, settings, say, part_of(on_progress, 0.1, 1))
    on_progress(1)
    return Fitted(settings, demonstrations, trained)


def judge(fitted: Fitted) -> Report:
    settings, demonstrations, trained = fitted
    record = record_of(trained.clone.player(), demonstrations.rules, settings.seed, settings.games)
    return Report(settings, demonstrations, trained, record)


def save(report: Report, path: Path) -> None:
    write_bytes(path, model_of(report))


def model_of(report: Report) -> bytes:
    """The content of the model's file."""
    return model_bytes(report.trained.clone.final_graph(), card_of(report))


def card_of(report: Report) -> ModelCard:
    provenance = asdict(report.kept_figures()) | {"settings": report.settings.for_provenance()}
    mean_score = report.clone.scores.mean_score
    return replace(report.trained.clone.card, mean_score=mean_score, provenance=provenance)


def _draw(report: Report, model: Path, settings: Settings, say: Say) -> Path:
    from training.imitation.picture import save_picture  # Slow to import.

    if picture := settings.report:
        save_picture(report, picture)
    else:
        names = numbered(reports_folder() / f"{model.stem}.png")
        picture = write_new(names, partial(save_picture, report))
    say(f"Its report is {picture}")
    return picture
