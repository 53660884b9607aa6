"""The daily board: one game for each date, the same on every computer."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date

import numpy as np

from app.services.roster import Listed
from app.services.settings.person import Person
from data.games import DAILY, Game
from data.summaries import read_history
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from plumbing.errors import InputError
from plumbing.words import count
from snake_engine.rules import Rules

RULES, SPEED = Rules(), "Normal"


def seeds_of(day: date) -> np.ndarray:
    return game_seeds(Purpose.DAILY, 0, 1, first=day.toordinal())


def results_on(day: date, rivals: Iterable[Listed]) -> dict[Listed, int]:
    """It plays games, so it is for a thread."""
    results = {}
    for rival in rivals:
        with suppress(InputError, OSError):
            results[rival] = round(play(find_player(rival.key), RULES, seeds_of(day)).mean_score)
    return results


def best_run(player_id: str, day: date) -> Game | None:
    """Of those that were recorded. A change of time zone can move a game to the day beside."""
    runs = [
        game
        for game in read_history(player_id).games
        if game.identity.play_mode == DAILY
        and game.local_time
        and abs((game.local_time.date() - day).days) <= 1
    ]
    for run in sorted(runs, key=lambda game: -game.score):
        with suppress(InputError, OSError):
            game = run.load()
            again = Game.from_actions(game.identity, RULES, seeds_of(day)[0], game.steps["action"])
            if np.array_equal(again.steps, game.steps):
                return game
    return None


def standing(person: Person, today: date) -> str:
    """A few words for the menu."""
    best, streak = person.daily_scores.get(str(today)), person.streak(today)
    state = "new board today" if best is None else f"daily best {best}"
    days_before_today = streak if best is None else streak - 1
    return f"{state} · streak {streak}" if days_before_today else state


def result_line(person: Person, day: date, beaten: Sequence[str], rivals: int) -> str:
    """To paste into a chat. It holds no nickname."""
    line = f"Copyhead, {day}: {count(person.daily_scores.get(str(day), 0), 'apple')}"
    line += f", ahead of {len(beaten)} of {rivals} AIs (up to {beaten[-1]})" if beaten else ""
    return f"{line}. Streak: {count(person.streak(day), 'day')}."
