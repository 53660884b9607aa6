"""What a DQN was really paid for."""

import pygame

from app.drawing import theme
from app.drawing.curve import briefly
from app.drawing.text import draw_panel, write

_KINDS = {
    "Food": ("food",),
    "Wins": ("win",),
    "Other moves": ("move",),
    "Lost games": ("wall", "self", "starved"),
}


def totals_of(paid: dict[str, float]) -> dict[str, float]:
    return {kind: sum(paid.get(each, 0) for each in results) for kind, results in _KINDS.items()}


def in_words(paid: dict[str, float]) -> str:
    """As in 'Earned from: food 80%, wins 20%'."""
    gains = {kind: total for kind, total in totals_of(paid).items() if total > 0}
    shares = [f"{kind.lower()} {total / sum(gains.values()):.0%}" for kind, total in gains.items()]
    return f"Earned from: {', '.join(shares)}" if gains else "It earned nothing"


def draw_ledger(surface: pygame.Surface, area: pygame.Rect, paid: dict[str, float]) -> None:
    scale, totals = theme.scale_of(surface), totals_of(paid)
    inner = draw_panel(surface, area, "What it has been paid for")
    left, longest = inner.left + 110 * scale, inner.width - 190 * scale
    largest = max(1e-9, *map(abs, totals.values()))
    for row, (kind, total) in enumerate(totals.items()):
        y = inner.top + (row + 0.5) * inner.height / len(totals)
        write(surface, kind, 14, theme.TEXT, midleft=(inner.left, y))
        colour, sign = (theme.FOOD, "-") if total < 0 else (theme.LEAF, "+" if total else "")
        bar = pygame.Rect(left, y - 6 * scale, max(2, longest * abs(total) / largest), 12 * scale)
        pygame.draw.rect(surface, colour, bar, border_radius=round(3 * scale))
        write(surface, sign + briefly(abs(total)), 14, colour, midleft=(bar.right + 8 * scale, y))
