"""Keeps the games that people play."""

import re

from data.games import Game
from data.home import games_folder
from data.table import write_table


class Recorder:
    """Saves each game to a file of its own, so that two windows never write to the same one."""

    def __init__(self) -> None:
        self.unsaved: list[Game] = []
        self.problem = ""
        """Why `unsaved` could not be written."""

    def record(self, game: Game) -> None:
        self.unsaved.append(game)
        self.retry()

    def retry(self) -> None:
        """Save what is waiting. What the disk refuses stays in memory for the next try."""
        try:
            while self.unsaved:
                identity = self.unsaved[0].identity
                started = re.sub(r"\D", "", identity.played_at)[:14]
                write_table(games_folder() / f"{started}-{identity.game_id}.csv", self.unsaved[:1])
                del self.unsaved[0]
        except OSError as error:
            self.problem = error.strerror or str(error)
