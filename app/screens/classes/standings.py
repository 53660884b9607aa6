"""The clones' standings, large enough for the back of a room."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.podium import draw_podium
from app.drawing.text import draw_panel, split_off_bottom, write
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, draw_heading
from app.services.classes.tournament import Tournament, export_clones, export_standings
from app.widgets.buttons import Button
from data.classes.classroom import Classroom
from data.mazes import title_of
from training.tournament.standings import Standing, WithoutClone, spell_moves, spell_own_score

_ROWS = 17  # In each of a page's two columns.

type Row = tuple[int | None, Standing | WithoutClone]  # With its place.


def nobody_has_a_clone(context: Context) -> Screen:
    return Choice(context, "Nobody has a clone yet", "The pupils must play some more first.")


class Standings(Screen):
    animated = False

    def __init__(self, context: Context, classroom: Classroom, tournament: Tournament) -> None:
        super().__init__(context)
        self._class, self._tournament, self._page = classroom, tournament, 0
        self.results, self._rows = tournament.results, tournament.places
        self._pages = 1 + ceil(len(self._rows) / (2 * _ROWS))

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _save_table(self) -> Screen:
        path = export_standings(self._tournament, self._class)
        return Choice(self.context, "Saved the table", str(path))

    def _save_clones(self) -> Screen:
        if not self._tournament.clones:
            return nobody_has_a_clone(self.context)
        folder = export_clones(self._tournament, self._class)
        how = "A pupil drops theirs on their window, to race it."
        return Choice(self.context, "Saved the clones", f"{folder}\n{how}")

    def buttons(self) -> list[Button]:
        saving = partial(self.opener, Loading, self.context)
        size = theme.WINDOW_SIZE[0], theme.WINDOW_SIZE[1] * self._pages
        buttons = [
            self.picture_button(f"{self._class.name} standings", self._draw_every_page, size),
            Button("C", "Save as CSV", (pygame.K_c,), saving(self._save_table)),
            Button("H", "Save the clones", (pygame.K_h,), saving(self._save_clones)),
            self.back_button(),
        ]
        onward = "Next page" if self._page else "Everyone"
        return [Button("N", onward, (pygame.K_n,), self._turn_page), *buttons]

    def _draw_every_page(self, surface: pygame.Surface) -> None:
        for page in range(self._pages):
            place = pygame.Rect((0, page * theme.WINDOW_SIZE[1]), theme.WINDOW_SIZE)
            self._draw_page(surface.subsurface(place), page)

    def draw(self, surface: pygame.Surface) -> None:
        self._draw_page(surface, self._page)

    def _draw_page(self, surface: pygame.Surface, page: int) -> None:
        whole, board = theme.column(surface, top=104, width=1060), self.results.board
        games = self.results.standings[0].games
        detail = f"The mean of {games} games on {title_of(board)}, and the moves learned from."
        detail += " Gaps within the ± may be luck."
        if any(each.few_games for each in self.results.clones) and page:
            detail += " * From few or poor games."
        draw_heading(surface, whole.move(0, 6), f"{self._class.name}: the clones", detail)
        if note := self.results.other_boards:
            note += f" A pupil's own score is on {title_of(board)}."
            below = write(surface, note, 15, theme.MUTED, whole.width, bottomleft=whole.bottomleft)
            whole.height -= below.height
        if not page:
            above, below = split_off_bottom(surface, whole, 96)
            draw_podium(surface, above, self._rows[:3])
            _draw_guests(surface, below, self._tournament.guests)
            return
        rows = self._rows[2 * _ROWS * (page - 1) :][: 2 * _ROWS]
        half = ceil(len(rows) / 2) if len(rows) > 10 else len(rows)
        parts = [part for part in (rows[:half], rows[half:]) if part]
        for side, part in enumerate(parts):
            width = whole.width / len(parts)
            area = pygame.Rect(whole.left + side * width, whole.top, width - 8, whole.height - 4)
            _draw_rows(surface, draw_panel(surface, area), part, max(8, half))


def _draw_guests(surface: pygame.Surface, area: pygame.Rect, guests: Sequence[Standing]) -> None:
    inner = draw_panel(surface, area, "Guests, who take no place")
    width = inner.width / len(guests)
    for at, guest in enumerate(guests):
        text, left = f"{guest.name}: {guest.score_with_interval}", inner.left + at * width
        write(surface, text, 20, theme.MUTED, width, midleft=(left, inner.centery))


def _draw_rows(surface: pygame.Surface, area: pygame.Rect, rows: Sequence[Row], room: int) -> None:
    scale, pitch = theme.scale_of(surface), area.height / (room + 0.7)
    em = min(area.width / 24, 0.72 * pitch, 34 * scale)
    size, name_x = em / scale, area.left + 1.9 * em
    moves_x, clone_x = area.right - 3.3 * em, area.right - 7.3 * em
    write(surface, "clone", 15, theme.ACCENT, topright=(clone_x, area.top))
    write(surface, "moves", 15, theme.MUTED, topright=(moves_x, area.top))
    write(surface, "pupil", 15, theme.FOOD, topright=area.topright)
    for row, (place, each) in enumerate(rows):
        y, name = area.top + (row + 1.2) * pitch, each.name
        if isinstance(each, WithoutClone):
            why = "no clone yet: too few moves"
            taken = write(surface, why, 0.75 * size, theme.MUTED, midright=(moves_x, y))
        else:
            write(surface, str(place), size, theme.MUTED, midright=(name_x - 0.5 * em, y))
            write(surface, spell_moves(each), size, theme.MUTED, midright=(moves_x, y))
            score = each.score_with_interval
            taken = write(surface, score, size, theme.ACCENT, midright=(clone_x, y))
            if each.few_games:
                name = f"* {name}"
        write(surface, name, size, theme.TEXT, taken.left - name_x - 8, midleft=(name_x, y))
        write(surface, spell_own_score(each), size, theme.FOOD, midright=(area.right, y))
