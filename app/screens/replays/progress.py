"""How the person is getting on, on the chosen board."""

from collections.abc import Sequence
from functools import cache, partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.progress_view import draw_crashes, draw_scores
from app.drawing.text import draw_panel, write, write_wrapped
from app.screens.boards.picker import board_button
from app.screens.common.dialogs import offer_to_play
from app.screens.common.screen import ListScreen, draw_heading
from app.screens.replays.replay import day_of, start_replay, way_played
from app.services.progress import Progress
from app.services.settings.options import BOARD, SPEED
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from data.mazes import title_of
from data.summaries import Summary, read_history


class MyProgress(ListScreen):
    """Unless it is given the person's games, it reads them, and so is built in a thread."""

    def __init__(self, context: Context, games: Sequence[Summary] | None = None) -> None:
        super().__init__(context)
        if games is None:
            games = read_history(context.people.present.player_id).games
        self.form, self._on_board = Form(pitch=49), cache(partial(Progress, games))

    @property
    def progress(self) -> Progress:
        return self._on_board(self.context.options[BOARD])

    def heading(self) -> tuple[str, str]:
        person, board = self.context.people.present, self.context.options[BOARD]
        bests = [f"{speed} {person.best(board, speed) or 'none'}" for speed in SPEED.values]
        if board in person.best_scores:
            bests.append(f"earlier, at an unknown speed, {person.best_scores[board]}")
        return f"{person.name} on {title_of(board)}", f"Best scores: {'  ·  '.join(bests)}"

    def items(self) -> list[Item]:
        return [
            Item(
                str(game.score),
                self.opener(start_replay, self.context, game),
                note=" · ".join([*way_played(game), day_of(game)[:6]]),
                group="Top ten",
            )
            for game in self.progress.top_ten
        ] or [offer_to_play(self.context)]

    def more_buttons(self) -> list[Button]:
        return [board_button(self)]

    def draw(self, surface: pygame.Surface) -> None:
        self.enter_text = "Replay" if self.progress.top_ten else "Play"
        draw_heading(surface, theme.column(surface, top=130, width=1020), *self.heading())
        self._draw_charts(surface, theme.column(surface, top=130, width=650, left=40))
        self.form.draw(surface, theme.column(surface, top=130, width=350, left=710), self.items())

    def _draw_charts(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale, progress = theme.scale_of(surface), self.progress
        clonings = self.context.people.present.clonings
        chart = pygame.Rect(area.topleft, (area.width, area.height - 256 * scale))
        on_board = [each for each in clonings if each.board == progress.rules.board]
        draw_scores(surface, chart, progress, on_board)
        below = pygame.Rect(area.left, chart.bottom + 12 * scale, area.width, 238 * scale)
        inner = draw_panel(surface, below)
        board = draw_crashes(surface, pygame.Rect(inner.topleft, (inner.h, inner.h)), progress)
        left = board.right + 22 * scale
        y = write(surface, "Where you crash", 18, topleft=(left, inner.top)).bottom
        for sentence in progress.observations:
            at = left, y + 8 * scale
            y = write_wrapped(surface, sentence, 16, theme.MUTED, inner.right - left, at).bottom
