"""Makes new players: from the person's own games, or from files dropped on the window."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from app.context import Activity, Context
from app.screens.dialogs import Choice, suggest_playing
from app.screens.likeness import Likeness
from app.screens.loading import Loading
from app.screens.race import start_race
from app.screens.report import Report
from app.screens.screen import Screen
from app.screens.watch import start_watching
from app.screens.working import Working
from app.services import tasks, training
from app.services.jobs import Job
from app.services.own_clones import CLONE, TWIN
from app.services.person import Cloning
from app.services.roster import Listed, add_model
from app.widgets.list_view import Item
from plumbing.errors import InputError, describe
from plumbing.words import count

_MOST_LINES = 3


def clone_me(context: Context) -> Screen:
    person = context.preferences.person

    def finish(cloned: tasks.Cloned) -> Screen:
        figures, curve, gone = cloned
        made = [each["model"].stem for each in figures.values()]
        context.preferences.note_clones(person.player_id, made, gone)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        context.preferences.note_clonings(
            person.player_id,
            [
                Cloning(now, role.name, each["board"], each["evaluation"]["mean_score"])
                for role, each in figures.items()
            ],
        )
        context.tell_of_unread(figures[TWIN]["problems"])
        return Likeness(context, figures[TWIN], figures[CLONE], curve)

    job = partial(Job, tasks.clone_person, person.player_id, person.name)
    return Working(context, f"Cloning {person.name}", partial(_not_ready, context), job, finish)


def _not_ready(context: Context, problem: str) -> Screen:
    def record() -> None:
        context.preferences.set("recording", True)
        context.go_to(Activity.PLAY)

    if context.preferences["recording"] or context.preferences.unreadable:
        return suggest_playing(context, "Not ready to clone", problem)
    answers = Item("Turn recording on, and play", record), Item("Back", lambda: None)
    return Choice(context, "Not ready to clone (recording is off)", problem, answers)


def take_files(context: Context, files: Sequence[Path]) -> Screen:
    """Add the models among the files, then learn from the rest."""
    tables = [file for file in files if file.suffix.lower() != ".onnx"]

    def take() -> Screen:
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

    return Loading(context, take)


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

    job = partial(Job, training.train_imitator, {}, training.Teachers.in_files(tables))
    report = partial(Report, context, remarks=" ".join(lines))
    return Working(context, title, "Nothing was learned", job, report)
