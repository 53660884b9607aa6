"""Models that learned from a whole class. The class keeps a copy of each that is in the menu."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

from app.services import training
from app.services.training import TrainedImitator
from data.classes.classroom import Classroom
from models.catalog import saved_models
from models.model_file import card_in, cards_of, model_bytes
from plumbing.errors import InputError
from plumbing.files import holds, write_bytes

_MARK = "of_class"
_SECONDS_TO_COPY = 60


def _copies(classroom: Classroom) -> list[Path]:
    return sorted((classroom.home / "trained").glob("*.onnx"))


def has_any(classroom: Classroom) -> bool:
    return bool(_copies(classroom))


def latest(classroom: Classroom) -> Path | None:
    """One without a mark is from the second release, and may know a pupil who is left out."""
    for path, card in cards_of(_copies(classroom)[-1:]):
        if _MARK in card.provenance or not classroom.left_out:
            return path
    return None


def keep(classroom: Classroom, trained: TrainedImitator) -> Path:
    """Add a model to the menu, unless the class has changed so that it may not be kept."""
    import onnx  # Slow to import.

    classroom.refresh()
    if any(key in classroom.left_out for key in trained.examples):
        raise InputError("A pupil was left out since it was trained. Train it again.")
    card, folder = card_in(trained.model, "The model"), classroom.home / "trained"
    card = replace(card, provenance=card.provenance | {_MARK: classroom.home.name})
    marked = model_bytes(onnx.load_model_from_string(trained.model), card)
    folder.mkdir(exist_ok=True)
    write_bytes(folder / f"{time.time_ns()}.onnx", marked, make_folder=False)
    return training.keep(replace(trained, model=marked))


def delete_all(classroom: Classroom) -> None:
    """From the menu too, under whatever names they now have."""
    for path, card in cards_of(saved_models().values()):
        if card.provenance.get(_MARK) == classroom.home.name:
            path.unlink()
    for copy in _copies(classroom):
        if original := _unmarked_original(copy):
            original.unlink()
    shutil.rmtree(classroom.home / "trained", ignore_errors=True)


def _unmarked_original(copy: Path) -> Path | None:
    """Another model may have the same bytes, but only the original was saved just before."""
    content, copied_at = copy.read_bytes(), copy.stat().st_mtime
    ages = {
        path: copied_at - path.stat().st_mtime
        for path in saved_models().values()
        if holds(path, content)
    }
    earlier = [path for path, age in ages.items() if 0 <= age < _SECONDS_TO_COPY]
    return min(earlier, key=ages.__getitem__, default=None)
