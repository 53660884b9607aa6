"""A slider for the depth of a forest's trees, and three measures of it that disagree."""

from collections.abc import Mapping, Sequence

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.text import draw_panel, write, write_wrapped
from app.screens.common.dialogs import Choice
from app.screens.common.screen import Screen, draw_heading
from app.services.lab.bench import Bench
from app.services.lab.depths import at_each_depth
from app.services.lab.plans import DEPTHS, depth_title
from app.services.threads import in_thread
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.slider import Slider
from plumbing.errors import InputError, describe
from training.imitation.figures import Figures

_LAST = len(DEPTHS) - 1


class Depth(Screen):
    """It reads games, so it is built in a thread. The forests then come one by one."""

    animated = False

    def __init__(self, context: Context, bench: Bench) -> None:
        super().__init__(context)
        self._depth, self.slider = bench.imitator.depth, Slider()
        self._depth_before = self._depth.value
        self.figures: list[Figures] = []
        forests = at_each_depth(bench.imitator, bench.lessons()[0])

        def train() -> None:
            for figures in forests:
                self.figures.append(figures)
                if self.closed:
                    return

        self._training = in_thread(train)

    @property
    def chosen(self) -> int:
        return DEPTHS.index(self._depth.value)

    def _choose(self, at: int) -> None:
        self._depth.pick(DEPTHS[max(0, min(at, _LAST))])

    def _go_back(self) -> None:
        self._depth.pick(self._depth_before)
        self.close()

    def buttons(self) -> list[Button]:
        return [
            Button("Left", "Shallower", (pygame.K_LEFT,), lambda: self._choose(self.chosen - 1)),
            Button("Right", "Deeper", (pygame.K_RIGHT,), lambda: self._choose(self.chosen + 1)),
            Button("Enter", "Use this depth", ENTER_KEYS, self.close),
            Button("Esc", "Back", (pygame.K_ESCAPE,), self._go_back),
        ]

    def handle(self, event: pygame.Event) -> None:
        if (share := self.slider.handle(event)) is not None:
            self._choose(round(share * _LAST))

    def update(self, seconds: float) -> None:
        try:
            if self._training.done():
                self._training.result()
        except InputError as error:
            self.give_way_to(Choice(self.context, "Not yet", describe(error)))

    def draw(self, surface: pygame.Surface) -> None:
        scale, figures = theme.scale_of(surface), [*self.figures]
        area = theme.column(surface, top=120, width=1020)
        detail = "A deeper tree asks more questions. Does it learn more, or only remember more?"
        draw_heading(surface, area, f"Depth: {depth_title(self._depth.value)}", detail)
        area.height -= round(76 * scale)
        inner = draw_panel(surface, area)
        upper = pygame.Rect(inner.left + 60 * scale, inner.top + 14 * scale, 640 * scale, 0)
        upper.height = round(0.52 * inner.height)
        lower = pygame.Rect(upper.left, upper.bottom + 40 * scale, upper.width, 0.3 * inner.height)
        on_training = [100 * (each.training_accuracy or 0) for each in figures]
        held_out = [100 * (each.accuracy or 0) for each in figures]
        scores = [each.evaluation.mean_score for each in figures]
        accuracies = {
            "Moves predicted in the games that it learned from": (on_training, theme.FOOD),
            "Moves predicted in held-out games": (held_out, theme.ACCENT),
        }
        lowest = 10 * (min([90, *on_training, *held_out]) // 10)
        self._draw_lines(surface, upper, accuracies, (lowest, 100), "%")
        in_play = {"Its score in play": (scores, theme.LEAF)}
        self._draw_lines(surface, lower, in_play, (0, 10 * (max([0, *scores]) // 10 + 1)), "")
        track = pygame.Rect(lower.left, area.bottom - 4 * scale, lower.width, 0)
        self.slider.draw(surface, track, self.chosen / _LAST, ())
        for at, depth in enumerate(DEPTHS):
            place = track.left + track.width * at / _LAST, track.top + 40 * scale
            ink = theme.TEXT if at == self.chosen else theme.MUTED
            write(surface, depth_title(depth), 15, ink, midtop=place)

    def _draw_lines(
        self,
        surface: pygame.Surface,
        plot: pygame.Rect,
        lines: Mapping[str, tuple[Sequence[float], pygame.Color]],
        ends: tuple[float, float],
        unit: str,
    ) -> None:
        scale, (low, high) = theme.scale_of(surface), ends
        for y, value in (plot.bottom, low), (plot.centery, (low + high) / 2), (plot.top, high):
            pygame.draw.line(surface, theme.WALL, (plot.left, y), (plot.right, y))
            write(surface, f"{value:g}{unit}", 14, theme.MUTED, midright=(plot.x - 12 * scale, y))
        x = plot.left + plot.width * self.chosen / _LAST
        pygame.draw.line(surface, theme.MUTED, (x, plot.top), (x, plot.bottom))
        for row, (title, (values, colour)) in enumerate(lines.items()):
            points = [
                (
                    plot.left + plot.w * at / _LAST,
                    plot.bottom - plot.h * (value - low) / (high - low),
                )
                for at, value in enumerate(values)
            ]
            if len(points) > 1:
                pygame.draw.lines(surface, colour, False, points, max(2, round(3 * scale)))
            for at, point in enumerate(points):
                pygame.draw.aacircle(
                    surface, colour, point, (7 if at == self.chosen else 3) * scale
                )
            figure = f"{values[self.chosen]:.1f}{unit}" if self.chosen < len(values) else "…"
            corner = plot.right + 40 * scale, plot.top + (115 * row - 10) * scale
            below = write(surface, figure, 34, colour, topleft=corner).bottomleft
            write_wrapped(surface, title, 15, theme.TEXT, 230 * scale, below)
