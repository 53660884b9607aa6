"""Runs long work in another process, where it cannot slow the window and can be stopped at once."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Any

from app.crashes import log_error
from plumbing.command_line import collect_garbage_rarely
from plumbing.errors import InputError, describe
from plumbing.files import sweep_after
from plumbing.home import classes_folder, exports_folder, models_folder, runs_folder


class Tell:
    """The work's end of the line to the window. Any of its threads may call it."""

    def __init__(self, line: Connection) -> None:
        self._line, self._one_at_a_time = line, Lock()

    def __call__(self, content: object) -> None:
        with self._one_at_a_time:
            self._line.send(("news", content))

    @property
    def asked_to_stop(self) -> bool:
        """Also true once the window has gone."""
        return self._line.poll()


class Job:
    """Calls `work(tell, *arguments)`. What that tells arrives in `news`."""

    def __init__(self, work: Callable[..., None], *arguments: object) -> None:
        # A forked copy of a process with threads and a window is not safe to use.
        processes = multiprocessing.get_context("spawn")
        self._line, theirs = processes.Pipe()
        self._process = processes.Process(target=_run, args=(theirs, work, arguments), daemon=True)
        self._process.start()
        theirs.close()
        self._inbox = deque[tuple[str, Any]]()
        self.done, self.problem = False, ""
        Thread(target=self._listen, daemon=True).start()  # A large message takes a while to come.

    def _listen(self) -> None:
        try:
            while True:
                self._inbox.append(self._line.recv())
        except EOFError, OSError:
            self._inbox.append(("end", "The work stopped unexpectedly."))

    def news(self) -> list[Any]:
        told = []
        while self._inbox and not self.done:
            kind, content = self._inbox.popleft()
            if kind == "news":
                told.append(content)
            else:
                self.done, self.problem = True, content
        return told

    def ask_to_stop(self) -> None:
        """For work that watches `Tell.asked_to_stop`, and then ends in its own time."""
        with suppress(OSError):
            self._line.send("stop")

    def cancel(self) -> None:
        """Files appear whole or not at all, so killing the process is safe."""
        self.done = True
        self._process.kill()
        Thread(target=self._clear_up).start()  # A large process is slow to go. Quitting waits.

    def _clear_up(self) -> None:
        self._process.join()
        for folder in (
            models_folder(),
            exports_folder(),
            *runs_folder().glob("**/"),
            *classes_folder().glob("*/"),
        ):
            sweep_after(self._process.pid or 0, folder)


def _run(line: Connection, work: Callable[..., None], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to act on.
    if hasattr(os, "nice"):
        os.nice(10)
    collect_garbage_rarely()
    with suppress(ConnectionError):  # The window was killed.
        try:
            work(Tell(line), *arguments)
            line.send(("end", ""))
        except (InputError, OSError) as error:
            line.send(("end", describe(error)))
        except Exception as error:
            line.send(("end", f"There was {log_error(error)}"))
