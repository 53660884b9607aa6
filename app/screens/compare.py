"""Plays the ticked players through the arena in the background, and charts their scores."""

from functools import partial
from typing import Any

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, draw_chart
from app.screens.screen import ListScreen, draw_heading
from app.services import tasks
from app.services.jobs import Job
from app.services.roster import Listed
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from data.games import finished
from models.arena import Scorecard
from models.catalog import SHIPPED

MOST_TICKED = 8


class Compare(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    enter_text = "Tick"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        roster = context.roster
        roster.refresh()
        self.ticked = [*SHIPPED, "greedy", *(clone.key for clone in roster.own_clones[:2])]
        self.results: dict[tuple[str, str], Any] = {}
        """By board and player: the share played so far, then a scorecard's JSON or a problem."""
        games = finished(context.own_games().games)
        self._records = {}
        for size in {game.rules.size for game in games}:
            alike = [game for game in games if game.rules.size == size]
            self._records[size] = Scorecard.of_games("", alike).as_json()
        self._job: Job | None = None
        self._running = "", ""

    def heading(self) -> tuple[str, str]:
        games = f"{tasks.COMPARISON_GAMES} games each on {self.context.rules.size}"
        key = "Dots are games; the line is the mean's 95% interval."
        return "Compare", f"{games}, with the same food. {key}"

    def items(self) -> list[Item]:
        return [
            Item(each.title, partial(self._toggle, each), ticked=each.key in self.ticked)
            for each in self.context.roster.everyone
        ]

    def more_buttons(self) -> list[Button]:
        return [self.board_button()]

    def _toggle(self, player: Listed) -> None:
        if player.key in self.ticked:
            self.ticked.remove(player.key)
        elif len(self.ticked) < MOST_TICKED:
            self.ticked.append(player.key)
        else:
            self.context.notify(f"The chart has room for {MOST_TICKED} players. Untick one first.")

    def close(self) -> None:
        self._stop()
        super().close()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def update(self, seconds: float) -> None:
        board = self.context.rules.size
        if self._job:
            for key, news in self._job.news():
                self._running = self._running[0], key
                self.results[self._running] = news
            if self._job.problem:
                self.results[self._running] = self._job.problem
            if self._job.done or self._running[0] != board or self._running[1] not in self.ticked:
                self._stop()
        waiting = [
            key for key in self.ticked if isinstance(self.results.get((board, key), 0.0), float)
        ]
        if waiting and not self._job:
            self._job = Job(tasks.compare_players, waiting, board)
            self._running = (board, waiting[0])
        self.animated = bool(waiting)

    def bars(self) -> list[Bar]:
        board, person = self.context.rules.size, self.context.preferences.person
        titles = {each.key: each.title for each in self.context.roster.everyone}
        shown = [key for key in self.ticked if key in titles]
        bars = [Bar(titles[key], self.results.get((board, key))) for key in shown]
        own = self._records.get(board, f"No finished games on {board} yet")
        return [*bars, Bar(person.name, own, own=True)]

    def draw(self, surface: pygame.Surface) -> None:
        draw_heading(surface, theme.column(surface, top=130, width=1020), *self.heading())
        self.form.draw(surface, theme.column(surface, top=130, width=290, left=40), self.items())
        draw_chart(surface, theme.column(surface, top=130, width=700, left=360), self.bars())
