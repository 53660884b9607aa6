"""The colours and patterns that must be earned."""

from datetime import date, timedelta

from app.services.roster import Roster
from app.services.settings.person import Person
from data.reading import read_tolerantly
from data.recorder import rescue_files
from models.hindsight import got_out

_STREAK = 3


def still_to_earn(person: Person) -> dict[str, str]:
    """Each that this person lacks, and how to get it. It reads games, so it is for a thread."""
    beaten = {*person.beaten, *person.beaten_untimed}
    has_beaten_keen = any(level.key in beaten for level in Roster.scripted_levels[3:])
    tasks = {
        "diamonds": ("Beat level 4 of the ladder", has_beaten_keen),
        "stars": ("Coach your clone through a rescue", _has_saved_their_clone(person)),
        "red": (f"Play today's board {_STREAK} days in a row", _has_had_a_streak(person)),
    }
    return {name: how for name, (how, is_done) in tasks.items() if not is_done}


def _has_saved_their_clone(person: Person) -> bool:
    return any(map(got_out, read_tolerantly(rescue_files(person.player_id)).rescues))


def _has_had_a_streak(person: Person) -> bool:
    """One that has since been broken counts too."""
    days = {*person.daily_scores, *person.daily_maze_scores}
    for day in days:
        try:
            if all(str(date.fromisoformat(day) + timedelta(n)) in days for n in range(_STREAK)):
                return True
        except ValueError, OverflowError:  # The settings may have been edited.
            continue
    return False
