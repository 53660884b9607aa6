"""What people are told when something goes wrong that is not their doing."""

import sys
import time

import pygame
import pytest

from app import __main__, window
from app.screens.play.play import Play
from app.services.jobs import Job
from plumbing.home import logs_folder
from tests.driver import recorded


@pytest.fixture
def dialogs(monkeypatch):
    """As if there were a real screen."""
    shown = []
    pygame.display.init()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy,")
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: shown.append(text))
    return shown


def launch(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["copyhead", *arguments])
    with pytest.raises(SystemExit) as stop:
        __main__.main()
    return stop.value.code


def test_an_error_in_the_window_saves_the_game_and_says_where_its_log_is(monkeypatch, dialogs):
    def play_and_fail(self):
        self.screens += [Play(self.context), broken := Play(self.context)]
        self.screens[1].handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_UP))
        broken.close = lambda: 1 / 0
        raise KeyError("Zoë")

    monkeypatch.setattr(window.Window, "run", play_and_fail)
    line = launch(monkeypatch)
    [log], [dialog] = logs_folder().iterdir(), dialogs
    assert line.startswith("error: an unexpected error") and str(log) in line and str(log) in dialog
    assert "KeyError: 'Zoë'" in log.read_text(encoding="utf-8") and len(recorded()) == 1


def test_an_error_at_start_up_is_shown_in_a_dialog(monkeypatch, dialogs):
    monkeypatch.delattr(pygame, "IS_CE")
    assert launch(monkeypatch) and dialogs[0].startswith("Pygame-ce is missing")


def test_with_no_display_it_says_so_and_does_not_play_on_unseen(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    assert launch(monkeypatch) == "error: cannot open a window: there is no display"


@pytest.mark.parametrize(("command", "shown"), [("selftest", 0), ("gif", 1)])
def test_with_no_console_only_selftest_fails_without_a_dialog(monkeypatch, dialogs, command, shown):
    monkeypatch.setattr(__main__, "IS_BUILD", True)
    monkeypatch.setattr(__main__, "dispatch", lambda arguments: 1 / 0)
    for stream in "stdout", "stderr":
        monkeypatch.setattr(sys, stream, None)
    assert "ZeroDivisionError" in launch(monkeypatch, command) and len(dialogs) == shown


def test_an_error_in_a_job_is_logged_too():
    job, deadline = Job(int), time.monotonic() + 90
    while not job.done and time.monotonic() < deadline:
        job.poll()
        time.sleep(0.05)
    [log] = logs_folder().iterdir()
    assert str(log) in job.problem and "TypeError" in log.read_text(encoding="utf-8")
