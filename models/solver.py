"""A strong scripted player, from the idea of cell trees in Twan van Laarhoven's twanvl/snake.

The board is split into blocks of 2x2 cells. Rows and columns are one-way streets, which leaves two
moves from each cell: on round its block, or out into the next one. The snake may enter a block that
it does not lie in, or go back to the block that it came from. So the blocks that it lies in form
a tree, and there is always a way round that tree to its own tail. It cannot be trapped.

Within that rule it takes the shortest way to the food. If that would shut cells in, it visits those
first, since the next food might fall there.
"""

from typing import NamedTuple

import numpy as np

from models.player import WrongBoard
from snake_engine.boards import Boards
from snake_engine.compiling import helper, kernel
from snake_engine.mazes.layout import is_made_of_blocks
from snake_engine.rules import DX, DY, Direction
from snake_engine.stepping import WALL, Board, KernelRules, food_cell, frees_in, on_board

NONE = -1


class Solver:
    name = "solver"

    def act(self, boards: Boards) -> np.ndarray:
        if not is_made_of_blocks(boards.rules.walls):
            raise WrongBoard("solver plays only with even sides, and in mazes made of 2x2 blocks")
        directions = np.empty(len(boards), np.int8)
        _choose_all(*boards.for_kernels, directions)
        return directions


class Tree(NamedTuple):
    """A snake among the blocks."""

    head: int
    cell_waits: np.ndarray  # Moves until each cell is free: 1 at the tail, 0 if it is free now.
    block_waits: np.ndarray  # The same for each block.
    parents: np.ndarray  # For each block, the one from which the snake first came into it.


class Ways(NamedTuple):
    """The shortest ways from the head to each cell."""

    moves: np.ndarray  # NONE where there is no way.
    came_from: np.ndarray


@helper
def _block_of(rules: KernelRules, cell: int) -> int:
    """Named by its first cell."""
    y, x = divmod(cell, rules.width)
    return (y - y % 2) * rules.width + x - x % 2


@helper
def _streets_from(rules: KernelRules, cell: int) -> tuple[int, int]:
    """The directions of its row and its column. A new snake's row runs to the right."""
    y, x = divmod(cell, rules.width)
    # That row also decides whether blocks run clockwise or not, and so which columns run up.
    start_row = rules.height // 2
    along_row = Direction.RIGHT if (y - start_row) % 2 == 0 else Direction.LEFT
    along_column = Direction.UP if (x - start_row) % 2 == 0 else Direction.DOWN
    return along_row.value, along_column.value


@helper
def _tree_of(rules: KernelRules, entered: np.ndarray, body: np.ndarray) -> Tree:
    """`body` lists its cells from the tail to the head."""
    cell_waits = np.where(entered == WALL, WALL, 0)
    block_waits, parents = np.zeros(len(entered), np.int64), np.full(len(entered), NONE)
    before = NONE
    for index, cell in enumerate(body):
        block = _block_of(rules, cell)
        if block_waits[block] == 0:
            parents[block] = before
        cell_waits[cell] = block_waits[block] = index + 1
        before = block
    return Tree(body[-1], cell_waits, block_waits, parents)


@helper
def _step(rules: KernelRules, tree: Tree, cell: int, direction: int, moves_made: int) -> int:
    """The next cell, or NONE if the snake may not go there once its tail has made so many moves."""
    x, y = cell % rules.width + DX[direction], cell // rules.width + DY[direction]
    target = y * rules.width + x
    if not on_board(rules, x, y) or tree.cell_waits[target] > moves_made + 1:
        return NONE
    block, next_block = _block_of(rules, cell), _block_of(rules, target)
    is_new = tree.block_waits[next_block] <= moves_made
    return target if is_new or next_block in (block, tree.parents[block]) else NONE


@helper
def _search(rules: KernelRules, tree: Tree, tail_moves_on: bool) -> Ways:
    """Breadth first."""
    moves, came_from = np.full(len(tree.parents), NONE), np.full(len(tree.parents), NONE)
    moves[tree.head], queue = 0, [tree.head]
    for cell in queue:
        for direction in _streets_from(rules, cell):
            target = _step(rules, tree, cell, direction, moves[cell] if tail_moves_on else 0)
            if target != NONE and moves[target] == NONE:
                moves[target], came_from[target] = moves[cell] + 1, cell
                queue.append(target)
    return Ways(moves, came_from)


@helper
def _path_to(ways: Ways, cell: int) -> np.ndarray:
    """Its cells after the head's."""
    path = np.empty(ways.moves[cell], np.int64)
    for index in range(len(path) - 1, -1, -1):
        path[index], cell = cell, ways.came_from[cell]
    return path


@helper
def _nearest_shut_in(rules: KernelRules, now: Tree, ways: Ways, later: Tree) -> int:
    """Of the cells that are free now, and that the later snake could not reach. Or NONE."""
    nearest, later_ways = NONE, _search(rules, later, False)
    for cell in range(len(ways.moves)):
        is_free = now.cell_waits[cell] == 0 and later.cell_waits[cell] == 0
        is_shut_in = is_free and later_ways.moves[cell] == NONE and ways.moves[cell] != NONE
        if is_shut_in and (nearest == NONE or ways.moves[cell] < ways.moves[nearest]):
            nearest = cell
    return nearest


@helper
def _choose(board: Board, entered: np.ndarray, rules: KernelRules) -> int:
    body = np.empty(board.length, np.int64)
    for cell in range(len(entered)):
        wait = frees_in(board, entered, cell)
        if 0 < wait <= board.length:
            body[wait - 1] = cell
    tree = _tree_of(rules, entered, body)
    along_row, along_column = _streets_from(rules, tree.head)
    by_row = _step(rules, tree, tree.head, along_row, 0)
    if by_row == NONE:
        return along_column
    if _step(rules, tree, tree.head, along_column, 0) == NONE:
        return along_row

    ways, food = _search(rules, tree, True), food_cell(board, rules)
    if ways.moves[food] <= 0:  # It keeps to its block until a way opens.
        row_stays_in_block = _block_of(rules, by_row) == _block_of(rules, tree.head)
        return along_row if row_stays_in_block else along_column
    path = _path_to(ways, food)
    if board.hunger < len(entered):  # Halfway to starving, it stops making detours.
        after_eating = np.concatenate((body, path))[len(path) - 1 :]
        shut_in = _nearest_shut_in(rules, tree, ways, _tree_of(rules, entered, after_eating))
        if shut_in != NONE:
            path = _path_to(ways, shut_in)
    return along_row if path[0] == by_row else along_column


@kernel
def _choose_all(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, directions: np.ndarray
) -> None:
    for index in range(len(state)):
        directions[index] = _choose(state[index], entered[index], rules)
