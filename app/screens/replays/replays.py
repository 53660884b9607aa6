"""Lists the person's recorded games."""

from functools import partial
from heapq import merge
from math import ceil
from operator import attrgetter

import pygame

from app.context import Context
from app.drawing.match_view import ending_title
from app.screens.common.dialogs import Choice, confirm_deleting, offer_to_play
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.screens.common.unread import Unread
from app.screens.replays.progress import MyProgress
from app.screens.replays.replay import day_of, start_replay, way_played
from app.services.exports import export_games
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from data import recorder
from data.games import RACE, RESCUE, games_and_rescues
from data.mazes import title_of
from data.reading import read_own_games
from data.summaries import Summary, read_history
from plumbing.errors import InputError, describe
from plumbing.words import count

PAGE = 40


class Replays(ListScreen):
    """It reads the person's games, so it is built in a thread."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        history = read_history(context.people.present.player_id)
        self.games, self.rescues, self._problems = history.games, history.rescues, history.problems
        context.notices.show_unread(self._problems)
        self._page, self._best_first = 0, False

    def heading(self) -> tuple[str, str]:
        name = self.context.people.present.name
        if not (self._records or self._problems):
            return "Replays", f"{name} has no recorded games yet. Play one, and it will be here."
        sentences = [f"{name} has {games_and_rescues(len(self.games), len(self.rescues))}."]
        if self._problems:
            sentences.append(f"{len(self._problems):,} could not be read.")
        if self._pages > 1:
            sentences.append(f"Page {self._page + 1} of {self._pages}.")
        return "Replays", " ".join(sentences)

    @property
    def _pages(self) -> int:
        return ceil(len(self._records) / PAGE)

    @property
    def _records(self) -> list[Summary]:
        if self._best_first:  # A rescue's score is mostly a clone's.
            return sorted(self.games, key=lambda game: -game.score) + self.rescues
        return [
            *merge(self.games, self.rescues, key=attrgetter("identity.played_at"), reverse=True)
        ]

    @property
    def _shown(self) -> list[Summary]:
        return self._records[self._page * PAGE :][:PAGE]

    def items(self) -> list[Item]:
        context = self.context
        show = self.opener(MyProgress, context, self.games)
        progress = Item("My progress", show, "Best scores, a chart, and where you crash", lit=True)
        games = (
            Item(
                "Rescue" if game.is_rescue else f"Score {game.score}",
                self.opener(start_replay, context, game),
                _outline(game),
                _when(game),
            )
            for game in self._shown
        )
        return [progress, *games] if self._records else [offer_to_play(context), progress]

    def more_buttons(self) -> list[Button]:
        buttons = []
        if self._records:
            order = "Order: best" if self._best_first else "Order: newest"
            buttons.append(Button("Tab", order, (pygame.K_TAB,), self._reorder))
            if self._pages > 1:
                buttons.append(Button("N", "Next page", (pygame.K_n,), self._next_page))
            buttons.append(Button("E", "Export my games", (pygame.K_e,), self._export))
            if self.form.index > 0:
                keys = pygame.K_DELETE, pygame.K_BACKSPACE
                buttons.append(Button("Del", "Delete", keys, self._ask_to_delete))
        if self._problems:
            show = self.opener(Unread, self.context, self._problems)
            buttons.append(Button("I", "Not read", (pygame.K_i,), show))
        return buttons

    def _reorder(self) -> None:
        self._page, self._best_first = 0, not self._best_first

    def _next_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _export(self) -> None:
        def export() -> Screen:
            person = self.context.people.present
            reading = read_own_games(person.player_id, person.name)
            path = export_games(reading.records, person.name)
            detail = f"Hand in this file:\n{path}"
            if reading.problems:
                detail += f"\nIt lacks {len(reading.problems):,} that could not be read."
            return Choice(self.context, f"Exported {reading.contents}", detail)

        self.open(Loading(self.context, export, "Nothing was exported"))

    def _ask_to_delete(self) -> None:
        game = self._shown[min(self.form.index, len(self._shown)) - 1]
        what = f"the game of {_when(game)}, score {game.score}"
        if game.is_rescue:
            what = f"the rescue of {_when(game)}"
        self.open(confirm_deleting(self.context, what, partial(self._delete, game)))

    def _delete(self, game: Summary) -> None:
        try:
            recorder.delete(game.identity, self.context.people.present.player_id)
        except (InputError, OSError) as error:
            self.context.notices.show(describe(error))
        else:
            (self.rescues if game.is_rescue else self.games).remove(game)
            self._page = max(0, min(self._page, self._pages - 1))


def _outline(game: Summary) -> str:
    timed_out = game.identity.play_mode in (RACE, RESCUE) and not game.is_finished
    ending = "Still alive" if timed_out else ending_title(game.result)
    return " · ".join(
        [*way_played(game), title_of(game.rules.board), count(game.moves, "move"), ending]
    )


def _when(game: Summary) -> str:
    return day_of(game) + (f", {game.local_time:%H:%M}" if game.local_time else "")
