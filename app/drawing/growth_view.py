"""A clone's score by the number of moves that it learned from."""

from collections.abc import Sequence
from math import log

import pygame

from app.drawing import theme
from app.drawing.score_chart import ticks_to
from app.drawing.text import write
from app.services.growth import Point


def draw_growth(
    surface: pygame.Surface, area: pygame.Rect, curve: Sequence[Point], own: float, greedy: float
) -> None:
    """The person's mean score and `greedy`'s are level lines. Moves are on a logarithmic scale."""
    scale = theme.scale_of(surface)
    plot = pygame.Rect(area.topleft, area.size - scale * pygame.Vector2(26, 72))
    plot.move_ip(26 * scale, 26 * scale)
    top = 1.15 * max(5, own, greedy, *(point.score + point.margin for point in curve))
    first, last = log(curve[0].moves) - 0.4, log(curve[-1].moves) + 0.4

    def x_of(moves: int) -> float:
        return plot.left + plot.width * (log(moves) - first) / (last - first)

    def y_of(score: float) -> float:
        return plot.bottom - plot.height * max(0, score) / top

    def draw_level(score: float, colour: pygame.Color) -> None:
        pygame.draw.line(surface, colour, (plot.left, y_of(score)), (plot.right, y_of(score)))

    for tick in ticks_to(int(top)):
        draw_level(tick, theme.HOVERED)
        write(surface, str(tick), 13, theme.MUTED, midright=(plot.left - 6 * scale, y_of(tick)))
    draw_level(own, theme.FOOD)
    draw_level(greedy, theme.MUTED)
    legend = {
        f"Your clone {curve[-1].score:.1f}": theme.LEAF,
        f"You {own:.1f}": theme.FOOD,
        f"Greedy (scripted) {greedy:.1f}": theme.MUTED,
    }
    left = float(area.left)
    for words, colour in legend.items():
        left = write(surface, words, 15, colour, topleft=(left, area.top)).right + 20 * scale

    places = [(x_of(point.moves), y_of(point.score)) for point in curve]
    if len(places) > 1:
        pygame.draw.lines(surface, theme.LEAF, False, places, max(2, round(2.5 * scale)))
    for point, (x, y) in zip(curve, places, strict=True):
        low, high = y_of(point.score - point.margin), y_of(point.score + point.margin)
        pygame.draw.line(surface, theme.LEAF, (x, low), (x, high))
        pygame.draw.aacircle(surface, theme.LEAF, (x, y), 4 * scale)
        write(surface, f"{point.moves:,}", 13, theme.MUTED, midtop=(x, plot.bottom + 2 * scale))
    caption = "your moves that it learned from"
    write(surface, caption, 13, theme.MUTED, midbottom=(plot.centerx, area.bottom))
