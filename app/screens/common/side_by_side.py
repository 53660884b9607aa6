"""Several games at once, on small boards."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from math import ceil

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.text import label, write
from app.play.match import Match
from app.play.moments import Moment
from app.screens.common.screen import Screen
from app.services.looks import Look
from app.widgets.buttons import Button
from data.games import Game

SPEEDS = (4, 8, 15, 30, 60, 200, 1000)  # Moves a second.
_CAPTION = 26
_TILES_A_FRAME = 24  # More would slow the frame, so a very large class takes turns.


def _best_grid(boards: int, area: pygame.Rect, caption: float) -> tuple[int, int]:
    """The number of columns that makes the boards largest, and a board's side then."""

    def side_with(columns: int) -> int:
        return int(min(area.width / columns, area.height / ceil(boards / columns) - caption))

    columns = max(range(1, boards + 1), key=side_with)
    return columns, side_with(columns)


class SideBySide(Screen):
    caption_width = 150
    """What a caption may take, even beside a narrower board."""

    def __init__(
        self, context: Context, names: Sequence[str], games: Sequence[Game], looks: Sequence[Look]
    ) -> None:
        super().__init__(context)
        self.names, self.games, self.looks = names, games, looks
        self.position, self.paused, self.speed = 0.0, True, 15
        self._tiles: dict[int, tuple[int, pygame.Surface, int]] = {}
        """For each game: the move that was drawn, its picture, and its score then."""
        Match.replaying(games[0], 1)  # Compiles its kernels while the loading screen shows.

    @property
    def playing(self) -> int:
        return sum(len(game) > self.position for game in self.games)

    def is_winner(self, at: int) -> bool:
        """Whether this game is to stand out, once it is over."""
        return False

    def _change_speed(self, change: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + change, len(SPEEDS) - 1))]

    def pace_buttons(self) -> list[Button]:
        def toggle() -> None:
            self.paused = not self.paused

        go = "Pause" if not self.paused else "Go on" if self.position else "Start"
        return [
            *([Button("Space", go, (pygame.K_SPACE,), toggle)] if self.playing else []),
            Button("Down", "Slower", (pygame.K_DOWN,), partial(self._change_speed, -1)),
            Button("Up", "Faster", (pygame.K_UP,), partial(self._change_speed, 1)),
        ]

    def update(self, seconds: float) -> None:
        if self.playing and not self.paused:
            self.position += min(seconds, 0.05) * self.speed
            if not self.playing:  # The winners are drawn again, in colour.
                self._tiles = {at: own for at, own in self._tiles.items() if not self.is_winner(at)}

    def headline(self) -> str:
        if not self.playing:
            return self.verdict()
        return f"{self.playing} of {len(self.games)} still playing · {self.speed} moves a second"

    @abstractmethod
    def verdict(self) -> str:
        """Once every game is over."""

    def caption(self, at: int) -> str:
        return self.names[at]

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
        for at in range(total):
            x = area.left + (at % across + 0.5) * pitch
            y = area.top + (at // across + 0.5) * down - (side + _CAPTION * scale) / 2
            if at in self._tiles:
                self._draw_tile(
                    surface, at, (x, y), min(pitch, max(side, self.caption_width * scale))
                )

    def _draw_tile(
        self, surface: pygame.Surface, at: int, top: tuple[float, float], width: float
    ) -> None:
        """A board, with its name and its score together on one plate below it."""
        scale, (move, picture, score) = theme.scale_of(surface), self._tiles[at]
        has_won, has_ended = not self.playing and self.is_winner(at), move == len(self.games[at])
        picture.set_alpha(
            255 if has_won or not has_ended or self.games[at].ending == "win" else 110
        )
        board = theme.place(surface, picture, midtop=top)
        if has_won:
            pygame.draw.rect(surface, theme.GOLD, board, round(4 * scale), round(6 * scale))
        points = label(str(score), 18 * scale, theme.BACKGROUND if has_won else theme.FOOD)
        ink = theme.BACKGROUND if has_won else theme.MUTED if has_ended else theme.TEXT
        name = label(self.caption(at), 18 * scale, ink, width - points.width - 28 * scale)
        plate = pygame.Rect(0, 0, name.width + points.width + 24 * scale, _CAPTION * scale)
        plate.midtop = board.midbottom
        colour = theme.GOLD if has_won else theme.PANEL
        pygame.draw.rect(surface, colour, plate, border_radius=round(8 * scale))
        theme.place(surface, name, midleft=(plate.left + 8 * scale, plate.centery))
        theme.place(surface, points, midright=(plate.right - 8 * scale, plate.centery))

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
            if not self.playing and self.is_winner(at):
                match.moment = Moment.VICTORY
            draw_board(picture, picture.get_rect().inflate(-2, -2), match, self.looks[at])
            self._tiles[at] = moves[at], picture, match.score
