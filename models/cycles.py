"""Hamiltonian cycles: closed paths through every free cell. A snake that follows one must win."""

from itertools import product

import numpy as np

from snake_engine.mazes.layout import Cell, beside, floor_of, is_made_of_blocks
from snake_engine.rules import Direction

UP, RIGHT, DOWN, LEFT = Direction


def find_cycle(walls: np.ndarray) -> np.ndarray | None:
    """(height, width) the direction to take from each cell, such that a new snake can join in.

    It finds one on an empty board with an even side, and in a maze of 2x2 blocks.
    """
    height, width = walls.shape
    if not walls.any():
        return _on_the_empty_board(width, height)
    for top, left in product((0, 1), repeat=2):  # As when a maze has a border, one cell thick.
        margins = (top, (top + height) % 2), (left, (left + width) % 2)
        padded = np.pad(walls, margins, constant_values=True)
        if is_made_of_blocks(padded):
            ways = _round_a_tree(padded[::2, ::2], top + height // 2)
            return ways[top : top + height, left : left + width]
    return None


def can_be_filled(walls: np.ndarray) -> bool | None:
    """Whether a snake can lie on every free cell. None if that is not known."""
    if find_cycle(walls) is not None:
        return True
    floor = floor_of(walls)
    dark = sum((x + y) % 2 for x, y in floor)  # A snake lies on dark and light cells in turn.
    dead_ends = sum(len(floor.intersection(beside(cell))) == 1 for cell in floor)
    if abs(2 * dark - len(floor)) > 1 or dead_ends > 2:
        return False
    return None


def _on_the_empty_board(width: int, height: int) -> np.ndarray | None:
    if height % 2 == 0:
        ways = _comb(width, height, along=RIGHT, back=LEFT, onward=DOWN, home=UP)
        if ways[height // 2, width // 2] == RIGHT:
            return ways
        return _comb(width, height, along=RIGHT, back=LEFT, onward=UP, home=DOWN)[::-1]
    if width % 2 == 0:
        return _comb(height, width, along=DOWN, back=UP, onward=RIGHT, home=LEFT).T
    return None


def _comb(length: int, lanes: int, *, along: int, back: int, onward: int, home: int) -> np.ndarray:
    """To and fro along an even number of lanes, then home by their first cells."""
    ways = np.empty((lanes, length), np.int8)
    ways[0::2], ways[0::2, -1] = along, onward
    ways[1::2], ways[1:-1:2, 1] = back, onward
    ways[1:, 0] = home
    return ways


def _round_a_tree(blocks: np.ndarray, head_y: int) -> np.ndarray:
    """Each free block is a small clockwise cycle. Joining them along a spanning tree makes one."""
    if head_y % 2:  # Only the upper row of a block runs to the right, as a new snake does.
        upside_down = _round_a_tree(blocks[::-1], 2 * len(blocks) - 1 - head_y)
        return np.array([DOWN, RIGHT, UP, LEFT], np.int8)[upside_down[::-1]]
    ways = np.tile(np.array([[RIGHT, DOWN], [UP, LEFT]], np.int8), blocks.shape)
    for (x, y), (other_x, _) in _spanning_tree(floor_of(blocks), first_row=head_y // 2):
        if other_x > x:
            ways[2 * y, 2 * x + 1], ways[2 * y + 1, 2 * x + 2] = RIGHT, LEFT
        else:
            ways[2 * y + 1, 2 * x + 1], ways[2 * y + 2, 2 * x] = DOWN, UP
    return ways


def _spanning_tree(blocks: set[Cell], first_row: int) -> list[tuple[Cell, Cell]]:
    """By Kruskal's method. A new snake's row is joined first, and last of all to the row above."""

    def cost(link: tuple[Cell, Cell]) -> int:
        (_, y), (_, other_y) = link
        if y == other_y == first_row:
            return 0
        return 2 if other_y == first_row else 1

    links = [((x, y), other) for x, y in sorted(blocks) for other in ((x + 1, y), (x, y + 1))]
    groups, tree = {block: {block} for block in blocks}, []
    for one, other in sorted(links, key=cost):
        if other in blocks and other not in groups[one]:
            tree.append((one, other))
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    return tree
