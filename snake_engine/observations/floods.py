"""Flood fills: the regions into which a snake cuts the free cells, and distances to the food.

A set of cells is a row of 64-bit words with one bit a cell, so that a whole wave of a flood on the
classic board takes four words' worth of shifts.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic

from snake_engine.compiling import helper, kernel
from snake_engine.stepping import Board, KernelRules, blocks, food_cell, frees_in

_ZERO, _ONE = np.uint64(0), np.uint64(1)
NOWHERE = -1
FOOD_REGION = 0

# Rows of Survey.sets.
_NOT_LEFT_EDGE, _NOT_RIGHT_EDGE, _OPEN, _UNCLAIMED, _BLOCKED, _BORDER, _SPARE, _REGIONS = range(8)
# Columns of Survey.facts.
AREA, OPENS_IN, GATE = range(3)


class Survey(NamedTuple):
    """Working space that `survey` fills with what it finds on one board."""

    sets: np.ndarray  # (rows, words + 1) sets of cells; the last word stays 0.
    facts: np.ndarray  # (regions, 3) cells; moves until the border opens; the cell where it does.
    first_wave: int  # The row of `sets` from which the flood out of the food is kept.


@intrinsic  # type: ignore[untyped-decorator]
def _count_bits(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@helper
def _lowest_bit(word: np.uint64) -> int:
    return int(np.int64(_count_bits((word - _ONE) & ~word)))


@helper
def _flip(sets: np.ndarray, row: int, cell: int) -> None:
    sets[row, cell >> 6] ^= _ONE << np.uint64(cell & 63)


@helper
def _holds(sets: np.ndarray, row: int, cell: int) -> bool:
    return (sets[np.uint64(row), np.uint64(cell >> 6)] >> np.uint64(cell & 63)) & _ONE != 0


@helper
def new_survey(rules: KernelRules) -> Survey:
    cells = rules.width * rules.height
    most_regions = cells // 2 + 6  # A chequerboard, and the pieces of one cut.
    first_wave = _REGIONS + most_regions
    sets = np.empty((first_wave + cells + 2, (cells + 63) // 64 + 1), np.uint64)
    for row in range(len(sets)):
        sets[row, -1] = 0
    sets[:_REGIONS].fill(0)
    sets[_NOT_LEFT_EDGE, :-1] = sets[_NOT_RIGHT_EDGE, :-1] = ~_ZERO
    for first in range(0, cells, rules.width):
        _flip(sets, _NOT_LEFT_EDGE, first)
        _flip(sets, _NOT_RIGHT_EDGE, first + rules.width - 1)
    return Survey(sets, np.empty((most_regions, 3), np.int64), first_wave)


@helper
def _shifted(
    sets: np.ndarray,
    width: int,
    word: np.uint64,
    before: np.uint64,
    here: np.uint64,
    after: np.uint64,
) -> tuple[np.uint64, np.uint64, np.uint64, np.uint64]:
    """One word of a set, once its cells have moved right, left, down and up."""
    # A shift by all 64 bits is undefined, so a shift by a whole row takes two steps.
    most, rest = np.uint64(width - 1), np.uint64(64 - width)
    right = (here << _ONE | before >> np.uint64(63)) & sets[_NOT_LEFT_EDGE, word]
    left = (here >> _ONE | after << np.uint64(63)) & sets[_NOT_RIGHT_EDGE, word]
    return right, left, here << most << _ONE | before >> rest, here >> most >> _ONE | after << rest


@helper
def _spread(sets: np.ndarray, width: int, source: int, target: int, within: int) -> bool:
    """Set `target` to `source` and its neighbours, as far as they are `within`. True if it grew."""
    old, new, mask = np.uint64(source), np.uint64(target), np.uint64(within)
    before, here, grew = _ZERO, sets[old, 0], _ZERO
    for index in range(sets.shape[1] - 1):
        word = np.uint64(index)
        after = sets[old, word + _ONE]
        right, left, down, up = _shifted(sets, width, word, before, here, after)
        reached = (here | right | left | down | up) & sets[mask, word]
        sets[new, word] = reached
        grew |= reached & ~here
        before, here = here, after
    return bool(grew != 0)


@helper
def _begin(sets: np.ndarray, row: int, cell: int) -> None:
    for word in range(sets.shape[1] - 1):
        sets[row, word] = np.uint64(word == cell >> 6) << np.uint64(cell & 63)


@helper
def _claim(
    board: Board, entered: np.ndarray, width: int, found: Survey, row: int, region: int
) -> None:
    """Note the flood in `row` as a region, with its size and the first place where it opens."""
    sets = found.sets
    _spread(sets, width, row, _BORDER, _BLOCKED)
    area, soonest = 0, (board.length + 1) << 12
    for word in range(sets.shape[1] - 1):
        cells = sets[row, word]
        sets[_REGIONS + region, word] = cells
        sets[_UNCLAIMED, word] &= ~cells
        area += int(np.int64(_count_bits(cells)))
        border = sets[_BORDER, word]
        while border:
            cell = 64 * word + _lowest_bit(border)
            soonest = min(soonest, frees_in(board, entered, cell) << 12 | cell)
            border &= border - _ONE
    facts = found.facts
    facts[region, AREA], facts[region, OPENS_IN] = area, soonest >> 12
    facts[region, GATE] = soonest & 4095


@helper
def _claim_rest(board: Board, entered: np.ndarray, width: int, found: Survey, region: int) -> int:
    """Flood the unclaimed cells into regions numbered from `region`. Returns the next number."""
    sets = found.sets
    for word in range(sets.shape[1] - 1):
        while sets[_UNCLAIMED, word]:
            _begin(sets, _SPARE, 64 * word + _lowest_bit(sets[_UNCLAIMED, word]))
            while _spread(sets, width, _SPARE, _SPARE, _UNCLAIMED):
                pass
            _claim(board, entered, width, found, _SPARE, region)
            region += 1
    return region


@helper
def find_open(board: Board, entered: np.ndarray, rules: KernelRules, found: Survey) -> None:
    """The cells that the next move could enter."""
    sets, cells = found.sets, rules.width * rules.height
    for word in range(sets.shape[1] - 1):
        bits = min(64, cells - 64 * word)
        blocked = _ZERO
        for bit in range(bits):
            blocked |= np.uint64(blocks(board, entered, rules, 64 * word + bit)) << np.uint64(bit)
        sets[_BLOCKED, word] = blocked
        sets[_OPEN, word] = sets[_UNCLAIMED, word] = ~blocked & ~_ZERO >> np.uint64(64 - bits)


@helper
def survey(board: Board, entered: np.ndarray, rules: KernelRules, found: Survey) -> tuple[int, int]:
    """Find the regions of cells that are open to the next move. The food's comes first.

    Returns how many there are, and the number of waves in the flood out of the food.
    """
    find_open(board, entered, rules, found)
    sets = found.sets
    wave, food = found.first_wave, food_cell(board, rules)
    _begin(sets, wave, food)
    # Other programs' games may hide food under the snake: its region is then empty.
    if not _holds(sets, _OPEN, food):
        sets[wave].fill(0)
    while _spread(sets, rules.width, wave, wave + 1, _OPEN):
        wave += 1
    _claim(board, entered, rules.width, found, wave, FOOD_REGION)

    return _claim_rest(board, entered, rules.width, found, 1), wave - found.first_wave + 1


@helper
def cut(
    board: Board,
    entered: np.ndarray,
    rules: KernelRules,
    found: Survey,
    region: int,
    cell: int,
    first: int,
) -> int:
    """Note the pieces that a region falls into without a cell, as regions from `first` on.

    Returns the number that follows the last piece's.
    """
    sets = found.sets
    for word in range(sets.shape[1] - 1):
        sets[_UNCLAIMED, word] = sets[_REGIONS + region, word]
    _flip(sets, _UNCLAIMED, cell)
    return _claim_rest(board, entered, rules.width, found, first)


@helper
def is_open(found: Survey, cell: int) -> bool:
    return _holds(found.sets, _OPEN, cell)


@helper
def in_region(found: Survey, region: int, cell: int) -> bool:
    return _holds(found.sets, _REGIONS + region, cell)


@helper
def first_cell(found: Survey, region: int) -> int:
    """Of a region that is not empty."""
    word = 0
    while not found.sets[_REGIONS + region, word]:
        word += 1
    return 64 * word + _lowest_bit(found.sets[_REGIONS + region, word])


@helper
def region_of(found: Survey, cell: int) -> int:
    """The number of the region that holds a cell, or NOWHERE if the snake blocks it."""
    if cell == NOWHERE or not is_open(found, cell):
        return NOWHERE
    region = 0
    while not in_region(found, region, cell):
        region += 1
    return region


@helper
def distance_to_food(found: Survey, waves: int, cell: int) -> int:
    """The moves from a cell of the food's region to the food, going round the snake."""
    low, high = 0, waves - 1
    while low < high:
        middle = (low + high) >> 1
        inside = _holds(found.sets, found.first_wave + middle, cell)
        low, high = (low if inside else middle + 1), (middle if inside else high)
    return low


@helper
def can_escape(found: Survey, region: int) -> bool:
    """Whether a region has cells enough to wait in until its border opens."""
    eating = region == FOOD_REGION  # It holds the tail back by a move.
    return found.facts[region, AREA] >= found.facts[region, OPENS_IN] - 1 + eating


@helper
def list_openings(
    board: Board, entered: np.ndarray, rules: KernelRules, found: Survey, openings: np.ndarray
) -> None:
    """The cell that the tail leaves open to each move from now. The food's, if none."""
    openings[:] = food_cell(board, rules)
    for word in range(found.sets.shape[1] - 1):
        soon = _ZERO
        for bit in range(min(64, len(entered) - 64 * word)):
            is_soon = frees_in(board, entered, 64 * word + bit) + rules.tail_kills < len(openings)
            soon |= np.uint64(is_soon) << np.uint64(bit)
        soon &= found.sets[_BLOCKED, word]
        while soon:
            cell = 64 * word + _lowest_bit(soon)
            openings[frees_in(board, entered, cell) + rules.tail_kills] = cell
            soon &= soon - _ONE


@helper
def moves_to_reach(found: Survey, width: int, openings: np.ndarray, first: int, goal: int) -> int:
    """By a flood from the first move's cell, which spreads into the cells that the tail leaves.

    It gives up at the end of `openings`, and returns their number.
    """
    sets = found.sets
    for word in range(sets.shape[1] - 1):
        sets[_UNCLAIMED, word] = sets[_OPEN, word]
    _begin(sets, _SPARE, first)
    for moves in range(1, len(openings) - 1):
        if _holds(sets, _SPARE, goal):
            return moves
        if not _holds(sets, _UNCLAIMED, openings[moves + 1]):
            _flip(sets, _UNCLAIMED, openings[moves + 1])
        _spread(sets, width, _SPARE, _SPARE, _UNCLAIMED)
    return len(openings)


@helper
def outline_of_open(found: Survey, width: int) -> tuple[int, int]:
    """How many open cells have one open side at most, and half the length of the line round all."""
    sets, dead_ends, outline = found.sets, 0, 0
    before = _ZERO
    for word in range(sets.shape[1] - 1):
        here, after = sets[_OPEN, word], sets[_OPEN, word + 1]
        right, left, down, up = _shifted(sets, width, np.uint64(word), before, here, after)
        two_sides = right & left | down & up | (right | left) & (down | up)
        dead_ends += int(np.int64(_count_bits(here & ~two_sides)))
        outline += int(np.int64(_count_bits(here & ~right) + _count_bits(here & ~down)))
        before = here
    return dead_ends, outline


@kernel
def map_regions(state: np.ndarray, entered: np.ndarray, rules: KernelRules) -> np.ndarray:
    """(cells,) the region of each cell of the first board, or NOWHERE."""
    found, regions = new_survey(rules), np.empty(entered.shape[1], np.int64)
    survey(state[0], entered[0], rules, found)
    for cell in range(len(regions)):
        regions[cell] = region_of(found, cell)
    return regions
