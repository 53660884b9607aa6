"""The AI players that the screens offer: shipped, scripted, and all in the user's folder."""

import ntpath
import re
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self

from app.services.own_clones import CLONE, TWIN
from app.services.preferences import Preferences
from models.catalog import SHIPPED, find_player, is_built_in, model_paths_like, saved_models
from models.model_file import load_model
from plumbing.errors import InputError, reason
from plumbing.files import holds, write_bytes, write_new
from plumbing.home import models_folder

REWARDS, PEOPLE, AIS, OTHERS = GROUPS = (
    *(f"Taught by {teacher}" for teacher in ("rewards", "people", "another AI")),
    "Others",
)


@dataclass(frozen=True)
class Listed:
    key: str
    """What `find_player` takes."""
    title: str
    about: str = ""
    record: str = ""
    path: Path | None = None
    """The file, if it is one of the user's own."""
    group: str = OTHERS
    kind: str = ""
    score_was_fitted: bool = False
    role: str = ""
    """The name of its `Role`, if "Clone me" made it."""

    @classmethod
    def of(cls, path: Path) -> Self:
        return cls(str(path), path.stem, path=path)


_SHIPPED_TITLES = {
    "dqn": "DQN",
    "dqn-board": "DQN, no hints",
    "dqn-sprint": "Sprint DQN",
    "cnn": "CNN",
    "rf": "Random forest",
}
_LEVELS = [
    Listed("sleepy", "Sleepy", "Scripted. Seldom notices the food"),
    Listed("drowsy", "Drowsy", "Scripted. Notices it now and then"),
    Listed("dawdler", "Dawdler", "Scripted. Gets there in the end"),
    Listed("keen", "Keen", "Scripted. Misses some turns"),
    Listed("sharp", "Sharp", "Scripted. Pays attention half of the time"),
    Listed("swift", "Swift", "Scripted. Pays attention most of the time"),
    Listed("greedy", "Greedy", "Scripted. Takes the shortest safe way"),
]
_YARDSTICKS = [
    Listed("cycle", "Cycle", "Scripted. Visits every cell in turn"),
    Listed("random", "Random", "Scripted. Has no idea"),
]


class Roster:
    """`refresh` reads files, so it is for a thread. The lists can be drawn at any time."""

    scripted_levels = _LEVELS
    """From the weakest up."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._shipped = [
            Listed(name, title, group=REWARDS if name.startswith("dqn") else AIS)
            for name, title in _SHIPPED_TITLES.items()
        ]
        self._saved: list[Listed] = []

    def refresh(self) -> None:
        self._shipped = [_described(each, SHIPPED[each.key]) for each in self._shipped]
        self._saved = [_described(Listed.of(path), path) for path in saved_models().values()]

    def delete(self, model: Listed) -> None:
        if model.path:
            model.path.unlink(missing_ok=True)
            self._preferences.note_model_moved(model.path, None)
            self._saved = [each for each in self._saved if each.path != model.path]

    def rename(self, model: Listed, name: str) -> None:
        if name == model.title or not model.path:
            return
        if not re.fullmatch(r"\w[\w '()-]*", name) or ntpath.isreserved(name):
            raise InputError("Use letters, digits, spaces and hyphens.")
        path, others = models_folder() / f"{name}.onnx", saved_models().keys() - {model.title}
        if is_built_in(name) or name.casefold() in map(str.casefold, others):
            raise InputError("Another player has that name.")
        try:
            model.path.rename(path)
        except OSError as error:
            raise InputError(f"It cannot be renamed: {reason(error)}") from error
        self._preferences.note_model_moved(model.path, path)
        renamed = replace(model, key=str(path), title=name, path=path)
        self._saved = [renamed if each.path == model.path else each for each in self._saved]

    @property
    def own_clones(self) -> list[Listed]:
        clones = self._preferences.person.clones
        return [model for model in self._saved if model.title in clones]

    @property
    def models(self) -> list[Listed]:
        """All but other people's clones."""
        clones = {name for person in self._preferences.people for name in person.clones}
        shared = [model for model in self._saved if model.title not in clones]
        return [*self._shipped, *self.own_clones, *shared]

    def shipped(self, name: str) -> Listed:
        return next(model for model in self._shipped if model.key == name)

    @property
    def everyone(self) -> list[Listed]:
        return list(
            dict.fromkeys([*self.models, *self._saved, _LEVELS[-1], *_YARDSTICKS, *_LEVELS])
        )


def add_model(file: Path) -> Path:
    """Copy someone's model into the user's folder, if it can play and is not there yet."""
    find_player(str(file.resolve(strict=True)))
    content = file.read_bytes()
    for path in saved_models().values():
        if holds(path, content):
            return path
    return write_new(model_paths_like(file.stem), partial(write_bytes, content=content))


def _described(model: Listed, path: Path) -> Listed:
    try:
        return replace(model, **_read_card(path, path.stat().st_mtime_ns))
    except OSError as error:
        return replace(model, about=f"Cannot be opened: {reason(error)}")


@lru_cache(maxsize=4096)
def _read_card(path: Path, _modified: int) -> dict[str, Any]:
    try:
        _, card = load_model(path)
    except InputError as error:
        return {"about": str(error).replace(str(path), "This file")}
    record = "" if card.mean_score is None else f"averages {card.mean_score:.0f} on {card.board}"
    if record and (limit := re.search(r"max_steps=(\d{1,10})", card.rules)):
        record = f"averages {card.mean_score:.0f} in {int(limit[1]):,} moves"
    if record and card.score_was_fitted:
        record += ", fitted"
    marks = ["Assisted"] * bool(card.assisted)
    role = next((role for role in (TWIN, CLONE) if role.is_of(card)), None)
    marks += [role.about] if role else []
    marks += ["Sees only the board"] * (card.observation == "board")
    about = ". ".join([*marks, f"Taught by {card.taught_by}"])
    if first_source := re.match(r"[\d,]+ (human|unlabelled|AI) game", card.taught_by):
        group = AIS if first_source[1] == "AI" else PEOPLE
    else:
        group = REWARDS if card.kind == "dqn" else OTHERS
    return {
        "about": about,
        "record": record,
        "group": group,
        "kind": card.kind,
        "score_was_fitted": card.score_was_fitted,
        "role": role.name if role else "",
    }
