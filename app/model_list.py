"""The models that the menu offers: the shipped ones, and all in the user's folder."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from data.errors import InputError
from models.catalog import SHIPPED, saved_models
from models.model_file import load_model

_SHIPPED_TITLES = {"dqn": "DQN", "cnn": "CNN", "rf": "Random forest"}


@dataclass(frozen=True)
class ListedModel:
    title: str
    path: Path
    taught_by: str = ""
    record: str = ""


class ModelList:
    """`refresh` reads files, so it is for a worker thread; `models` can be drawn at any time."""

    def __init__(self) -> None:
        self.models = [ListedModel(_SHIPPED_TITLES[name], path) for name, path in SHIPPED.items()]

    def refresh(self) -> None:
        shipped = [(model.title, model.path) for model in self.models[: len(SHIPPED)]]
        self.models = [_describe(*model) for model in [*shipped, *saved_models().items()]]


def _describe(title: str, path: Path) -> ListedModel:
    try:
        return _read_card(title, path, path.stat().st_mtime_ns)
    except OSError as error:
        return ListedModel(title, path, f"Cannot be opened: {error.strerror}")


@lru_cache(maxsize=4096)
def _read_card(title: str, path: Path, _modified: int) -> ListedModel:
    try:
        _, card = load_model(path)
    except InputError as error:
        return ListedModel(title, path, str(error).replace(str(path), "This file"))
    record = "" if card.mean_score is None else f"averages {card.mean_score:.0f} on {card.board}"
    return ListedModel(title, path, f"Taught by {card.taught_by}", record)
