"""Checks an installation or a build without a display, in a folder that it then removes."""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import pygame

from app.play.steering import DIRECTION_KEYS
from app.screens.ais.watch import Watch
from app.screens.clone_me.cloning import clone_me
from app.screens.common.working import Working
from app.screens.play.play import Play
from app.services.jobs import Job, Work
from app.services.roster import Listed
from app.services.settings.speeds import moves_a_second
from app.services.training import train_dqn, train_from_files
from app.window import Window
from data.formats.game_rows import to_row
from data.reading import read_games
from models.catalog import SHIPPED, find_player, saved_models
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.flags import Flags
from plumbing.home import games_folder
from training.dqn.config import Config
from training.imitation.learners import KINDS
from training.imitation.settings import preset
from training.needs import has_torch, require_torch

_PATIENCE_SECONDS = 600
_GAMES, _SCORE = 4, 20


class Settings(Flags):
    """Play each shipped model, record games, and train each kind of model, with no display."""

    require_torch: bool = False  # Fail if PyTorch is missing. Otherwise networks are skipped.


def main(arguments: Sequence[str]) -> None:
    if parse(Settings(), arguments, "selftest").require_torch:
        require_torch("the whole self-test")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COPYHEAD_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        window = Window()
        try:
            for name in SHIPPED:
                _watch(window, name)
            _record(window)
            _clone(window)
            _train_each_kind(window)
            _prepare_upload(window)
        finally:
            window.close()
    print("All is well.")


def _require(holds: object, what: str) -> None:
    if not holds:
        raise InputError(f"the self-test failed: {what}")
    print(f"ok: {what}")


def _run_until(window: Window, done: Callable[[], object], pause: float = 0) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not done() and time.monotonic() < deadline:
        window.frame([], 1.001 / moves_a_second("Normal", 0))
        time.sleep(pause)


def _watch(window: Window, name: str) -> None:
    window.screens[1:] = [watch := Watch(window.context, Listed(name, name), seed=0)]
    _run_until(window, lambda: watch.paused or watch.match.score >= 3)
    _require(watch.match.score >= 3, f"{name} plays")


def _record(window: Window) -> None:
    """A script presses the keys."""
    keys, script = {way: key for key, way in DIRECTION_KEYS.items()}, find_player("greedy")
    for _ in range(_GAMES):
        window.screens[1:] = [play := Play(window.context)]
        while play.match.score < _SCORE and not play.over:
            key = keys[script.act(play.match.boards)[0]]
            seconds = 1.001 / play.speed if play.started else 0  # The first key moves by itself.
            window.frame([pygame.Event(pygame.KEYDOWN, key=key)], seconds)
        play.close()
    _require(len(read_games([games_folder()]).games) == _GAMES, "games are recorded and read back")


def _clone(window: Window) -> None:
    window.screens[1:] = [clone_me(window.context)]
    _run_until(window, lambda: not isinstance(window.screens[-1], Working), pause=0.05)
    outcome = getattr(window.screens[-1], "detail", "no problem")
    _require(len(saved_models()) == 2, f"a twin and a clone are trained ({outcome})")
    for name in saved_models():
        _watch(window, name)


def _train_each_kind(window: Window) -> None:
    for name, kind in KINDS.items():
        settings = replace(preset("default"), model=name, games=10)
        job = Job(train_from_files, settings, [games_folder()])
        _train(window, name, job, needs_torch=kind.needs_torch)
    _train(window, "dqn", Job(train_dqn, Config(minutes=0.03, board="8x8")), needs_torch=True)


def _train[Result](window: Window, kind: str, job: Work[Result], *, needs_torch: bool) -> None:
    if needs_torch and not has_torch():
        print(f"skipped: training {kind}, which needs PyTorch")
        return
    before = saved_models().keys()
    window.screens[1:] = [Working(window.context, kind, "", job, lambda _: None)]
    _run_until(window, lambda: not isinstance(window.screens[-1], Working), pause=0.05)
    new, problem = saved_models().keys() - before, getattr(window.screens[-1], "detail", "")
    _require(new and find_player(min(new)), f"{kind} is trained {problem}".strip())


def _prepare_upload(window: Window) -> None:
    """Nothing is sent."""
    import certifi

    from data.sharing import collector, sheet  # noqa: F401 (a build might lack them)

    row = to_row(read_games([games_folder()]).games[0])
    _require(row and Path(certifi.where()).exists(), "a game can be packed for upload")
