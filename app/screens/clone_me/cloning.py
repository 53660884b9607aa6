"""Makes the person's twin and clone."""

from functools import partial

from app.context import Activity, Context
from app.screens.clone_me.meeting import Meeting
from app.screens.clone_me.steps import Steps
from app.screens.common.dialogs import Choice, suggest_playing
from app.screens.common.screen import Screen
from app.screens.common.working import Working
from app.services.cloning import Cloned, clone_person, note_made
from app.services.jobs import Job
from app.services.own_clones import CLONE, TWIN
from app.services.settings.options import RECORDING
from app.widgets.list_view import Item


def clone_me(context: Context) -> Screen:
    person = context.people.present

    def finish(cloned: Cloned) -> Screen:
        made = {TWIN: cloned.twin, CLONE: cloned.clone}
        note_made(made, cloned.replaced, person.player_id, context.people, context.scores)
        context.notices.show_unread(cloned.unread)
        steps = Steps(context, cloned)
        if not person.clones:
            steps.open(Meeting(context, cloned))
        return steps

    job = Job(clone_person, person.player_id, person.name)
    return Working(context, f"Cloning {person.name}", partial(_not_ready, context), job, finish)


def _not_ready(context: Context, problem: str) -> Screen:
    def record() -> None:
        context.options.set(RECORDING, True)
        context.go_to(Activity.PLAY)

    if context.options[RECORDING] or context.store.unreadable:
        return suggest_playing(context, "Not ready to clone", problem)
    answers = Item("Turn recording on, and play", record), Item("Back", lambda: None)
    return Choice(context, "Not ready to clone (recording is off)", problem, answers)
