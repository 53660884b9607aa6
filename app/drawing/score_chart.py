"""Charts of players' scores, of how their games ended, and of shares."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from app.drawing import theme
from app.drawing.text import write
from app.services.comparisons import NoScores, Outcome, Playing
from models.scores import ScoreSummary
from plumbing.words import count

_TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_DOTS = 200
_ENDINGS = {
    "win": ("full board", theme.LEAF),
    "wall": ("hit the wall", theme.FOOD),
    "self": ("ran into itself", theme.ACCENT),
    "starved": ("starved", theme.RIVAL_SKIN[0]),
    "unfinished": ("unfinished", theme.MUTED),
}


@dataclass(frozen=True)
class Bar:
    name: str
    result: Outcome
    own: bool = False
    fitted: bool = False
    """Whether its score was fitted to its person's."""


def ticks_to(best: int) -> range:
    return range(0, best + 1, next(step for step in _TICK_STEPS if best <= 7 * step))


def chart_height(bars: int) -> int:
    """The least that so many bars need, in the layout's pixels."""
    return 56 + 46 * bars


def draw_chart(surface: pygame.Surface, area: pygame.Rect, bars: Sequence[Bar]) -> None:
    scale = theme.scale_of(surface)
    area = pygame.Rect(area.topleft, (area.width, area.height - 6 * scale))
    pygame.draw.rect(surface, theme.PANEL, area, border_radius=round(12 * scale))
    plot = area.inflate(-56 * scale, -50 * scale).move(0, -11 * scale)
    best = max(
        [5, *(bar.result.best_score for bar in bars if isinstance(bar.result, ScoreSummary))]
    )
    per_point = plot.width / best
    for tick in ticks_to(best):
        x = plot.left + tick * per_point
        pygame.draw.line(surface, theme.HOVERED, (x, plot.top), (x, plot.bottom))
        write(surface, str(tick), 14, theme.MUTED, midtop=(x, plot.bottom + 4 * scale))
    pitch = min(88 * scale, plot.height / len(bars))
    for row, bar in enumerate(bars):
        place = pygame.Rect(plot.left, plot.top + row * pitch, plot.width, pitch)
        if place.colliderect(surface.get_clip()):
            _draw_bar(surface, place, bar, per_point)


def _draw_bar(surface: pygame.Surface, area: pygame.Rect, bar: Bar, per_point: float) -> None:
    scale, result = theme.scale_of(surface), bar.result
    colour = theme.FOOD if bar.own else theme.ACCENT
    name = write(surface, bar.name, 17, colour, area.width * 0.5, topleft=area.topleft)
    body = pygame.Rect(area.left, name.bottom + 2 * scale, 0, 0.7 * (area.height - name.height))
    if isinstance(result, ScoreSummary):
        body.width = max(2, round(result.mean_score * per_point))
        pygame.draw.rect(
            surface, colour.lerp(theme.PANEL, 0.65), body, border_radius=round(4 * scale)
        )
        spread = random.Random(0)
        for score in result.scores[:_MOST_DOTS]:
            dot = area.left + score * per_point, body.top + body.height * spread.uniform(0.1, 0.9)
            pygame.draw.aacircle(surface, colour, dot, 2 * scale)
        if interval := result.interval_95:
            ends = [
                (min(area.right, area.left + max(0, end) * per_point), body.centery)
                for end in interval
            ]
            pygame.draw.line(surface, theme.TEXT, ends[0], ends[1], max(2, round(3 * scale)))
    left = name.right + 14 * scale
    write(surface, _note_on(bar), 14, theme.MUTED, area.right - left, midleft=(left, name.centery))


def _note_on(bar: Bar) -> str:
    match bar.result:
        case None:
            return "waiting"
        case Playing(share_done):
            return f"playing, {share_done:.0%}"
        case NoScores(reason):
            return reason
        case scores:
            mean = f"mean {scores.mean_score:.1f}"
            parts = [f"{mean}, fitted" if bar.fitted else mean, f"best {scores.best_score}"]
            if scores.mean_steps_to_win:
                parts.append(f"wins {scores.win_rate:.0%} in {scores.mean_steps_to_win:,.0f} moves")
            if bar.own:
                parts.append(count(scores.games, "game"))
            return " · ".join(parts)


def draw_endings(
    surface: pygame.Surface, area: pygame.Rect, players: Sequence[ScoreSummary]
) -> None:
    scale, pitch = theme.scale_of(surface), area.height / (len(players) + 0.45)
    for row, scores in enumerate(players):
        place = area.left, area.top + row * pitch
        name = write(surface, scores.name, 14, theme.MUTED, area.w, topleft=place)
        part = pygame.Rect(name.bottomleft, (0, 0.85 * pitch - name.height))
        for ending, (_, colour) in _ENDINGS.items():
            if share := scores.endings.get(ending, 0) / scores.games:
                part.left, part.width = part.right, round(share * area.width)
                surface.fill(colour, part)
                if share > 0.1:
                    write(surface, f"{share:.0%}", 14, theme.BACKGROUND, center=part.center)
    x = area.left
    for ending, (words, colour) in _ENDINGS.items():
        if any(ending in scores.endings for scores in players):
            key = write(surface, words, 14, colour, bottomleft=(x, area.bottom))
            x = key.right + round(14 * scale)


def draw_shares(surface: pygame.Surface, area: pygame.Rect, shares: dict[str, float]) -> None:
    scale, pitch = theme.scale_of(surface), area.height / max(6, len(shares))
    for row, (name, share) in enumerate(shares.items()):
        y, left = area.top + (row + 0.5) * pitch, area.left + 0.66 * area.width
        write(surface, name, 14, theme.TEXT, 0.65 * area.width, midleft=(area.left, y))
        width = max(2, 0.19 * area.width * share / max(1e-6, *shares.values()))
        bar = surface.fill(theme.ACCENT, (left, y - 7 * scale, width, 14 * scale))
        write(surface, f"{share:.0%}", 14, theme.MUTED, midleft=(bar.right + 6 * scale, y))
