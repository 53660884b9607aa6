"""The tournament: every clone on a wall of small boards, with the same food."""

import secrets
from functools import partial

import pygame

from app.context import Context
from app.screens.classes.standings import Standings, nobody_has_a_clone
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.common.side_by_side import SideBySide
from app.screens.common.working import Working
from app.services.classes.tournament import Tournament, clone_everyone, load
from app.services.jobs import Job
from app.services.league.looks import looks_of_pupils
from app.services.looks import Look
from app.widgets.buttons import ENTER_KEYS, Button
from data.classes.classroom import Classroom
from models.arena import one_game
from snake_engine.rules import Rules


def hold_tournament(context: Context, classroom: Classroom, board: str) -> Screen:
    """The clones are made again if anything has changed. No standings come first to spoil it."""
    show = partial(show_wall, context, classroom)

    def find() -> Screen:
        if kept := load(classroom, board):
            return show(kept)
        job = Job(clone_everyone, classroom, board)
        return Working(context, "Cloning everyone", "Nobody was cloned", job, show)

    return Loading(context, find)


def show_wall(context: Context, classroom: Classroom, tournament: Tournament) -> Screen:
    if not tournament.clones:
        return nobody_has_a_clone(context)
    return Loading(context, partial(Wall, context, classroom, tournament))


class Wall(SideBySide):
    def __init__(self, context: Context, classroom: Classroom, tournament: Tournament) -> None:
        self._class, self._tournament, seed = classroom, tournament, secrets.randbits(64)
        clones = sorted(tournament.results.clones, key=lambda each: each.name.casefold())
        rules = Rules.parse(tournament.results.board)
        games = [one_game(tournament.player(each), rules, seed) for each in clones]
        names, looks = [each.name for each in clones], looks_of_pupils(classroom, context.people)
        super().__init__(context, names, games, [looks.get(name, Look()) for name in names])

    def buttons(self) -> list[Button]:
        given = self.context, self._class, self._tournament
        return [
            *self.pace_buttons(),
            Button("R", "Another game", (pygame.K_r,), self.replacer(show_wall, *given)),
            Button("Enter", "Standings", ENTER_KEYS, self.opener(Standings, *given)),
            self.back_button(),
        ]

    def is_winner(self, at: int) -> bool:
        return self.games[at].score == max(game.score for game in self.games)

    def verdict(self) -> str:
        first, *others = filter(self.is_winner, range(len(self.games)))
        who = f"{1 + len(others)} clones tie" if others else f"{self.names[first]} wins"
        return f"{who}, with {self.games[first].score}. One game is mostly luck."
