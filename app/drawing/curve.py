"""A DQN's learning curve, as it grows."""

from collections.abc import Sequence

import pygame

from app.drawing import theme
from app.drawing.text import draw_panel, write
from training.dqn.progress import Evaluated


def briefly(moves: float) -> str:
    return f"{moves / 1e6:.3g}M" if moves >= 999_500 else f"{moves / 1e3:.3g}k" if moves else "0"


def draw_curve(
    surface: pygame.Surface, area: pygame.Rect, rows: Sequence[Evaluated], top_score: int
) -> None:
    """Each evaluation's mean score and share of wins, by the moves of training."""
    scale, inner = theme.scale_of(surface), draw_panel(surface, area)
    plot = pygame.Rect(inner.topleft, inner.size + scale * pygame.Vector2(-74, -82))
    plot.move_ip(34 * scale, 40 * scale)
    furthest = max([200_000, *(row.steps for row in rows)])
    for share in 0, 0.25, 0.5, 0.75, 1:
        y, x = plot.bottom - share * plot.height, plot.left + share * plot.width
        pygame.draw.line(surface, theme.HOVERED, (plot.left, y), (plot.right, y))
        write(surface, f"{share * top_score:.0f}", 13, theme.ACCENT, midright=(plot.left - 6, y))
        write(surface, f"{share:.0%}", 13, theme.FOOD, midleft=(plot.right + 6, y))
        write(surface, briefly(share * furthest), 13, theme.MUTED, midtop=(x, plot.bottom + 4))
    write(surface, "moves of training", 14, theme.MUTED, midbottom=(plot.centerx, inner.bottom))
    score, wins = (rows[-1].eval_score, rows[-1].eval_wins) if rows else (0, 0)
    write(surface, f"Mean score {score:.1f}", 18, theme.ACCENT, topleft=inner.topleft)
    write(surface, f"Wins {wins:.0%}", 18, theme.FOOD, topright=inner.topright)
    lines = [
        ([row.eval_wins for row in rows], theme.FOOD),
        ([row.eval_score / top_score for row in rows], theme.ACCENT),
    ]
    for shares, colour in lines:
        points = [
            (plot.left + plot.w * row.steps / furthest, plot.bottom - plot.h * share)
            for row, share in zip(rows, shares, strict=True)
        ]
        if len(points) > 1:
            pygame.draw.lines(surface, colour, False, points, max(2, round(2.5 * scale)))
        for point in points[-1:]:
            pygame.draw.aacircle(surface, colour, point, 5 * scale)
