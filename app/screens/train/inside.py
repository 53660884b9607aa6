"""A small tree with its path lit: as it plays, or on each example that it learned from."""

import secrets
from abc import abstractmethod
from functools import partial

import numpy as np
import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.arrows import draw_move
from app.drawing.board_view import draw_board
from app.drawing.text import write_wrapped
from app.drawing.tree_view import draw_tree
from app.play.match import Match
from app.screens.common.screen import Screen, draw_heading
from app.services.lab.bench import Bench
from app.services.lab.inside import DEPTH, SmallTree, grow_small_tree
from app.widgets.buttons import Button
from app.widgets.slider import Slider
from data.games import Game
from models.arena import one_game
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import HABITS
from snake_engine.rules import Rules

_MOVES_A_SECOND = 3


class _BoardAndTree(Screen):
    """Steps through some moves."""

    def __init__(self, context: Context, small: SmallTree, moves: list[tuple[Game, int]]) -> None:
        super().__init__(context)
        self.small, self.moves, self.position, self.slider = small, moves, 0.0, Slider()

    @property
    def boards(self) -> Boards:
        game, move = self.moves[int(self.position)]
        return game.boards(np.array([move]))

    @property
    def path(self) -> list[int]:
        return self.small.tree.path(HABITS(self.boards)[0])

    def go_to(self, position: int) -> None:
        self.position = position % len(self.moves)

    def step_buttons(self) -> list[Button]:
        now = int(self.position)
        return [
            Button("Left", "Before", (pygame.K_LEFT,), partial(self.go_to, now - 1)),
            Button("Right", "Next", (pygame.K_RIGHT,), partial(self.go_to, now + 1)),
        ]

    def handle(self, event: pygame.Event) -> None:
        if (share := self.slider.handle(event)) is not None:
            self.go_to(round(share * (len(self.moves) - 1)))

    @abstractmethod
    def heading(self) -> tuple[str, str]: ...

    @abstractmethod
    def caption(self, game: Game, turn: str) -> str: ...

    def draw(self, surface: pygame.Surface) -> None:
        scale, boards, (game, move) = (
            theme.scale_of(surface),
            self.boards,
            self.moves[int(self.position)],
        )
        draw_heading(surface, theme.column(surface, top=110, width=1040), *self.heading())
        area, way = theme.column(surface, top=130, width=350, left=30), game.steps["action"][move]
        area.height = area.width
        board = draw_board(surface, area, Match(boards), wall=max(2, round(4 * scale)))
        draw_move(surface, board, boards, way, theme.GOLD)
        self.slider.draw(surface, board, self.position / max(1, len(self.moves) - 1), ())
        caption = self.caption(game, TURNS[boards.turns(np.array([way]))[0]])
        below = area.left, area.bottom + 48 * scale
        write_wrapped(surface, caption, 17, theme.TEXT, area.width, below)
        right = theme.column(surface, top=110, width=670, left=405)
        draw_tree(surface, right, self.small.tree, DEPTH, self.path)


class Inside(_BoardAndTree):
    """It trains the tree, so it is built in a thread."""

    def __init__(self, context: Context, bench: Bench) -> None:
        super().__init__(context, grow_small_tree(bench.imitator, bench.lessons()[0]), [])
        self.paused = False
        self._begin_a_game()

    def _begin_a_game(self) -> None:
        player = self.small.player
        game = one_game(player, Rules.parse(player.card.board), secrets.randbits(64))
        self.moves, self.position = [(game, move) for move in range(len(game))], 0

    def go_to(self, position: int) -> None:
        self.paused = True
        super().go_to(position)

    def heading(self) -> tuple[str, str]:
        return "Inside the model", (
            f"This one small tree plays, and averages {self.small.mean_score:.1f}. "
            "A forest has forty, and they are far deeper."
        )

    def caption(self, game: Game, turn: str) -> str:
        return f"Its answers lead to one box. It draws a move by those shares, and goes {turn}."

    def buttons(self) -> list[Button]:
        pause = partial(setattr, self, "paused", not self.paused)
        examples = self.opener(Examples, self.context, self.small, self.small.examples)
        return [
            Button("Space", "Play" if self.paused else "Pause", (pygame.K_SPACE,), pause),
            *self.step_buttons(),
            Button("E", "Its examples", (pygame.K_e,), examples),
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        if not self.paused:
            self.position += min(seconds, 0.05) * _MOVES_A_SECOND
            if self.position >= len(self.moves):
                self._begin_a_game()


class Examples(_BoardAndTree):
    animated = False

    def heading(self) -> tuple[str, str]:
        title = f"Example {int(self.position) + 1:,} of {len(self.moves):,}"
        return (
            title,
            "An example is a board, and the move that was made on it. That is all it gets.",
        )

    def caption(self, game: Game, turn: str) -> str:
        who = game.identity.player or "Its teacher"
        return f"{who} went {turn}. Each box gives the moves in all the examples that reach it."

    def buttons(self) -> list[Button]:
        return [*self.step_buttons(), self.back_button()]
