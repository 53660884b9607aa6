"""A pupil's view of the league: the task, their place, their clone's progress, and rivals."""

from functools import partial
from pathlib import Path

import pygame

from app.context import Activity, Context
from app.drawing import theme
from app.drawing.board_view import draw_cells
from app.drawing.text import draw_panel, write, write_wrapped
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.screens.race.race import start_race
from app.services.league import members
from app.services.league.bulletin import Bulletin, Entry
from app.services.looks import Look
from app.widgets.list_view import Form, Item
from data.mazes import title_of
from data.people import tag_of
from snake_engine.rules import Rules

_ROUNDS_SHOWN = 4


def show_my_league(context: Context, handed_out: Path | None = None) -> Screen:
    def find() -> Screen:
        person = context.people.present
        if handed_out:
            members.keep_handed_out(handed_out, person)
        if league := members.league_of(person):
            return MyLeague(context, league)
        detail = (
            "Your teacher has published nothing yet. If you get a league as a file, drop it here."
        )
        return Choice(context, "No league yet", detail)

    return Loading(context, find, "The league cannot be opened")


class MyLeague(ListScreen):
    def __init__(self, context: Context, league: Bulletin) -> None:
        super().__init__(context)
        self.league, self._person, self.form = league, context.people.present, Form(pitch=56)
        self.own = league.entries.get(tag_of(self._person.player_id))
        self._rules = Rules.parse(league.task.board)

    def close(self) -> None:
        members.forget_twin(self._person)
        super().close()

    def heading(self) -> tuple[str, str]:
        task = self.league.task
        which = "the final" if task.is_final else f"round {task.round}"
        return f"{self._person.membership.class_name}: {which}", self._standing()

    def _standing(self) -> str:
        if self.own:
            return f"Your clone is in place {self.own.place}. Play and coach to improve it."
        if self._person.membership.in_league:
            return "Your clone is not in this round. Play some games for the next."
        return "You are not in the league. To join it, open the invitation again."

    def _take_board(self) -> None:
        name = f"{self._person.membership.class_name} {self.league.task.round}"
        self.context.take_board(self._rules.board, name)

    def _play(self) -> None:
        self._take_board()
        self.context.go_to(Activity.PLAY)

    def _race(self, tag: str) -> Screen:
        self._take_board()

        def start() -> Screen:
            return start_race(self.context, members.twin_to_race(self.league, tag, self._person))

        return Loading(self.context, start)

    def items(self) -> list[Item]:
        coach = partial(self.context.go_to, Activity.CLONE_ME)
        rivals = [
            Item(
                f"{entry.place}. {entry.nickname}",
                self.opener(self._race, tag),
                lit=entry is self.own,
                look=Look.parse(entry.look, "twin"),
                group="Choose one to race their twin",
                cells=(f"{entry.results[-1].mean_score:.1f}",),
                columns=("clone",),
            )
            for tag, entry in self.league.entries.items()
        ]
        return [Item("Play on this board", self._play), Item("Coach my clone", coach), *rivals]

    def draw(self, surface: pygame.Surface) -> None:
        scale = theme.scale_of(surface)
        draw_heading(surface, theme.column(surface, top=120, width=1020), *self.heading())
        self.form.draw(surface, theme.column(surface, top=120, width=520, left=540), self.items())
        left = theme.column(surface, top=120, width=470, left=40)
        picture = pygame.Rect(left.topleft, (230 * scale, 230 * scale))
        draw_cells(surface, picture, self._rules.walls, wall=2)
        task = f"The task: a clone that scores well on this board.\n\n{title_of(self._rules.board)}"
        beside = picture.right + 20 * scale, picture.top
        write_wrapped(surface, task, 19, theme.TEXT, left.right - beside[0], beside)
        left.top, left.height = round(left.top + 250 * scale), round(left.height - 256 * scale)
        if self.own:
            _draw_progress(surface, draw_panel(surface, left, "Your clone's mean score"), self.own)


def _draw_progress(surface: pygame.Surface, area: pygame.Rect, own: Entry) -> None:
    scale, results = theme.scale_of(surface), own.results[-_ROUNDS_SHOWN:]
    best = max(1, *(each.mean_score for each in results))
    for row, each in enumerate(results):
        top, text = area.top + row * area.height / _ROUNDS_SHOWN, f"{each.mean_score:.1f}"
        title = f"Round {each.round}, on {title_of(each.board)}"
        below = write(surface, title, 14, theme.MUTED, area.width, topleft=(area.left, top)).bottom
        bar = pygame.Rect(area.left, below, 0.68 * area.width * each.mean_score / best, 22 * scale)
        pygame.draw.rect(surface, theme.ACCENT, bar, border_radius=round(4 * scale))
        if row and results[row - 1].board == each.board:  # Scores on two boards do not compare.
            text += f" ({each.mean_score - results[row - 1].mean_score:+.1f})"
        write(surface, text, 17, theme.TEXT, midleft=(bar.right + 8 * scale, bar.centery))
