"""How long work says how far it has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

type OnProgress = Callable[[float], object]
"""It is called with the share done, from 0 to 1."""
type Say = Callable[[str], object]
"""It is called with a line for the user."""


def unreported(share: float) -> None:
    """For a caller that shows no progress."""


def part_of(on_progress: OnProgress, start: float, end: float) -> OnProgress:
    """For one step, which takes the whole work from `start` to `end`."""
    return lambda share: on_progress(start + share * (end - start))


@contextmanager
def progress_bar(title: str) -> Iterator[OnProgress]:
    """In a terminal. Elsewhere it shows nothing."""
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=title, total=1, bar_format=layout, leave=False, disable=None) as bar:
        yield lambda share: bar.update(share - bar.n)
