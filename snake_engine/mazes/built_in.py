"""The mazes that have names, from gentle to hard. Each mark is a block of 2x2 cells."""

import numpy as np

from snake_engine.mazes.layout import code_of, walls_of_blocks

SIDE = 16

_SHEETS = (
    """
    corners    stones     pillars    shelves    cross      gates
    #......#   ........   ........   ........   ...#....   ..#.....
    ........   .....#..   .#....#.   .######.   ...#....   ..#...#.
    ........   ..#.....   ...#....   ........   ...#....   ......#.
    ........   ........   .#....#.   ........   ##...###   ..#...#.
    ........   ........   ........   ........   ........   ..#.....
    ........   ........   .#....#.   ........   ....#...   ..#...#.
    ........   ....#...   ....#...   .######.   ....#...   ......#.
    #......#   ........   ........   ........   ....#...   ..#...#.
    """,
    """
    fortress   rooms      switchback comb       spiral     labyrinth
    ........   ...#....   ........   .#.#.#.#   ........   .#....#.
    .###.##.   ........   #######.   .#.#.#.#   .#######   .#.##.#.
    .#....#.   ...#....   ........   .#.#.#.#   .#......   ....#...
    .#....#.   #.####.#   .#######   ........   .#.####.   ###.###.
    .#....#.   ..#.....   ........   ........   .#....#.   ......#.
    .#....#.   ..#..#..   #######.   #.#.#.#.   .######.   .####.#.
    .######.   .....#..   ........   #.#.#.#.   ........   .#..#.##
    ........   ..#..#..   ........   #.#.#.#.   ........   ...##...
    """,
)


def _read(sheet: str) -> dict[str, str]:
    codes = {}
    for name, *rows in zip(*map(str.split, sheet.strip().splitlines()), strict=True):
        blocks = np.array([[mark == "#" for mark in row] for row in rows])
        codes[name] = code_of(walls_of_blocks(blocks))
    return codes


BUILT_IN = {name: code for sheet in _SHEETS for name, code in _read(sheet).items()}
"""The code of each."""
