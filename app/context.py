"""What all screens share."""

from concurrent.futures import ThreadPoolExecutor

from app.model_list import ModelList
from app.preferences import Preferences
from data.recorder import Recorder
from data.words import count


class Context:
    """The person's settings, games and models, and threads for anything that takes time."""

    def __init__(self) -> None:
        self.preferences = Preferences()
        self.recorder = Recorder()
        self.workers = ThreadPoolExecutor(4)
        self.models = ModelList()

    @property
    def warning(self) -> str:
        """What the disk has refused, if anything."""
        if self.recorder.unsaved:
            return f"{count(len(self.recorder.unsaved), 'game')} not saved: {self.recorder.problem}"
        if self.preferences.problem:
            return f"Settings and best scores not saved: {self.preferences.problem}"
        return ""

    def close(self) -> None:
        self.recorder.retry()
        self.preferences.retry()
        self.workers.shutdown(wait=False, cancel_futures=True)
