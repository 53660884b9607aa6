"""The daily board and the maze of the day: a game for each date, the same on every computer."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count as counting

import numpy as np

from app.services.roster import Listed
from app.services.settings.person import Person
from data.games import DAILY, Game
from data.summaries import read_history
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from plumbing.errors import InputError
from plumbing.words import count
from snake_engine.boards import rules_of_game
from snake_engine.mazes.layout import random_code
from snake_engine.rules import Rules

SPEED = "Normal"


@dataclass(frozen=True)
class Challenge:
    noun: str
    rules: Rules
    series: int
    """It decides the seeds."""
    scores_key: str
    """The field of `Person` that holds each date's best."""

    @property
    def title(self) -> str:
        return f"Today's {self.noun}"

    def deal(self, day: date) -> tuple[Rules, int]:
        """The rules and the seed."""
        seed = int(game_seeds(Purpose.DAILY, self.series, 1, first=day.toordinal())[0])
        return rules_of_game(self.rules, seed), seed

    def best(self, person: Person, day: date) -> int | None:
        scores: dict[str, int] = getattr(person, self.scores_key)
        return scores.get(str(day))

    def streak(self, person: Person, today: date) -> int:
        """Days in a row. It stands until today's has been missed."""
        last = today if self.best(person, today) is not None else today - timedelta(1)
        return next(
            days for days in counting() if self.best(person, last - timedelta(days)) is None
        )

    def results_on(self, day: date, rivals: Iterable[Listed]) -> dict[Listed, int]:
        """It plays games, so it is for a thread."""
        results, (rules, seed) = {}, self.deal(day)
        for rival in rivals:
            with suppress(InputError, OSError):
                scores = play(find_player(rival.key), rules, np.array([seed], np.uint64))
                results[rival] = round(scores.mean_score)
        return results

    def best_run(self, player_id: str, day: date) -> Game | None:
        """Of those that were recorded. A change of time zone can move a game to the day beside."""
        rules, seed = self.deal(day)
        runs = [
            game
            for game in read_history(player_id).games
            if (game.identity.play_mode, game.rules) == (DAILY, rules)
            and game.local_time
            and abs((game.local_time.date() - day).days) <= 1
        ]
        for run in sorted(runs, key=lambda game: -game.score):
            with suppress(InputError, OSError):
                game = run.load()
                again = Game.from_actions(game.identity, rules, seed, game.steps["action"])
                if np.array_equal(again.steps, game.steps):
                    return game
        return None

    def standing(self, person: Person, today: date) -> str:
        """A few words for a menu."""
        best, streak = self.best(person, today), self.streak(person, today)
        state = f"new {self.noun} today" if best is None else f"daily best {best}"
        days_before_today = streak if best is None else streak - 1
        return f"{state} · streak {streak}" if days_before_today else state

    def result_line(self, person: Person, day: date, beaten: Sequence[str], rivals: int) -> str:
        """To paste into a chat. It holds no nickname."""
        game = "Copyhead maze" if self.rules.maze else "Copyhead"
        line = f"{game}, {day}: {count(self.best(person, day) or 0, 'apple')}"
        line += f", ahead of {len(beaten)} of {rivals} AIs (up to {beaten[-1]})" if beaten else ""
        return f"{line}. Streak: {count(self.streak(person, day), 'day')}."


TODAYS_BOARD = Challenge("board", Rules(), 0, "daily_scores")
TODAYS_MAZE = Challenge("maze", Rules(maze=random_code()), 1, "daily_maze_scores")
