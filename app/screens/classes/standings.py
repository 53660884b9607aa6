"""The clones' standings, large enough for the back of a room."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.text import draw_panel, write
from app.screens.dialogs import Choice
from app.screens.loading import Loading
from app.screens.screen import Screen, draw_heading
from app.services import classwork
from app.widgets.buttons import Button
from data.classes import Classroom
from plumbing.files import unused_path, write_new
from plumbing.home import export_paths, exports_folder
from plumbing.words import slug
from training.tournament.wording import spell_own, spell_score

_ROWS = 17  # In each of a page's two columns.


class Standings(Screen):
    animated = False

    def __init__(self, context: Context, classroom: Classroom, results: classwork.Results) -> None:
        super().__init__(context)
        self._class, self.results, self._page = classroom, results, 0
        self._pages = -(-len(results.standings) // (2 * _ROWS))

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _save_table(self) -> Screen:
        write = partial(classwork.write_standings, results=self.results)
        path = write_new(export_paths(self._class.name, "standings.csv"), write)
        return Choice(self.context, "Saved the table", str(path))

    def _save_clones(self) -> Screen:
        folder = unused_path(exports_folder() / slug(f"copyhead {self._class.name} clones"))
        folder.parent.mkdir(parents=True, exist_ok=True)
        (self._class.home / self.results.clones[0]["model"]).parent.copy(folder)
        how = "A pupil drops theirs on their window, to race it."
        return Choice(self.context, "Saved the clones", f"{folder}\n{how}")

    def buttons(self) -> list[Button]:
        saving = partial(self.opener, Loading, self.context)
        size = theme.WINDOW_SIZE[0], theme.WINDOW_SIZE[1] * self._pages
        return [
            *[Button("N", "Next page", (pygame.K_n,), self._turn_page)] * (self._pages > 1),
            self.picture_button(f"{self._class.name} standings", self._draw_every_page, size),
            Button("C", "Save as CSV", (pygame.K_c,), saving(self._save_table)),
            Button("H", "Save the clones to hand back", (pygame.K_h,), saving(self._save_clones)),
            self.back_button(),
        ]

    def _draw_every_page(self, surface: pygame.Surface) -> None:
        for page in range(self._pages):
            place = pygame.Rect((0, page * theme.WINDOW_SIZE[1]), theme.WINDOW_SIZE)
            self._draw_page(surface.subsurface(place), page)

    def draw(self, surface: pygame.Surface) -> None:
        self._draw_page(surface, self._page)

    def _draw_page(self, surface: pygame.Surface, page: int) -> None:
        whole, everyone = theme.column(surface, top=104, width=1060), self.results.standings
        detail = (
            f"The mean of {classwork.GAMES} games each on {self.results.board}, with the same food."
        )
        detail += " Gaps within the ± may be luck."
        detail += " * From few or poor games." * any(each["few_games"] for each in everyone)
        draw_heading(surface, whole.move(0, 6), f"{self._class.name}: the clones", detail)
        rows = list(enumerate(everyone, start=1))[2 * _ROWS * page :][: 2 * _ROWS]
        half = -(-len(rows) // 2) if len(rows) > 10 else len(rows)
        parts = [part for part in (rows[:half], rows[half:]) if part]
        for side, part in enumerate(parts):
            width = whole.width / len(parts)
            area = pygame.Rect(whole.left + side * width, whole.top, width - 8, whole.height - 4)
            _draw_rows(surface, draw_panel(surface, area), part, max(8, half))


def _draw_rows(
    surface: pygame.Surface, area: pygame.Rect, rows: Sequence[tuple[int, Any]], room: int
) -> None:
    scale, pitch = theme.scale_of(surface), area.height / (room + 0.7)
    size = min(area.width / 21, 0.72 * pitch, 34 * scale) / scale
    clone_x, name_x = area.right - 3.6 * size * scale, area.left + 1.9 * size * scale
    write(surface, "clone", 15, theme.ACCENT, topright=(clone_x, area.top))
    write(surface, "pupil", 15, theme.FOOD, topright=area.topright)
    for row, (place, each) in enumerate(rows):
        y, ink = area.top + (row + 1.2) * pitch, theme.MUTED if each["guest"] else theme.TEXT
        write(surface, str(place), size, theme.MUTED, midright=(name_x - 0.5 * size * scale, y))
        score = write(surface, spell_score(each), size, theme.ACCENT, midright=(clone_x, y))
        name = "* " * each["few_games"] + each["name"]
        write(surface, name, size, ink, score.left - name_x - 8, midleft=(name_x, y))
        own = theme.MUTED if each["guest"] else theme.FOOD
        write(surface, spell_own(each), size, own, midright=(area.right, y))
