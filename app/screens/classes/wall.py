"""The tournament: every clone on a wall of small boards, with the same food."""

import secrets
from functools import partial
from math import ceil

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.text import write
from app.play.match import Match
from app.screens.classes.standings import Standings, nobody_has_a_clone
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.services.classes.tournament import Tournament
from app.widgets.buttons import ENTER_KEYS, Button
from data.classes.classroom import Classroom
from models.arena import one_game
from snake_engine.rules import Rules

SPEEDS = (4, 8, 15, 30, 60, 200)  # Moves a second.
_CAPTION = 26
_TILES_A_FRAME = 24  # More would slow the frame, so a very large class takes turns.


def show_wall(context: Context, classroom: Classroom, tournament: Tournament) -> Screen:
    if not tournament.clones:
        return nobody_has_a_clone(context)
    return Loading(context, partial(Wall, context, classroom, tournament))


def _best_grid(boards: int, area: pygame.Rect, caption: float) -> tuple[int, int]:
    """The number of columns that makes the boards largest, and a board's side then."""

    def side_with(columns: int) -> int:
        return int(min(area.width / columns, area.height / ceil(boards / columns) - caption))

    columns = max(range(1, boards + 1), key=side_with)
    return columns, side_with(columns)


class Wall(Screen):
    def __init__(self, context: Context, classroom: Classroom, tournament: Tournament) -> None:
        super().__init__(context)
        self._class, self._tournament, seed = classroom, tournament, secrets.randbits(64)
        clones = sorted(tournament.results.clones, key=lambda each: each.name.casefold())
        self.names, rules = [each.name for each in clones], Rules.parse(tournament.results.board)
        players = (tournament.player(each) for each in clones)
        self.games = [one_game(player, rules, seed) for player in players]
        self.position, self.paused, self._level = 0.0, True, 2
        self._tiles: dict[int, tuple[int, pygame.Surface, int]] = {}
        """For each clone: the move that was drawn, its picture, and its score then."""
        Match.replaying(self.games[0], 1)  # Compiles its kernels while the loading screen shows.

    @property
    def playing(self) -> int:
        return sum(len(game) > self.position for game in self.games)

    def _change_speed(self, change: int) -> None:
        self._level = max(0, min(self._level + change, len(SPEEDS) - 1))

    def buttons(self) -> list[Button]:
        def toggle() -> None:
            self.paused = not self.paused

        given = self.context, self._class, self._tournament
        go = "Pause" if not self.paused else "Go on" if self.position else "Start"
        start_or_pause = [Button("Space", go, (pygame.K_SPACE,), toggle)] if self.playing else []
        return [
            *start_or_pause,
            Button("Down", "Slower", (pygame.K_DOWN,), partial(self._change_speed, -1)),
            Button("Up", "Faster", (pygame.K_UP,), partial(self._change_speed, 1)),
            Button(
                "R", "Another round", (pygame.K_r,), lambda: self.give_way_to(show_wall(*given))
            ),
            Button("Enter", "Standings", ENTER_KEYS, self.opener(Standings, *given)),
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        if self.playing and not self.paused:
            self.position += min(seconds, 0.05) * SPEEDS[self._level]

    def headline(self) -> str:
        if self.playing:
            pace = f"{SPEEDS[self._level]} moves a second"
            return f"{self.playing} of {len(self.games)} still playing · {pace}"
        best = max(game.score for game in self.games)
        first = [
            name for name, game in zip(self.names, self.games, strict=True) if game.score == best
        ]
        return f"This round: {' and '.join(first)}, with {best}. One game is mostly luck."

    def draw(self, surface: pygame.Surface) -> None:
        scale, total = theme.scale_of(surface), len(self.games)
        write(
            surface, self.headline(), 28, theme.TEXT, surface.width, midtop=(surface.width / 2, 6)
        )
        area = surface.get_rect().inflate(-20 * scale, -(theme.BAR_HEIGHT + 52) * scale)
        area.top = round(56 * scale)
        across, side = _best_grid(total, area, _CAPTION * scale)
        down = area.height / ceil(total / across)
        self._draw_tiles(max(16, side - round(8 * scale)))
        pitch = area.width / across
        for at, name in enumerate(self.names):
            x = area.left + (at % across + 0.5) * pitch
            y = area.top + (at // across + 0.5) * down - (side + _CAPTION * scale) / 2
            if at in self._tiles:
                move, picture, score = self._tiles[at]
                below = theme.place(surface, picture, midtop=(x, y)).bottom
                ink = theme.MUTED if move == len(self.games[at]) else theme.TEXT
                room = min(pitch, max(side, 150 * scale)) - 8 * scale
                points = write(surface, str(score), 19, theme.FOOD, topright=(x + room / 2, below))
                write(
                    surface, name, 19, ink, room - points.width - 6, topleft=(x - room / 2, below)
                )

    def _draw_tiles(self, side: int) -> None:
        def drawn(at: int) -> int:
            move, picture, _ = self._tiles.get(at, (-1, None, 0))
            return move if picture and picture.width == side else -1

        moves = [min(int(self.position), len(game)) for game in self.games]
        stale = [at for at, move in enumerate(moves) if drawn(at) != move]
        for at in sorted(stale, key=drawn)[:_TILES_A_FRAME]:
            match, picture = (
                Match.replaying(self.games[at], moves[at]),
                pygame.Surface((side, side)),
            )
            picture.fill(theme.BACKGROUND)
            draw_board(picture, picture.get_rect().inflate(-2, -2), match)
            picture.set_alpha(110 if match.over else 255)
            self._tiles[at] = moves[at], picture, match.score
