"""Draw a maze, with the mouse or the keys."""

from collections.abc import Callable
from functools import partial
from typing import override

import pygame

from app.context import Activity, Context
from app.drawing import theme
from app.drawing.board_view import draw_cells
from app.drawing.snake_view import draw_body, draw_eyes
from app.drawing.text import draw_panel, write_wrapped
from app.screens.boards.trial import choose_testers, start_trial, testers
from app.screens.common.dialogs import Choice, Prompt
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, draw_heading
from app.services.draft import Draft
from app.services.exports import export_maze
from app.services.settings.options import BOARD
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.list_view import Form, Item
from app.widgets.text_field import Field
from data.mazes import LONGEST_NAME, keep_maze, save_maze
from models.cycles import can_be_filled
from plumbing.words import sentence
from snake_engine.mazes.layout import Cell
from snake_engine.rules import Rules

_ARROWS = {
    pygame.K_UP: (0, -1),
    pygame.K_RIGHT: (1, 0),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
}
_VERDICTS = {
    True: ("It can certainly be filled.", theme.LEAF),
    False: ("No snake can fill it, so nobody can win here.", theme.FOOD),
    None: (
        "It may not be possible to fill it. With only the large brush, it always is.",
        theme.GOLD,
    ),
}
_HOW = "Click or drag to draw. Or use the arrows and Space. Shift and an arrow draw a line."


class Editor(Screen):
    animated = False

    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context)
        self.draft, self.cursor, self.frame = Draft(rules), (0, 0), pygame.Rect()
        self.form = Form(pitch=50)
        self._draws_walls: bool | None = None
        """While the mouse is held: whether it draws or rubs out."""

    @override
    def close(self) -> None:
        """The drawing is kept, as it last was when it could be played."""
        self.draft.undo_until_playable()
        if self.draft.is_unsaved:
            self.context.notices.try_saving(self._keep)
        super().close()

    def _keep(self) -> None:
        self.context.notices.show(f"Your maze is saved as {keep_maze(self.draft.rules)}.")

    def _leave(self) -> None:
        if not (problem := self.draft.problem):
            self.close()
            return

        def throw_away() -> None:
            self.draft.clear()
            self.close()

        answers = Item("Go on drawing", lambda: None), Item("Throw it away", throw_away)
        self.open(Choice(self.context, "This maze cannot be saved", sentence(problem), answers))

    def _if_playable(self, act: Callable[[Rules], Screen | None]) -> Callable[[], None]:
        def attempt() -> None:
            if problem := self.draft.problem:
                self.context.notices.show(sentence(problem))
            else:
                self.open(act(self.draft.rules))

        return attempt

    def _play(self, rules: Rules) -> None:
        self.context.options.set(BOARD, rules.board)
        self.context.go_to(Activity.PLAY)

    def _ask_for_name(self, rules: Rules) -> Screen:
        if not rules.maze:
            return Choice(self.context, "There is nothing to save", "Draw some walls first.")

        def save(name: str) -> None:
            save_maze(rules, name, replacing=self.draft.name)
            self.draft.name = name

        field = Field(self.draft.name, LONGEST_NAME)
        detail = "It joins the other boards."
        if self.draft.name and self.draft.is_unsaved:
            detail = f"Keep the name to replace {self.draft.name}, or type another to keep both."
        return Prompt(self.context, "The maze's name", detail, field, save)

    def _export(self, rules: Rules) -> Screen:
        def export() -> Screen:
            path = export_maze(rules, self.draft.name)
            how = "A friend can drop that file on their window."
            return Choice(self.context, "Exported the maze", f"{path}\n{how}")

        return Loading(self.context, export, "Nothing was exported")

    def buttons(self) -> list[Button]:
        watch = self._if_playable(partial(start_trial, self.context))
        return [
            Button("Enter", "Watch AIs try it", ENTER_KEYS, watch),
            Button("P", "Play it", (pygame.K_p,), self._if_playable(self._play)),
            Button("S", "Save", (pygame.K_s,), self._if_playable(self._ask_for_name)),
            Button("E", "Export", (pygame.K_e,), self._if_playable(self._export)),
            Button("Esc", "Done", (pygame.K_ESCAPE,), self._leave),
        ]

    def _tools(self) -> dict[int, tuple[str, Callable[[], object]]]:
        draft, ais = self.draft, " · ".join(each.title for each in testers(self.context))

        def change_brush() -> None:
            draft.brush = 1 if draft.brush == 2 else 2

        return {
            pygame.K_b: (f"Brush: {'large' if draft.brush == 2 else 'one cell'}", change_brush),
            pygame.K_z: (f"Size: {draft.empty_board.size}", draft.resize),
            pygame.K_g: ("Surprise me", draft.surprise),
            pygame.K_c: ("Clear", draft.clear),
            pygame.K_u: ("Undo", draft.undo),
            pygame.K_a: (f"AIs: {ais}", self.opener(choose_testers, self.context)),
        }

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(event.key, event.mod)
        elif hasattr(event, "pos"):
            self.form.handle(event)
            self._point(event)
        self._move_cursor(*self.cursor)  # The board may have shrunk.

    def _move_cursor(self, x: int, y: int) -> None:
        board = self.draft.empty_board
        self.cursor = max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1))

    def _press(self, key: int, modifiers: int) -> None:
        draft, (x, y) = self.draft, self.cursor
        if key in _ARROWS:
            self._move_cursor(x + draft.brush * _ARROWS[key][0], y + draft.brush * _ARROWS[key][1])
            if modifiers & pygame.KMOD_SHIFT:
                draft.begin_change()
                draft.paint((x, y), is_wall=True)
                draft.paint(self.cursor, is_wall=True)
        elif key == pygame.K_SPACE:
            draft.begin_change()
            draft.paint(self.cursor, is_wall=not draft.walls[y, x])
        elif tool := self._tools().get(key):
            tool[1]()

    def _point(self, event: pygame.Event) -> None:
        is_held = event.type == pygame.MOUSEMOTION and event.buttons[0]
        if not is_held:
            self._draws_walls = None
        if not self.frame.collidepoint(event.pos):
            return
        before, side = self.cursor, self.frame.width / self.draft.empty_board.width
        self._move_cursor(*map(int, (pygame.Vector2(event.pos) - self.frame.topleft) / side))
        x, y = self.cursor
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.draft.begin_change()
            self._draws_walls, before = not self.draft.walls[y, x], self.cursor
        if self._draws_walls is not None:
            for cell in _line(before, self.cursor):  # A quick drag skips cells.
                self.draft.paint(cell, is_wall=self._draws_walls)

    def draw(self, surface: pygame.Surface) -> None:
        title = self.draft.name if self.draft.name and not self.draft.is_unsaved else "Draw a maze"
        whole = theme.column(surface, top=104, width=1020)
        draw_heading(surface, whole, title, "Can you draw one that beats the DQN?")
        self._draw_maze(surface, theme.column(surface, top=104, width=560, left=40))
        side, scale = theme.column(surface, top=104, width=420, left=640), theme.scale_of(surface)
        verdict = pygame.Rect(side.topleft, (side.width, 104 * scale))
        inner = draw_panel(surface, verdict)
        if problem := self.draft.problem:
            words, colour = sentence(problem), theme.FOOD
        else:
            words, colour = _VERDICTS[can_be_filled(self.draft.walls)]
        write_wrapped(surface, words, 19, colour, inner.width, inner.topleft)
        tools = [Item(*tool, note=chr(key).upper()) for key, tool in self._tools().items()]
        rows = pygame.Rect(side.left, verdict.bottom + 12 * scale, side.width, 304 * scale)
        self.form.draw(surface, rows, tools, lit=rows.collidepoint(self.context.pointer))
        write_wrapped(surface, _HOW, 16, theme.MUTED, side.width, (side.left, rows.bottom + 6))

    def _draw_maze(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        draft, thick = self.draft, max(2, round(3 * theme.scale_of(surface)))
        self.frame, side = draw_cells(surface, area.inflate(-8, -8), draft.walls, thick)

        def square(cell: Cell) -> pygame.Rect:
            return pygame.Rect(cell[0] * side, cell[1] * side, side, side).move(self.frame.topleft)

        for cell in draft.unreachable:
            surface.fill(theme.FOOD.lerp(theme.CELLS[0], 0.4), square(cell))
        spine = [square(cell).center for cell in draft.snake]
        draw_body(surface, spine, side, theme.OWN_SKIN)
        draw_eyes(surface, pygame.Vector2(spine[0]), ahead := pygame.Vector2(1, 0), ahead, side)
        first, *rest = map(square, draft.under_brush(self.cursor))
        pygame.draw.rect(surface, theme.GOLD, first.unionall(rest), thick, thick)


def _line(start: Cell, end: Cell) -> list[Cell]:
    steps = max(1, abs(end[0] - start[0]), abs(end[1] - start[1]))
    points = (pygame.Vector2(start).lerp(end, step / steps) for step in range(steps + 1))
    return [(round(x), round(y)) for x, y in points]
