"""Draws a person's scores over time, and where they crash."""

from bisect import bisect
from collections.abc import Sequence

import pygame

from app.drawing import theme
from app.drawing.board_view import draw_cells
from app.drawing.score_chart import ticks_to
from app.drawing.text import draw_panel, write
from app.services.own_clones import CLONE, TWIN
from app.services.progress import RECENT, Progress
from app.services.settings.person import Cloning

_MOST_POINTS = 400


def draw_scores(
    surface: pygame.Surface, area: pygame.Rect, progress: Progress, clonings: Sequence[Cloning]
) -> None:
    """A dot for each finished game, their running mean, and each clone's mean since its making."""
    scale, inner, games = theme.scale_of(surface), draw_panel(surface, area), progress.finished
    if not games:
        write(surface, "Finished games are charted here.", 16, theme.MUTED, center=inner.center)
        return
    plot = pygame.Rect(inner.topleft, inner.size - scale * pygame.Vector2(40, 58))
    plot.move_ip(32 * scale, 36 * scale)
    top = max(5, *progress.scores, *(each.mean_score for each in clonings))
    width = len(games) * (1.15 if clonings else 1)  # The latest clones need room after the games.

    def point(games_before: float, score: float) -> tuple[float, float]:
        return plot.left + plot.w * games_before / width, plot.bottom - plot.h * score / top

    for tick in ticks_to(int(top)):
        pygame.draw.line(surface, theme.HOVERED, point(0, tick), point(width, tick))
        write(surface, str(tick), 13, theme.MUTED, midright=(plot.left - 8, point(0, tick)[1]))
    for game, x, corner in (games[0], 0, "topleft"), (games[-1], len(games), "topright"):
        day = f"{game.local_time:%d %b %Y}" if game.local_time else ""
        write(surface, day, 13, theme.MUTED, **{corner: (point(x, 0)[0], plot.bottom + 5 * scale)})
    shown = range(len(games) - 1, -1, -(1 + len(games) // _MOST_POINTS))
    faint, thick = theme.FOOD.lerp(theme.PANEL, 0.45), max(2, round(2.5 * scale))
    for at in shown:
        pygame.draw.aacircle(surface, faint, point(at + 0.5, progress.scores[at]), 2.8 * scale)
    if len(means := [point(at + 0.5, progress.running_means[at]) for at in shown]) > 1:
        pygame.draw.lines(surface, theme.FOOD, False, means, thick)
    legend = f"Your games, and the mean of the last {RECENT}"
    left = write(surface, legend, 15, theme.FOOD, topleft=inner.topleft).right
    times = [game.identity.played_at for game in games]
    for role, colour in (TWIN, theme.ACCENT), (CLONE, theme.LEAF):
        if made := [each for each in clonings if each.role == role.name]:
            starts = [bisect(times, each.made_at) for each in made]
            spans = zip(made, starts, [*starts[1:], width], strict=True)
            steps = [point(x, each.mean_score) for each, *ends in spans for x in ends]
            pygame.draw.lines(surface, colour, False, steps, thick)
            words = f"Your {role.name}: {made[-1].mean_score:.1f}"
            if role == TWIN:
                words += ", fitted"
            left = write(surface, words, 15, colour, topleft=(left + 22 * scale, inner.top)).right


def draw_crashes(surface: pygame.Surface, area: pygame.Rect, progress: Progress) -> pygame.Rect:
    """Each cell is as strong as its count of last moves. Returns where the board lies."""
    board, cell = draw_cells(surface, area, progress.rules.walls, wall=2)
    most = max(progress.crash_cells.values(), default=1)
    for (x, y), crashes in progress.crash_cells.items():
        colour = theme.CELLS[0].lerp(theme.FOOD, 0.25 + 0.75 * crashes / most)
        surface.fill(colour, (board.left + x * cell, board.top + y * cell, cell, cell))
    return board
