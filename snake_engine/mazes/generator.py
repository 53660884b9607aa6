"""Makes random mazes of 2x2 blocks. The rest stays connected, so each one can be filled."""

import numpy as np

from snake_engine.compiling import helper
from snake_engine.randomness import scramble
from snake_engine.rules import DX, DY

_ROOM_AHEAD = 2  # Cells in front of a new snake that stay free.


@helper
def random_blocks(
    width: int, height: int, start_length: int, count: int, bits: np.uint64
) -> np.ndarray:
    """(height / 2, width / 2) booleans, of which `count` are walls. `bits` decide which."""
    blocks = np.zeros((height // 2, width // 2), np.bool_)
    row, head = height // 4, width // 2
    first, last = (head - start_length + 1) // 2, (head + _ROOM_AHEAD) // 2
    placed = 0
    while placed < count:  # Some block can always go: the one that is furthest from the start.
        bits = scramble(bits)
        y, x = divmod(np.int64(bits % np.uint64(blocks.size)), width // 2)
        if not (blocks[y, x] or (y == row and first <= x <= last)):
            blocks[y, x] = True
            blocks[y, x] = _reached(blocks, first, row) == blocks.size - placed - 1
            placed += blocks[y, x]
    return blocks


@helper
def _reached(blocks: np.ndarray, x: int, y: int) -> int:
    """How many free blocks are connected to this one."""
    seen, queue = blocks.copy(), [(x, y)]
    seen[y, x] = True
    for from_x, from_y in queue:
        for way in range(4):
            x, y = from_x + DX[way], from_y + DY[way]
            if 0 <= y < seen.shape[0] and 0 <= x < seen.shape[1] and not seen[y, x]:
                seen[y, x] = True
                queue.append((x, y))
    return len(queue)
