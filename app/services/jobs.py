"""Runs long work in another process, where it cannot slow the window and can be stopped at once."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Concatenate, Never, Protocol

from app.crashes import log_error
from plumbing.command_line import collect_garbage_rarely
from plumbing.errors import InputError, describe
from plumbing.files import sweep_after
from plumbing.home import classes_folder, exports_folder, models_folder, runs_folder


@dataclass(frozen=True)
class _Said:
    line: str


@dataclass(frozen=True)
class _Advanced:
    share: float


@dataclass(frozen=True)
class _Sent[Update]:
    update: Update


@dataclass(frozen=True)
class _Finished[Result]:
    result: Result


@dataclass(frozen=True)
class _Failed:
    problem: str


type _Message[Result, Update] = _Said | _Advanced | _Sent[Update] | _Finished[Result] | _Failed


class Reporter[Update = Never]:
    """How the work tells the window how it is going. Any of its threads may use it."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._one_at_a_time = pipe, Lock()

    def say(self, line: str) -> None:
        self._post(_Said(line))

    def advance(self, share_done: float) -> None:
        self._post(_Advanced(share_done))

    def send(self, update: Update) -> None:
        self._post(_Sent(update))

    def _post(self, message: _Message[Never, Update]) -> None:
        with self._one_at_a_time:
            self._pipe.send(message)

    @property
    def asked_to_stop(self) -> bool:
        """Also true once the window has gone."""
        return self._pipe.poll()


class Work[Result](Protocol):
    """Whatever a screen can wait for."""

    line: str
    share: float
    done: bool
    problem: str
    result: Result
    """Once it is done with no problem."""

    def poll(self) -> object: ...

    def cancel(self) -> None: ...


class Job[Result, Update = Never]:
    """Calls `work(reporter, *arguments)` in another process. The first `poll` starts it."""

    result: Result

    def __init__[**Arguments](
        self,
        work: Callable[Concatenate[Reporter[Update], Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        self._call = work, arguments, named
        self._process: BaseProcess | None = None
        self._inbox = deque[_Message[Result, Update]]()
        self.line, self.share = "", 0.0
        self.done, self.has_result, self.problem = False, False, ""

    def _start(self) -> None:
        # A forked copy of a process with threads and a window is not safe to use.
        processes = multiprocessing.get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._process = processes.Process(target=_run, args=(theirs, *self._call), daemon=True)
        self._process.start()
        theirs.close()
        Thread(target=self._listen, daemon=True).start()  # A large message takes a while to come.

    def _listen(self) -> None:
        try:
            while True:
                self._inbox.append(self._pipe.recv())
        except EOFError, OSError:
            self._inbox.append(_Failed("The work stopped unexpectedly."))

    def poll(self) -> list[Update]:
        """Take in the work's messages. Returns the updates among them."""
        if not (self._process or self.done):
            self._start()
        updates = []
        while self._inbox and not self.done:
            match self._inbox.popleft():
                case _Said(line):
                    self.line = line
                case _Advanced(share):
                    self.share = share
                case _Sent(update):
                    updates.append(update)
                case _Finished(result):
                    self.result, self.has_result, self.done = result, True, True
                case _Failed(problem):
                    self.problem, self.done = problem, True
        return updates

    def ask_to_stop(self) -> None:
        """For work that watches `Reporter.asked_to_stop`, and then ends in its own time."""
        with suppress(OSError):
            self._pipe.send("stop")

    def cancel(self) -> None:
        """Files appear whole or not at all, so killing the process is safe."""
        was_running, self.done = not self.done, True
        if self._process and was_running:
            self._process.kill()
            # A large process is slow to go. Quitting waits for it.
            Thread(target=_clear_up, args=[self._process]).start()


def _clear_up(process: BaseProcess) -> None:
    process.join()
    subfolders = [*runs_folder().glob("**/"), *classes_folder().glob("*/")]
    for folder in models_folder(), exports_folder(), *subfolders:
        sweep_after(process.pid or 0, folder)


def _run(
    pipe: Connection,
    work: Callable[..., object],
    arguments: tuple[object, ...],
    named: dict[str, object],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to act on.
    if hasattr(os, "nice"):
        os.nice(10)
    collect_garbage_rarely()
    with suppress(ConnectionError):  # The window was killed.
        try:
            pipe.send(_Finished(work(Reporter(pipe), *arguments, **named)))
        except (InputError, OSError) as error:
            pipe.send(_Failed(describe(error)))
        except Exception as error:
            pipe.send(_Failed(f"There was {log_error(error)}"))
