"""The one thing that the menu suggests to a person."""

from typing import NamedTuple

from app.context import Activity
from app.services.own_clones import CHAMPION, moves_lacking
from app.services.roster import Roster
from app.services.settings.person import Person
from data.recorder import rescues_recorded
from data.summaries import read_history


class NextStep(NamedTuple):
    activity: Activity
    words: str


def next_step_for(person: Person, roster: Roster) -> NextStep:
    """It reads files, so it is for a thread."""
    if not person.clones:
        games = read_history(person.player_id).games
        if not games:
            return NextStep(Activity.PLAY, "Start here")
        if moves_lacking(game.moves for game in games):
            return NextStep(Activity.PLAY, "A little more, and an AI can copy you")
        return NextStep(Activity.CLONE_ME, "Meet your twin")
    if not any(each.role == CHAMPION for each in roster.own_clones):
        has_coached = rescues_recorded(person.player_id) > 0
        return NextStep(
            Activity.CLONE_ME, "Raise a champion" if has_coached else "Coach your clone"
        )
    unbeaten = [each for each in roster.scripted_levels if each.key not in person.beaten]
    return NextStep(Activity.RACE, f"Beat {unbeaten[0].title if unbeaten else 'the last level'}")
