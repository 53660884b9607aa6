"""Lists the person's recorded games."""

from contextlib import suppress
from datetime import datetime
from functools import partial

import pygame

from app.context import Context
from app.drawing.match_view import ending_title
from app.screens.dialogs import Choice, confirm_deleting
from app.screens.loading import Loading
from app.screens.replay import Replay
from app.screens.screen import ListScreen, Screen
from app.screens.unread import Unread
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from data import recorder
from data.formats.step_table import write_table
from data.games import Game
from plumbing.errors import InputError, describe
from plumbing.files import write_new
from plumbing.home import export_paths
from plumbing.words import count

PAGE = 40


class Replays(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    enter_text = "Replay"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        reading = context.own_games()
        self.games, self._problems = reading.games, reading.brief_problems
        self._page, self._best_first = 0, False

    def heading(self) -> tuple[str, str]:
        name = self.context.preferences.person.name
        unread = f" {len(self._problems):,} could not be read." * bool(self._problems)
        if not (self.games or unread):
            return "Replays", f"{name} has no recorded games yet. Play one, and it will be here."
        pages = f" Page {self._page + 1} of {self._pages}." * (self._pages > 1)
        return "Replays", f"{name} has {count(len(self.games), 'game')}.{unread}{pages}"

    @property
    def _pages(self) -> int:
        return -(-len(self.games) // PAGE)

    @property
    def _shown(self) -> list[Game]:
        games = sorted(self.games, key=lambda game: -game.score) if self._best_first else self.games
        return games[self._page * PAGE :][:PAGE]

    def items(self) -> list[Item]:
        return [
            Item(f"Score {game.score}", partial(self._replay, game), _outline(game), _when(game))
            for game in self._shown
        ]

    def buttons(self) -> list[Button]:
        def show_unread() -> None:
            self.open(Unread(self.context, self._problems))

        unread = Button("I", "Not read", (pygame.K_i,), show_unread)
        *others, back = super().buttons() if self.games else [self.back_button()]
        return [*others, *[unread] * bool(self._problems), back]

    def more_buttons(self) -> list[Button]:
        order = "Order: best" if self._best_first else "Order: newest"
        return [
            Button("Tab", order, (pygame.K_TAB,), self._reorder),
            *[Button("N", "Next page", (pygame.K_n,), self._next_page)] * (self._pages > 1),
            Button("E", "Export my games", (pygame.K_e,), self._export),
            Button("Del", "Delete", (pygame.K_DELETE, pygame.K_BACKSPACE), self._ask_to_delete),
        ]

    def _replay(self, game: Game) -> None:
        self.open(Loading(self.context, partial(Replay, self.context, game)))

    def _reorder(self) -> None:
        self._page, self._best_first = 0, not self._best_first

    def _next_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _export(self) -> None:
        def export(games: list[Game]) -> Screen:
            names = export_paths(self.context.preferences.person.name, "games.csv")
            detail = f"Hand in this file:\n{write_new(names, partial(write_table, games=games))}"
            if self._problems:
                detail += f"\nIt lacks {len(self._problems):,} that could not be read."
            return Choice(self.context, f"Exported {count(len(games), 'game')}", detail)

        self.open(Loading(self.context, partial(export, [*self.games]), "Nothing was exported"))

    def _ask_to_delete(self) -> None:
        game = self._shown[min(self.form.index, len(self._shown) - 1)]
        what = f"the game of {_when(game)}, score {game.score}"
        self.open(confirm_deleting(self.context, what, partial(self._delete, game)))

    def _delete(self, game: Game) -> None:
        try:
            recorder.delete(game, self.context.preferences.person.player_id)
        except (InputError, OSError) as error:
            self.context.notify(describe(error))
        else:
            self.games.remove(game)
            self._page = max(0, min(self._page, self._pages - 1))


def _outline(game: Game) -> str:
    ending = ending_title(game.steps["result"][-1])
    return f"{game.rules.size} · {count(len(game), 'move')} · {ending}"


def _when(game: Game) -> str:
    with suppress(ValueError, OverflowError):
        return f"{datetime.fromisoformat(game.identity.played_at).astimezone():%d %b %Y, %H:%M}"
    return game.identity.played_at
