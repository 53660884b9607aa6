"""Runs long work in another process, where it cannot slow the window and can be stopped at once."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from plumbing.command_line import collect_garbage_rarely
from plumbing.errors import InputError, describe

Tell = Callable[[Any], None]


class Job:
    """Calls `work(tell, *arguments)`. What that tells arrives in `news`."""

    def __init__(self, work: Callable[..., None], *arguments: object) -> None:
        # A forked copy of a process with threads and a window is not safe to use.
        processes = multiprocessing.get_context("spawn")
        self._inbox, outbox = processes.Pipe(duplex=False)
        self._process = processes.Process(target=_run, args=(outbox, work, arguments), daemon=True)
        self._process.start()
        outbox.close()
        self.done = False
        self.problem = ""

    def news(self) -> list[Any]:
        told = []
        try:
            while not self.done and self._inbox.poll():
                kind, content = self._inbox.recv()
                if kind == "news":
                    told.append(content)
                else:
                    self.done, self.problem = True, content
        except (EOFError, OSError):
            self.done, self.problem = True, "The work stopped unexpectedly."
        return told

    def cancel(self) -> None:
        """Files appear whole or not at all, so killing the process is safe."""
        self.done = True
        self._process.kill()
        self._process.join()
        self._inbox.close()


def _run(outbox: Connection, work: Callable[..., None], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to act on.
    if hasattr(os, "nice"):
        os.nice(10)
    collect_garbage_rarely()
    problem = ""
    try:
        work(lambda content: outbox.send(("news", content)), *arguments)
    except BrokenPipeError:
        return  # The window was killed.
    except (InputError, OSError) as error:
        problem = describe(error)
    outbox.send(("end", problem))
