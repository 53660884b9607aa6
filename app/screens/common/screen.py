"""What the window expects of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.text import write
from app.services.exports import export_picture
from app.services.settings.options import (
    NO_CLOCK,
    RACE_SECONDS,
    SOUND,
    SPEED,
    THOUGHTS,
    Option,
)
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.list_view import Form, Item

_IDLE_SECONDS = 0.4

type Size = tuple[int, int]


class Screen(ABC):
    """Receives events and elapsed time, and draws itself. The window keeps a stack of them."""

    animated = True
    """False while the picture changes only with events, so that it can be drawn less often."""
    takes_text = False
    busy = False
    """Whether closing it would lose work that is under way."""
    repeats_keys = True
    """Whether a key that is held down presses again."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.opened: Screen | None = None
        """A screen for the window to show on top of this one."""
        self.closed = False

    @property
    def steers(self) -> bool:
        """Whether the keys in the places of W, A, S and D are those, whatever their letters."""
        return False

    @property
    def seconds_between_frames(self) -> float:
        """While there is no event."""
        return 0 if self.animated else _IDLE_SECONDS

    def resume(self) -> None:  # noqa: B027 (optional)
        """It is in view again."""

    def open(self, screen: Screen | None) -> None:
        self.opened = screen

    def opener(self, build: Callable[..., Screen], *arguments: object) -> Callable[[], None]:
        return lambda: self.open(build(*arguments))

    def replacer(self, build: Callable[..., Screen], *arguments: object) -> Callable[[], None]:
        return lambda: self.give_way_to(build(*arguments))

    def close(self) -> None:
        """Leave the screen. The window also calls this when it closes."""
        self.closed = True

    def give_way_to(self, screen: Screen | None) -> None:
        self.close()
        self.open(screen)

    def buttons(self) -> list[Button]:
        return [self.back_button()]

    def handle(self, event: pygame.Event) -> None:  # noqa: B027 (optional)
        """Respond to an event that no button took."""

    def use_files(self, files: Sequence[Path]) -> Screen | None:
        """What to show for dropped files, if this screen has a use of its own for them."""
        return None

    def update(self, seconds: float) -> None:  # noqa: B027 (optional)
        """Let time pass."""

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None: ...

    def back_button(self, text: str = "Back") -> Button:
        return Button("Esc", text, (pygame.K_ESCAPE,), self.close)

    def option_button[Value](self, option: Option[Value], key: int, text: str) -> Button:
        def step() -> None:
            self.context.options.step(option)

        return Button(pygame.key.name(key).title(), text, (key,), step)

    def speed_button(self) -> Button:
        return self.option_button(SPEED, pygame.K_TAB, f"Speed: {self.context.options[SPEED]}")

    def clock_button(self) -> Button:
        seconds = self.context.options[RACE_SECONDS]
        text = "Time: no clock" if seconds == NO_CLOCK else f"Time: {seconds} s"
        return self.option_button(RACE_SECONDS, pygame.K_t, text)

    def sound_button(self) -> Button:
        text = "Sound: on" if self.context.options[SOUND] else "Sound: off"
        return self.option_button(SOUND, pygame.K_m, text)

    def picture_button(
        self, name: str, draw: Callable[[pygame.Surface], None], size: Size = theme.WINDOW_SIZE
    ) -> Button:
        def save() -> None:
            (picture := pygame.Surface(size)).fill(theme.BACKGROUND)
            draw(picture)
            export_picture(picture, name, self.context.notices)

        return Button("S", "Save a picture", (pygame.K_s,), save)

    def thoughts_button(self) -> Button:
        shown = self.context.options[THOUGHTS]
        return self.option_button(
            THOUGHTS, pygame.K_t, "Hide thoughts" if shown else "See it think"
        )


def draw_heading(surface: pygame.Surface, area: pygame.Rect, title: str, detail: str = "") -> None:
    """A title and a line of detail above `area`."""
    scale = theme.scale_of(surface)
    write(surface, title, 36, theme.TEXT, area.width, midleft=(area.left, area.top - 66 * scale))
    write(surface, detail, 16, theme.MUTED, area.width, midleft=(area.left, area.top - 26 * scale))


class ListScreen(Screen):
    """A heading over one list."""

    animated = False
    enter_text = "Choose"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.form = Form()

    @abstractmethod
    def heading(self) -> tuple[str, str]: ...

    @abstractmethod
    def items(self) -> list[Item]: ...

    def buttons(self) -> list[Button]:
        enter = Button("Enter", self.enter_text, (*ENTER_KEYS, pygame.K_SPACE), self.form.activate)
        return [enter, *self.more_buttons(), self.back_button()]

    def more_buttons(self) -> list[Button]:
        return []

    def handle(self, event: pygame.Event) -> None:
        self.form.handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        area = theme.column(surface, top=130, width=720)
        draw_heading(surface, area, *self.heading())
        self.form.draw(surface, area, self.items())


class TwoLists(Screen):
    """Two lists side by side. Left, Right and the pointer choose between them."""

    animated = False

    def __init__(self, context: Context, left: Form, right: Form) -> None:
        super().__init__(context)
        self.forms, self.side = (left, right), 0

    @property
    def form(self) -> Form:
        return self.forms[self.side]

    def enter_button(self, text: str) -> Button:
        return Button("Enter", text, (*ENTER_KEYS, pygame.K_SPACE), self.form.activate)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.side = int(event.key == pygame.K_RIGHT and bool(self.forms[1].items))
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            under = [side for side in (0, 1) if self.forms[side].area.collidepoint(event.pos)]
            self.side = under[0] if under and self.forms[under[0]].items else self.side
        self.form.handle(event)
