"""A small decision tree, from left to right, with one path lit."""

from collections.abc import Sequence

import pygame

from app.drawing import theme
from app.drawing.text import paragraph, write
from app.services.lab.questions import question_for
from models.trees import Tree
from snake_engine.boards import TURNS

_LEAF_WIDTH, _GAP = 128, 34


def draw_tree(
    surface: pygame.Surface, area: pygame.Rect, tree: Tree, depth: int, path: Sequence[int]
) -> None:
    scale = theme.scale_of(surface)
    pitch = (area.width - _LEAF_WIDTH * scale) / depth

    def draw_node(node: int, level: int, top: float, height: float) -> pygame.Rect:
        is_lit, is_leaf = node in path, tree.children_left[node] < 0
        size = (_LEAF_WIDTH * scale, 0.92 * area.height / 2**depth)
        box = pygame.Rect((0, 0), size if is_leaf else (pitch - _GAP * scale, 84 * scale))
        box.midleft = round(area.left + level * pitch), round(top + height / 2)
        radius = round(10 * scale)
        pygame.draw.rect(surface, theme.SELECTED if is_lit else theme.PANEL, box, 0, radius)
        if is_lit:
            pygame.draw.rect(surface, theme.GOLD, box, max(1, round(2 * scale)), radius)
        if is_leaf:
            _draw_shares(surface, box.inflate(-16 * scale, -6 * scale), tree.value[node])
            return box
        question = question_for(tree.feature[node], tree.threshold[node])
        words = paragraph(question.text, 14 * scale, theme.TEXT, box.width - 10 * scale)
        theme.place(surface, words, center=box.center)
        high, low = tree.children_right[node], tree.children_left[node]
        children = (high, low) if question.yes_is_high else (low, high)
        for half, (child, answer) in enumerate(zip(children, ("yes", "no"), strict=True)):
            other = draw_node(child, level + 1, top + half * height / 2, height / 2)
            _connect(surface, box, other, answer, is_lit=child in path)
        return box

    draw_node(0, 0, area.top, area.height)


def _connect(
    surface: pygame.Surface, box: pygame.Rect, child: pygame.Rect, answer: str, *, is_lit: bool
) -> None:
    scale, x = theme.scale_of(surface), box.right + 3 * theme.scale_of(surface)
    corners = box.midright, (x, box.centery), (x, child.centery), child.midleft
    colour, width = (theme.GOLD, 4) if is_lit else (theme.WALL, 2)
    pygame.draw.lines(surface, colour, False, corners, max(1, round(width * scale)))
    place = (x + child.left) / 2, child.centery - 3 * scale
    write(surface, answer, 13, theme.GOLD if is_lit else theme.MUTED, midbottom=place)


def _draw_shares(surface: pygame.Surface, area: pygame.Rect, shares: Sequence[float]) -> None:
    for row, (turn, share) in enumerate(zip(TURNS, shares, strict=True)):
        y = area.top + (row + 0.5) * area.height / len(TURNS)
        ink = theme.GOLD if share == max(shares) else theme.TEXT
        room = write(surface, f"{share:.0%}", 13, ink, midright=(area.right, y)).left - area.left
        write(surface, turn, 13, ink, room - 2, midleft=(area.left, y))
