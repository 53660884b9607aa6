"""Lists the person's recorded games."""

from functools import partial

import pygame

from app.context import Context
from app.drawing.match_view import ending_title
from app.screens.dialogs import Choice, confirm_deleting
from app.screens.loading import Loading
from app.screens.progress import MyProgress
from app.screens.replay import day_of, start_replay, way_played
from app.screens.screen import ListScreen, Screen
from app.screens.unread import Unread
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from data import recorder
from data.formats.step_table import write_table
from data.games import RACE
from data.summaries import Summary, read_history
from plumbing.errors import InputError, describe
from plumbing.files import write_new
from plumbing.home import export_paths
from plumbing.words import count

PAGE = 40


class Replays(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        history = read_history(context.preferences.person.player_id)
        self.games, self._problems = history.games, history.problems
        context.tell_of_unread(self._problems)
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
    def _shown(self) -> list[Summary]:
        games = sorted(self.games, key=lambda game: -game.score) if self._best_first else self.games
        return games[self._page * PAGE :][:PAGE]

    def items(self) -> list[Item]:
        context = self.context
        show = self.opener(MyProgress, context, self.games)
        progress = Item("My progress", show, "Best scores, a chart, and where you crash", lit=True)
        games = (
            Item(
                f"Score {game.score}",
                self.opener(start_replay, context, game),
                _outline(game),
                _when(game),
            )
            for game in self._shown
        )
        return [*[context.offer_to_play()] * (not self.games), progress, *games]

    def buttons(self) -> list[Button]:
        def show_unread() -> None:
            self.open(Unread(self.context, self._problems))

        unread = Button("I", "Not read", (pygame.K_i,), show_unread)
        *others, back = super().buttons()
        return [*others, *[unread] * bool(self._problems), back]

    def more_buttons(self) -> list[Button]:
        if not self.games:
            return []
        delete = Button("Del", "Delete", (pygame.K_DELETE, pygame.K_BACKSPACE), self._ask_to_delete)
        order = "Order: best" if self._best_first else "Order: newest"
        return [
            Button("Tab", order, (pygame.K_TAB,), self._reorder),
            *[Button("N", "Next page", (pygame.K_n,), self._next_page)] * (self._pages > 1),
            Button("E", "Export my games", (pygame.K_e,), self._export),
            *[delete] * (self.form.index > 0),
        ]

    def _reorder(self) -> None:
        self._page, self._best_first = 0, not self._best_first

    def _next_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _export(self) -> None:
        def export() -> Screen:
            reading = self.context.own_games()
            names = export_paths(self.context.preferences.person.name, "games.csv")
            path = write_new(names, partial(write_table, games=reading.games))
            detail = f"Hand in this file:\n{path}"
            if reading.problems:
                detail += f"\nIt lacks {len(reading.problems):,} that could not be read."
            return Choice(self.context, f"Exported {count(len(reading.games), 'game')}", detail)

        self.open(Loading(self.context, export, "Nothing was exported"))

    def _ask_to_delete(self) -> None:
        game = self._shown[min(self.form.index, len(self._shown)) - 1]
        what = f"the game of {_when(game)}, score {game.score}"
        self.open(confirm_deleting(self.context, what, partial(self._delete, game)))

    def _delete(self, game: Summary) -> None:
        try:
            recorder.delete(game.identity, self.context.preferences.person.player_id)
        except (InputError, OSError) as error:
            self.context.notify(describe(error))
        else:
            self.games.remove(game)
            self._page = max(0, min(self._page, self._pages - 1))


def _outline(game: Summary) -> str:
    timed_out = game.identity.play_mode == RACE and not game.is_finished
    ending = "Still alive" if timed_out else ending_title(game.result)
    return " · ".join([*way_played(game), game.rules.size, count(game.moves, "move"), ending])


def _when(game: Summary) -> str:
    return day_of(game) + (f", {game.local_time:%H:%M}" if game.local_time else "")
