"""Tick boxes for what an imitator sees, each drawn on a board."""

from functools import partial

import numpy as np
import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.senses import draw_sense
from app.drawing.text import write_wrapped
from app.play.match import Match
from app.screens.common.screen import ListScreen, draw_heading
from app.services.lab.bench import Bench
from app.services.lab.plans import SENSES, Learner
from app.widgets.list_view import Item
from snake_engine.boards import Boards
from snake_engine.observations.floods import map_regions
from snake_engine.rules import Direction, Rules
from snake_engine.stepping import BOARD

_CAPTIONS = {
    "danger": "It knows how far it can run each way before it meets something.",
    "food": "It knows where the food lies, and the shortest way there.",
    "walls": "It knows how many cells lie between its head and each wall.",
    "room": "It knows how many cells each turn leads into. The small space is a trap.",
    "turns": "It remembers its last two turns, and which way it is heading.",
}


def _example() -> Match:
    state = np.zeros(1, BOARD)
    state[["head_x", "head_y", "heading", "food_x", "food_y"]] = 3, 4, Direction.UP, 7, 7
    return Match(Boards.from_bodies(Rules(10, 10), state, ["DDLLUUURRRRRU"]))


class Sight(ListScreen):
    """It may compile kernels, so it is built in a thread."""

    enter_text = "Tick"

    def __init__(self, context: Context, bench: Bench) -> None:
        super().__init__(context)
        self._plan, self._match = bench.imitator, _example()
        self._is_cnn = bench.learner.value is Learner.CNN
        map_regions(*self._match.boards.for_kernels)

    def heading(self) -> tuple[str, str]:
        return "What it sees", "A model knows only what is ticked. Take one away, and train again."

    def items(self) -> list[Item]:
        without = self._plan.without
        return [
            Item(
                group.title,
                partial(without.symmetric_difference_update, [sense]),
                "A CNN never sees this" if self._is_cnn and sense == "room" else group.about,
                ticked=sense not in without,
            )
            for sense, group in SENSES.items()
        ]

    def draw(self, surface: pygame.Surface) -> None:
        scale, sense = theme.scale_of(surface), [*SENSES][self.form.index]
        draw_heading(surface, theme.column(surface, top=120, width=1020), *self.heading())
        self.form.draw(surface, theme.column(surface, top=120, width=470, left=40), self.items())
        area = theme.column(surface, top=124, width=460, left=570)
        area.height = area.width
        board = draw_board(surface, area, self._match, wall=max(2, round(4 * scale)))
        draw_sense(surface, board, self._match.boards, sense)
        below = board.left, board.bottom + 12 * scale
        write_wrapped(surface, _CAPTIONS[sense], 17, theme.TEXT, board.width, below)
