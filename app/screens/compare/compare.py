"""Charts the ticked players' scores beside the person's."""

from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, chart_height, draw_chart
from app.drawing.text import write
from app.screens.boards.picker import board_button
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.services import comparisons
from app.services.comparisons import Comparison, NoScores
from app.services.roster import Listed
from app.widgets.buttons import Button
from app.widgets.list_view import ROW_PITCH, Item
from app.widgets.scrolling import Scroller
from data.games import finished
from data.mazes import title_of
from data.reading import read_own_games
from models.arena import Scorecard
from models.scores import ScoreSummary
from plumbing.errors import InputError

_KEY = (
    "A dot is a game, and the line is the mean's 95% interval. A win is a full board: those who "
    "nearly always win are ranked by their moves to win."
)


class Compare(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    enter_text = "Tick"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.roster.refresh()
        self.comparison, self._view = Comparison(context.roster, context.options), Scroller()
        person = context.people.present
        reading = read_own_games(person.player_id, person.name)
        context.notices.show_unread(reading.brief_problems)
        games, self._own_scores = finished(reading.games), {}
        for board in {game.rules.board for game in games}:
            alike = [game for game in games if game.rules.board == board]
            self._own_scores[board] = Scorecard.of_games("", alike).summary()

    def heading(self) -> tuple[str, str]:
        board = title_of(self.context.rules.board)
        return "Compare", f"{comparisons.GAMES} games each on {board}, with the same food."

    def items(self) -> list[Item]:
        return [
            Item(each.title, partial(self._toggle, each), ticked=each.key in self.comparison.ticked)
            for each in self.comparison.players
        ]

    def more_buttons(self) -> list[Button]:
        save_table = self.opener(Loading, self.context, self._save_table, "Nothing was saved")
        size = theme.WINDOW_SIZE[0], max(720, 140 + chart_height(len(self.comparison.ticked) + 1))
        return [
            board_button(self),
            self.picture_button("comparison", self._draw_picture, size),
            Button("C", "Save as CSV", (pygame.K_c,), save_table),
        ]

    def _save_table(self) -> Screen:
        scores = [
            (bar.name, bar.result) for bar in self.bars() if isinstance(bar.result, ScoreSummary)
        ]
        path = comparisons.export_table(self.context.rules.board, scores)
        return Choice(self.context, "Saved the table", str(path))

    def _toggle(self, player: Listed) -> None:
        try:
            self.comparison.toggle(player.key)
        except InputError as error:
            self.context.notices.show(str(error))

    def close(self) -> None:
        self.comparison.stop()
        super().close()

    def handle(self, event: pygame.Event) -> None:
        """Left, Right and the wheel over the chart scroll it. The rest is the list's."""
        pitch = round(ROW_PITCH * self._view.area.width / 690)
        over_chart = self._view.area.collidepoint(self.context.pointer)
        wheel_over_list = event.type == pygame.MOUSEWHEEL and not over_chart
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            rows = 3 if event.key == pygame.K_RIGHT else -3
            self._view.scroll_to(self._view.offset + rows * pitch)
        elif wheel_over_list or not self._view.handle(event, pitch):
            super().handle(event)

    def update(self, seconds: float) -> None:
        self.comparison.update(self.context.rules.board)
        self.animated = bool(self.comparison.waiting(self.context.rules.board))

    def bars(self) -> list[Bar]:
        """The best first."""
        board, comparison = self.context.rules.board, self.comparison
        bars = [
            Bar(each.title, comparison.outcome(each.key, board), fitted=each.score_was_fitted)
            for each in comparison.players
            if each.key in comparison.ticked
        ]
        own = self._own_scores.get(board) or NoScores(f"No finished games on {title_of(board)} yet")
        bars.append(Bar(self.context.people.present.name, own, own=True))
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
