"""Boards as flat pictures, for the environment and for notebooks."""

import io

import numpy as np

from snake_engine.rules import Rules
from snake_engine.stepping import WALL

_CELL_PIXELS = 16
_FREE, _BODY, _HEAD, _FOOD, _WALL = range(5)
PALETTE = np.array(
    [(29, 39, 53), (53, 102, 201), (124, 199, 255), (255, 161, 61), (70, 86, 110)], np.uint8
)
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 80, 1500


def render(state: np.ndarray, entered: np.ndarray, rules: Rules) -> np.ndarray:
    """(boards, height, width) pixels, each an index into PALETTE."""
    each, is_body = np.arange(len(state)), entered > (state["steps"] - state["length"])[:, None]
    kinds = np.full(entered.shape, _FREE, np.uint8)
    kinds[each, state["food_y"] * rules.width + state["food_x"]] = _FOOD
    kinds[is_body] = _BODY
    kinds[each, state["head_y"] * rules.width + state["head_x"]] = _HEAD
    kinds[entered == WALL] = _WALL
    grids = kinds.reshape(len(state), rules.height, rules.width)
    return grids.repeat(_CELL_PIXELS, axis=1).repeat(_CELL_PIXELS, axis=2)


def png_of(pictures: np.ndarray) -> bytes:
    """Side by side."""
    from PIL import Image  # Slow to import.

    apart = np.pad(pictures, [(0, 0), (2, 2), (2, 2)], constant_values=_WALL)
    Image.fromarray(PALETTE[np.hstack([*apart])]).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def gif_of(pictures: np.ndarray) -> bytes:
    """One after another."""
    from PIL import Image

    first, *rest = frames = [Image.fromarray(each) for each in pictures]
    for frame in frames:
        frame.putpalette(PALETTE.tobytes())
    durations, file = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_FRAME_MILLISECONDS], io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
