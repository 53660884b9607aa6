"""Work that is short enough for a thread. Longer work is a `Job`."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread


def in_thread[Value](work: Callable[[], Value]) -> Future[Value]:
    """Unlike an executor's, the thread does not hold up quitting."""
    future: Future[Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
