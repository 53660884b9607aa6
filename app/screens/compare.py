"""Plays the ticked players through the arena in the background, and charts their scores."""

from functools import partial
from typing import Any

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, chart_height, draw_chart
from app.drawing.text import write
from app.screens.dialogs import Choice
from app.screens.loading import Loading
from app.screens.screen import ListScreen, Screen, draw_heading
from app.services import comparisons, tasks
from app.services.jobs import Job
from app.services.roster import Listed
from app.widgets.buttons import Button
from app.widgets.list_view import ROW_PITCH, Item
from app.widgets.scrolling import Scroller
from data.games import finished
from models.arena import Scorecard
from models.catalog import SHIPPED
from plumbing.files import write_new
from plumbing.home import export_paths

MOST_TICKED = 30
_KEY = (
    "A dot is a game, and the line is the mean's 95% interval. A win is a full board: those who "
    "nearly always win are ranked by their moves to win."
)


class Compare(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    enter_text = "Tick"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        roster = context.roster
        roster.refresh()
        self._stamps = {each.key: comparisons.stamp_of(each.key) for each in roster.everyone}
        self._players, usual = roster.everyone, [*SHIPPED, "greedy"]
        # A model that is new since the last visit is ticked: comparing it is the likely reason.
        unticked = context.preferences.names_in("unticked")
        ticked = context.preferences.names_in("ticked")
        wanted = [*ticked, *usual, *(each.key for each in roster.models if each.path)]
        kept = (key for key in wanted if key in self._stamps and key not in unticked)
        self.ticked = [*dict.fromkeys(kept)][:MOST_TICKED]
        self.results: dict[tuple[str, str], Any] = comparisons.load_results(self._stamps.values())
        """By board and stamp: the share played so far, then a scorecard's JSON or a problem."""
        games = finished(context.own_games().games)
        self._records = {}
        for size in {game.rules.size for game in games}:
            alike = [game for game in games if game.rules.size == size]
            self._records[size] = Scorecard.of_games("", alike).as_json()
        self._job: Job | None = None
        self._running, self._view = ("", ""), Scroller()

    def heading(self) -> tuple[str, str]:
        games = f"{tasks.COMPARISON_GAMES} games each on {self.context.rules.size}"
        return "Compare", f"{games}, with the same food."

    def items(self) -> list[Item]:
        return [
            Item(each.title, partial(self._toggle, each), ticked=each.key in self.ticked)
            for each in self._players
        ]

    def more_buttons(self) -> list[Button]:
        save_table = self.opener(Loading, self.context, self._save_table, "Nothing was saved")
        size = theme.WINDOW_SIZE[0], max(720, 140 + chart_height(len(self.ticked) + 1))
        return [
            self.board_button(),
            self.picture_button("comparison", self._draw_picture, size),
            Button("C", "Save as CSV", (pygame.K_c,), save_table),
        ]

    def _save_table(self) -> Screen:
        cards = [(bar.name, bar.result) for bar in self.bars() if isinstance(bar.result, dict)]
        write = partial(comparisons.write_results, board=self.context.rules.size, cards=cards)
        path = write_new(export_paths("comparison", f"{self.context.rules.size}.csv"), write)
        return Choice(self.context, "Saved the table", str(path))

    def _toggle(self, player: Listed) -> None:
        preferences, key = self.context.preferences, player.key
        if key in self.ticked:
            self.ticked.remove(key)
        elif len(self.ticked) < MOST_TICKED:
            self.ticked.append(key)
        else:
            self.context.notify(f"The chart has room for {MOST_TICKED} players. Untick one first.")
        preferences.set("ticked", [*self.ticked])
        preferences.set("unticked", [key for key in self._stamps if key not in self.ticked])

    def close(self) -> None:
        self._stop()
        super().close()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
            comparisons.save_results(self.results)
        self._job = None

    def _result(self, key: str) -> Any:
        return self.results.get((self.context.rules.size, self._stamps[key]))

    def handle(self, event: pygame.Event) -> None:
        pitch = round(ROW_PITCH * self._view.area.width / 690)
        over_chart = self._view.area.collidepoint(self.context.pointer)
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._view.scroll_to(
                self._view.offset + 3 * pitch * (event.key == pygame.K_RIGHT or -1)
            )
        elif (event.type == pygame.MOUSEWHEEL and not over_chart) or not self._view.handle(
            event, pitch
        ):
            super().handle(event)

    def update(self, seconds: float) -> None:
        board = self.context.rules.size
        if self._job:
            playing_on, key = self._running
            for key, news in self._job.news():
                self.results[playing_on, self._stamps[key]] = news
            if self._job.problem:
                self.results[playing_on, self._stamps[key]] = self._job.problem
            self._running = playing_on, key
            if self._job.done or playing_on != board or key not in self.ticked:
                self._stop()
        waiting = [key for key in self.ticked if isinstance(self._result(key), float | None)]
        if waiting and not self._job:
            self._job, self._running = (
                Job(tasks.compare_players, waiting, board),
                (board, waiting[0]),
            )
        self.animated = bool(waiting)

    def bars(self) -> list[Bar]:
        """The best first."""
        board, person = self.context.rules.size, self.context.preferences.person
        shown = [each for each in self._players if each.key in self.ticked]
        bars = [
            Bar(each.title, self._result(each.key), fitted=each.score_was_fitted) for each in shown
        ]
        own = self._records.get(board, f"No finished games on {board} yet")
        bars.append(Bar(person.name, own, own=True))
        return sorted(bars, key=lambda bar: comparisons.rank(bar.result))

    def _draw_picture(self, surface: pygame.Surface) -> None:
        area = pygame.Rect(40, 104, surface.width - 80, surface.height - 140)
        draw_heading(surface, area, *self.heading())
        draw_chart(surface, area, self.bars())
        write(surface, _KEY, 14, theme.MUTED, area.width, topleft=area.bottomleft)

    def draw(self, surface: pygame.Surface) -> None:
        whole, scale = theme.column(surface, top=130, width=1020), theme.scale_of(surface)
        draw_heading(surface, whole.move(0, -20 * scale), *self.heading())
        write(surface, _KEY, 14, theme.MUTED, whole.w, midleft=(whole.left, whole.top - 20 * scale))
        self.form.draw(surface, theme.column(surface, top=130, width=290, left=40), self.items())
        area, bars = theme.column(surface, top=130, width=690, left=360), self.bars()
        chart = pygame.Rect(area.topleft, (area.w, max(area.h, chart_height(len(bars)) * scale)))
        self._view.draw(surface, area, chart.height)
        surface.set_clip(area)
        draw_chart(surface, chart.move(0, -self._view.offset), bars)
        surface.set_clip(None)
