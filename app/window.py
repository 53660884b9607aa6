"""The window: it owns the clock and the event loop, and shows the top of a stack of screens."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.snake_view import icon
from app.drawing.text import write
from app.play import sounds
from app.play.gamepads import Gamepads
from app.play.keyboard import as_latin
from app.screens.boards.dropping import use_dropped_mazes
from app.screens.classes.joining import open_invitation, unanswered_invitation
from app.screens.classes.my_league import show_my_league
from app.screens.common.dialogs import More
from app.screens.common.screen import Screen
from app.screens.menu import Menu, screen_for
from app.screens.settings.trouble import ask_about_settings, ask_before_quitting
from app.screens.train.dropping import use_dropped_files
from app.services.league import bulletin
from app.services.settings.options import CALM, FULLSCREEN, LARGE_TEXT, THEME
from app.widgets.buttons import Button, along_the_bottom, draw_buttons, press
from data.invitations import SUFFIX
from plumbing.errors import InputError
from snake_engine.mazes.text import looks_like_a_maze

FRAME_RATE = 60
_LARGER_TEXT = 17  # The least size, in the layout's pixels.
_POINTING = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP


class Window:
    def __init__(self) -> None:
        sys.setswitchinterval(0.001)  # A thread that compiles or reads must not hold up a frame.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        pygame.mixer.pre_init(sounds.RATE, -16, 1, allowedchanges=0)
        pygame.init()  # A part that fails, such as the sound, is left out.
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" != os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error("there is no display")  # SDL would play on, unseen.
            if pygame.display.get_driver() == "x11":  # Copying is quicker there than OpenGL is.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            self.window = pygame.Window(
                "Copyhead", _first_size(), resizable=True, allow_high_dpi=True
            )
        except pygame.error as error:
            raise InputError(f"cannot open a window: {error}") from error
        self.window.minimum_size = theme.SMALLEST_WINDOW
        self.window.set_icon(icon(128))
        pygame.key.stop_text_input()  # An input method would swallow W, A, S and D.
        self.context = Context()
        self.screens: list[Screen] = [Menu(self.context)]
        self._theme, self._playing = "", self.context.people.present
        if self.context.store.unreadable:
            self.screens.append(ask_about_settings(self.context))
        elif invitation := unanswered_invitation(self.context):
            self.screens.append(invitation)
        self._gamepads, self._may_lose_work = Gamepads(), False
        self._fullscreen = self._typing = False
        self._dropped: list[Path] = []

    def run(self) -> None:
        clock, seconds = pygame.Clock(), 0.0
        self.frame([], 0)
        while self.screens:
            seconds += clock.tick(FRAME_RATE) / 1000
            events = pygame.event.get()
            if events or seconds >= self.screens[-1].seconds_between_frames:
                self.frame(events, seconds)
                seconds = 0.0

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Handle events, let time pass and draw."""
        if self._fullscreen != self.context.options[FULLSCREEN]:
            self._fullscreen = not self._fullscreen
            if self._fullscreen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        surface = self.window.get_surface()
        for raw in events:
            for event in self._gamepads.translate(raw):
                if self.screens:
                    self._handle(as_latin(event, steering=self.screens[-1].steers), surface)
                    self._follow_screens()
                    self._ask_if_quitting_loses_work()
        if self.screens:
            self.context.update(seconds)
            self._leave_if_deleted()
            self.screens[-1].update(seconds)
            self._follow_screens()
            self._draw(surface)

    def close(self) -> None:
        try:
            self._close_screens()
        finally:
            self.context.saving.retry()
            self.context.sharing.stop()
            self.context.league.finish()
            self.window.destroy()
        if self.context.saving.problem:
            print(self.context.saving.problem, file=sys.stderr)

    def _handle(self, event: pygame.Event, surface: pygame.Surface) -> None:
        top = self.screens[-1]
        if event.type == pygame.MOUSEMOTION and event.rel == (0, 0):
            return  # The window opened under a resting pointer, which must not select anything.
        if event.type in _POINTING:
            # On a Retina display, the pointer moves in points and the picture is in pixels.
            density = surface.width / self.window.size[0]
            event.pos = self.context.pointer = (
                round(event.pos[0] * density),
                round(event.pos[1] * density),
            )
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._close_screens()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.context.options.step(FULLSCREEN)
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))
        elif event.type == pygame.DROPCOMPLETE and self._dropped:
            self._use_dropped(self._dropped)
            self._dropped = []
        elif not press(*self.buttons(), event, surface):
            top.handle(event)

    def buttons(self) -> tuple[list[Button], list[Button]]:
        """The top screen's: those along the bottom, and those behind More."""
        top = self.screens[-1]

        def show_more(hidden: Sequence[Button]) -> None:
            top.open(More(self.context, hidden))

        return along_the_bottom(top.buttons(), self.window.get_surface(), show_more)

    def _use_dropped(self, files: list[Path]) -> None:
        """The nearest screen that wants files gets them. Mazes and invitations need none."""
        if self.screens[-1].busy:
            self.context.notices.show("Drop that again when this has finished.")
            return
        if all(map(looks_like_a_maze, files)):
            if self.screens[-1].steers:  # A game must not wait, unseen, beneath.
                self._close_screens(keep=1)
            self.screens[-1].open(use_dropped_mazes(self.context, files))
            return
        if files[0].suffix.lower() == bulletin.SUFFIX:
            self._close_screens(keep=1)
            self.screens[-1].open(show_my_league(self.context, files[0]))
            return
        invitations = [file for file in files if file.suffix.lower() == SUFFIX]
        others = [file for file in files if file not in invitations]
        for depth in range(len(self.screens), 0, -1):
            if others and (taking := self.screens[depth - 1].use_files(others)):
                break
        else:
            opening = invitations and open_invitation(self.context, invitations[0])
            taking = opening or use_dropped_files(self.context, files)
        self._close_screens(keep=depth)
        self.screens[-1].open(taking)

    def _ask_if_quitting_loses_work(self) -> None:
        def leave() -> None:
            self._may_lose_work = True
            self._close_screens()

        if not (self.screens or self._may_lose_work):
            self.context.saving.retry()
            if self.context.saving.problem:
                self.screens += Menu(self.context), ask_before_quitting(self.context, leave)

    def _leave_if_deleted(self) -> None:
        """What is under way for a person who has gone must not pass to the next one."""
        people = self.context.people
        before, self._playing = self._playing, people.present
        if not people.find(before.player_id):
            self._close_screens(keep=1)
            self.context.notices.show(
                f"{before.name} is deleted. {self._playing.name} is playing now."
            )

    def _close_screens(self, keep: int = 0) -> None:
        if len(self.screens) > keep:
            try:
                self.screens.pop().close()
            finally:  # A screen that is broken must not keep the one below from saving its game.
                self._close_screens(keep)

    def _follow_screens(self) -> None:
        if not self.screens:
            return
        top = self.screens[-1]
        if top.closed:
            self.screens.pop()
            if isinstance(top, More):  # What was chosen there is the doing of the screen beneath.
                self._follow_screens()
                return
        opener = top
        while opened := opener.opened:  # A new screen may have opened another over itself.
            self.screens.append(opened)
            opener.opened, opener = None, opened
        if wanted := self.context.next_activity:
            self.context.next_activity = None
            self._close_screens(keep=1)
            self.screens.append(screen_for(self.context, wanted))
        if self.screens and self.screens[-1] is not top:
            # Lists lay themselves out as they are drawn, and more events may follow in this frame.
            self.screens[-1].resume()
            self.screens[-1].draw(self.window.get_surface())

    def _draw(self, surface: pygame.Surface) -> None:
        top, warning, scale = self.screens[-1], self.context.warning, theme.scale_of(surface)
        pygame.key.set_repeat(*(350, 45) if top.repeats_keys else (0, 0))
        if self._typing != top.takes_text:
            self._typing = top.takes_text
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()
        if self._theme != self.context.options[THEME]:
            self._theme = self.context.options[THEME]
            theme.use(self._theme)
        theme.COMFORT.is_calm = self.context.options[CALM]
        theme.COMFORT.smallest_text = (
            _LARGER_TEXT * scale if self.context.options[LARGE_TEXT] else 0
        )
        surface.fill(theme.BACKGROUND)
        top.draw(surface)
        draw_buttons(self.buttons()[0], surface, self.context.pointer)
        if message := warning or self.context.notices.text:
            banner = surface.fill(
                theme.WARNING if warning else theme.SELECTED, (0, 0, surface.width, 30 * scale)
            )
            write(surface, message, 16, theme.TEXT, banner.width - 20, center=banner.center)
        self.window.flip()


def _first_size() -> tuple[int, int]:
    """Most of the desktop's height, however many pixels that has."""
    desktop = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
    fitted = pygame.Rect((0, 0), theme.WINDOW_SIZE).fit(desktop.scale_by(0.9, 0.8))
    return max(fitted.size, theme.SMALLEST_WINDOW)


def run_game() -> None:
    gc.freeze()  # Searching all that the libraries have loaded would drop frames.
    window = Window()
    try:
        window.run()
    finally:
        window.close()  # Saves a game in progress, also after Ctrl-C.
