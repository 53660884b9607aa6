"""Makes new players from files that are dropped on the window."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.ais.watch import start_watching
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.common.working import Working
from app.screens.race.race import start_race
from app.screens.train.report import Report
from app.services import training
from app.services.jobs import Job
from app.services.lab.bench import ImitatorRun, Label
from app.services.lab.plans import GAMES_TO_JUDGE
from app.services.roster import Listed, add_model
from app.services.training import TrainedImitator
from app.widgets.list_view import Item
from plumbing.errors import InputError, describe
from plumbing.words import count
from training.imitation.settings import preset

_MOST_LINES = 3


def use_dropped_files(context: Context, files: Sequence[Path]) -> Screen:
    """Add the models among the files, then learn from the rest."""
    tables = [file for file in files if file.suffix.lower() != ".onnx"]

    def add_and_learn() -> Screen:
        added, lines = [], []
        for file in (file for file in files if file not in tables):
            try:
                added.append(add_model(file))
                lines.append(f"Added {added[-1].stem}.")
            except (InputError, OSError) as error:
                lines.append(describe(error).replace(str(file.resolve()), file.name))
        if len(lines) > _MOST_LINES:
            lines = [f"Added {len(added)} of {len(lines)} models."]
        return _learn_from(context, tables, lines) if tables else _say_added(context, added, lines)

    return Loading(context, add_and_learn)


def _say_added(context: Context, added: Sequence[Path], lines: list[str]) -> Screen:
    if not added:
        return Choice(context, "No model was added", "\n".join(lines))
    context.roster.refresh()
    model = Listed.of(added[-1])
    answers = (
        Item("Watch it", partial(start_watching, context, model)),
        Item("Race it", partial(start_race, context, model)),
        Item("Back to the menu", lambda: None),
    )
    return Choice(context, f"{model.title} is in the menu", "\n".join(lines), answers)


def _learn_from(context: Context, tables: Sequence[Path], lines: list[str]) -> Screen:
    title = f"Learning from {tables[0].name if len(tables) == 1 else count(len(tables), 'file')}"
    settings = replace(preset("default"), games=GAMES_TO_JUDGE)
    job = Job(training.train_from_files, settings, tables)

    def report(result: tuple[TrainedImitator, Path]) -> Screen:
        run = ImitatorRun(Label(""), *result)
        return Loading(context, partial(Report, context, run, remarks=" ".join(lines)))

    return Working(context, title, "Nothing was learned", job, report)
