"""Draws what a model thinks and sees: on the board, and in a panel beside it."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, prod

import numpy as np
import pygame

from app.drawing import theme
from app.drawing.text import write
from app.play.thoughts import Thought
from data.games import Game
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import FAR_SIGHT, FAR_SIGHT_AND_HOLES, NEARBY, Observation
from snake_engine.observations.board import NEARBY_STEPS
from snake_engine.observations.far_sight import ROUND_THE_FOOD
from snake_engine.observations.floods import NOWHERE, map_regions
from snake_engine.rules import DX, DY, Result

REGION_COLOURS = theme.LEAF, theme.RIVAL_SKIN[0], theme.GOLD
_PLANES_ACROSS = 5
_SEE_FAR = FAR_SIGHT, FAR_SIGHT_AND_HOLES


def _cell(board: pygame.Rect, boards: Boards, x: int, y: int) -> pygame.Rect:
    side = board.width // boards.rules.width
    return pygame.Rect(board.left + x * side, board.top + y * side, side, side)


def _beside_head(boards: Boards, direction: int) -> tuple[int, int]:
    state = boards.state[0]
    return int(state["head_x"]) + DX[direction], int(state["head_y"]) + DY[direction]


def draw_course(
    surface: pygame.Surface, board: pygame.Rect, game: Game, first: int, most: int
) -> None:
    """A dot on the cell that each of some moves entered, and a cross for a crash."""
    side = board.width // game.rules.width
    for step in game.steps[first : first + most]:
        cell = step["head_x"] + DX[step["action"]], step["head_y"] + DY[step["action"]]
        centre = board.topleft + side * (pygame.Vector2(*map(int, cell)) + (0.5, 0.5))
        if step["result"] in (Result.WALL, Result.SELF):
            centre.update(pygame.Rect(centre, (0, 0)).clamp(board).topleft)
            for arm in pygame.Vector2(side, side) / 4, pygame.Vector2(side, -side) / 4:
                pygame.draw.line(surface, theme.FOOD, centre - arm, centre + arm, side // 7 + 1)
        else:
            pygame.draw.aacircle(surface, theme.GOLD, centre, side / 8)


def draw_thoughts(
    surface: pygame.Surface, area: pygame.Rect, thoughts: Sequence[Thought], caption: str
) -> int:
    """A bar for each move, and the caption. Returns where they end."""
    scale, y = theme.scale_of(surface), float(area.top)
    for thought in thoughts:
        ink, y = theme.TEXT if thought.highest else theme.MUTED, y + 30 * scale
        write(surface, thought.move, 17, ink, midleft=(area.left, y - 15 * scale))
        width = max(2, thought.strength * (area.width - 190 * scale))
        bar = pygame.Rect(area.left + 85 * scale, y - 22 * scale, width, 14 * scale)
        colour = theme.ACCENT if thought.highest else theme.WALL
        pygame.draw.rect(surface, colour, bar, border_radius=round(4 * scale))
        write(surface, thought.text, 17, ink, midright=(area.right, y - 15 * scale))
    return write(surface, caption, 13, theme.MUTED, area.width, topleft=(area.left, y)).bottom


def _cells_seen(boards: Boards, sees: Observation) -> Iterator[tuple[int, int]]:
    (x, y), steps = boards.snake()[0], range(-NEARBY_STEPS, NEARBY_STEPS + 1)
    for right, down in product(steps, steps):
        if abs(right) + abs(down) <= NEARBY_STEPS:
            yield x + right, y + down
    if sees in _SEE_FAR:
        x, y = boards.state[["food_x", "food_y"]][0].tolist()
        for right, down in [(0, 0), *ROUND_THE_FOOD.tolist()]:  # Turning leaves their shape alike.
            yield x + right, y + down


def draw_sight(
    surface: pygame.Surface,
    board: pygame.Rect,
    area: pygame.Rect,
    boards: Boards,
    sees: Observation,
) -> None:
    """Mark its window and regions on the board, and explain them in `area`, with its planes."""
    scale, seen = theme.scale_of(surface), sees(boards)[0]
    shape = sees.picture or (seen.shape if seen.ndim == 3 else ())
    lines = [("It sees the board as a list of numbers.", theme.MUTED)]
    veil = pygame.Surface(board.size, pygame.SRCALPHA)
    if shape and sees.turned:
        head = _cell(veil.get_rect(), boards, *boards.snake()[0])
        veil.fill((0, 0, 0, 130))
        veil.fill((0, 0, 0, 0), head.scale_by(shape[-1]).clip(veil.get_rect()))
        lines.append(("The bright square is its window on the board.", theme.MUTED))
    if sees in (NEARBY, *_SEE_FAR):
        veil.fill((0, 0, 0, 130))
        for x, y in _cells_seen(boards, sees):
            veil.fill((0, 0, 0, 0), _cell(veil.get_rect(), boards, x, y).clip(veil.get_rect()))
        lines.append(("The bright cells are those that it sees one by one.", theme.MUTED))
    if sees in _SEE_FAR:
        lines.append(("It also looks along lines from its head and the food.", theme.MUTED))
    if sees.flooded:
        lines += tint_regions(veil, boards)
    surface.blit(veil, board)
    if shape:
        caption = "Its pictures, facing upward:" if sees.turned else "Its pictures:"
        lines.append((caption, theme.MUTED))
    y = area.top
    for text, colour in lines:
        y = write(surface, text, 14, colour, area.width, topleft=(area.left, y)).bottom
    if shape:
        rest = pygame.Rect(area.left, y + 6 * scale, area.width, area.bottom - y - 6 * scale)
        _draw_planes(surface, rest, seen.ravel()[-prod(shape) :].reshape(shape))


def tint_regions(veil: pygame.Surface, boards: Boards) -> list[tuple[str, pygame.Color]]:
    rules = boards.rules
    regions = map_regions(*boards.for_kernels).reshape(rules.height, rules.width)
    turns_into: dict[int, list[str]] = {}
    for turn, way in zip(TURNS, boards.directions(np.arange(len(TURNS))), strict=True):
        x, y = _beside_head(boards, way)
        if 0 <= x < rules.width and 0 <= y < rules.height and regions[y, x] != NOWHERE:
            turns_into.setdefault(regions[y, x], []).append(turn)
    lines = []
    for (region, turns), colour in zip(turns_into.items(), REGION_COLOURS, strict=False):
        cells = np.argwhere(regions == region).tolist()
        for y, x in cells:
            middle = _cell(veil.get_rect(), boards, x, y)
            pygame.draw.circle(veil, (*colour[:3], 170), middle.center, max(1.5, middle.w / 8))
        lines.append((f"Room by going {' or '.join(turns)}: {len(cells):,}", colour))
    return lines


def _draw_planes(surface: pygame.Surface, area: pygame.Rect, planes: np.ndarray) -> None:
    across = min(len(planes), _PLANES_ACROSS)
    pitch = min(area.width // max(3, across), area.height // ceil(len(planes) / across))
    for number, plane in enumerate(planes if pitch > 4 else ()):
        share = np.sqrt(abs(plane.T) / max(1e-6, abs(plane).max()))[..., None]
        ink = np.where(plane.T[..., None] < 0, theme.FOOD[:3], theme.ACCENT[:3])
        picture = pygame.surfarray.make_surface(ink * share + theme.BACKGROUND[:3] * (1 - share))
        place = area.left + number % across * pitch, area.top + number // across * pitch
        fitted = picture.get_rect().fit((0, 0, pitch - 4, pitch - 4))
        surface.blit(pygame.transform.scale(picture, fitted.size), place)
