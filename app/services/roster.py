"""The AI players that the screens offer: shipped, scripted, and all in the user's folder."""

import re
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from app.services.looks import RIVAL, Look
from app.services.own_clones import ROLES, Role
from app.services.settings.people import People
from app.services.threads import in_thread
from data.mazes import title_of
from models.catalog import SHIPPED, find_player, is_built_in, model_paths_like, saved_models
from models.model_file import ModelCard, Teacher, load_model
from plumbing.errors import InputError, reason
from plumbing.files import holds, is_plain_name, write_bytes, write_new
from plumbing.home import models_folder
from plumbing.words import slug
from snake_engine.rules import Rules


@dataclass(frozen=True)
class Listed:
    key: str
    """What `find_player` takes."""
    title: str
    about: str = ""
    record: str = ""
    path: Path | None = None
    """The file, if it is one of the user's own."""
    teacher: Teacher = Teacher.OTHER
    kind: str = ""
    score_was_fitted: bool = False
    role: Role | None = None
    """If "Clone me" made it."""
    look: Look | None = None
    """If it is not the roster's to say."""

    @staticmethod
    def of(path: Path) -> Listed:
        return _described(Listed(str(path), path.stem, path=path), path)

    @property
    def name(self) -> str:
        """As the commands take it. It does not depend on where the user's folder lies."""
        return self.path.stem if self.path else self.key


_RESCAN_SECONDS = 1.0
_SHIPPED_TITLES = {
    "dqn": "DQN",
    "dqn-board": "DQN, no hints",
    "dqn-sprint": "Sprint DQN",
    "cnn": "CNN",
    "rf": "Random forest",
}
_KINDS = {
    "rf": "forest",
    "cnn": "CNN",
    "dqn": "DQN",
    "champion": "champion",
    "tree": "tree",
    "logreg": "linear model",
    "knn": "neighbours model",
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
    Listed("solver", "Solver", "Scripted. Plans a way on which it cannot be trapped"),
    Listed("cycle", "Cycle", "Scripted. Visits every cell in turn"),
    Listed("random", "Random", "Scripted. Has no idea"),
]


class Roster:
    """`refresh` reads files, so it is for a thread. The lists can be drawn at any time."""

    scripted_levels = _LEVELS
    """From the weakest up."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._shipped = [
            Listed(name, title, teacher=Teacher.AI if name in ("cnn", "rf") else Teacher.REWARDS)
            for name, title in _SHIPPED_TITLES.items()
        ]
        self._saved: list[Listed] = []
        self._scan: Future[None] | None = None
        self._since_scan = _RESCAN_SECONDS

    def keep_fresh(self, seconds: float) -> None:
        """For a screen that should notice models which are trained while it is open."""
        self._since_scan += seconds
        if self._since_scan >= _RESCAN_SECONDS and (not self._scan or self._scan.done()):
            self._scan, self._since_scan = in_thread(self.refresh), 0.0

    def refresh(self) -> None:
        self._shipped = [_described(each, SHIPPED[each.key]) for each in self._shipped]
        self._saved = [*map(Listed.of, saved_models().values())]

    def delete(self, model: Listed) -> None:
        if model.path:
            model.path.unlink(missing_ok=True)
            self._people.note_model_moved(model.path, None)
            self._saved = [each for each in self._saved if each.path != model.path]

    def rename(self, model: Listed, name: str) -> None:
        if name == model.name or not model.path:
            return
        if not is_plain_name(name):
            raise InputError("Use letters, digits, spaces and hyphens.")
        path, others = models_folder() / f"{name}.onnx", saved_models().keys() - {model.name}
        if is_built_in(name) or name.casefold() in map(str.casefold, others):
            raise InputError("Another player has that name.")
        try:
            model.path.rename(path)
        except OSError as error:
            raise InputError(f"It cannot be renamed: {reason(error)}") from error
        self._people.note_model_moved(model.path, path)
        renamed = replace(model, key=str(path), title=name, path=path)
        self._saved = [renamed if each.path == model.path else each for each in self._saved]

    @property
    def own_clones(self) -> list[Listed]:
        clones = self._people.present.clones
        return [model for model in self._saved if model.name in clones]

    @property
    def models(self) -> list[Listed]:
        """All but other people's clones."""
        clones = {name for person in self._people.everyone for name in person.clones}
        shared = [model for model in self._saved if model.name not in clones]
        return [*self._shipped, *self.own_clones, *shared]

    def look_of(self, model: Listed) -> Look:
        """A person's twin, clone and champion wear their colours."""
        for person in self._people.everyone:
            if model.path and model.role and model.name in person.clones:
                return replace(person.look, face=model.role.name)
        return model.look or Look(RIVAL, face=model.kind if model.path else model.key)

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
        card = _read_card(path, path.stat().st_mtime_ns)
    except OSError as error:
        return replace(model, about=f"Cannot be opened: {reason(error)}")
    if isinstance(card, InputError):
        return replace(model, about=str(card).replace(str(path), "This file"))
    role = next((role for role in ROLES if role.is_of(card)), None)
    return replace(
        model,
        title=_title(model, card, role),
        about=_about(card, role),
        record=_record(card),
        teacher=card.teacher,
        kind=card.kind,
        score_was_fitted=card.score_was_fitted,
        role=role,
    )


@lru_cache(maxsize=4096)
def _read_card(path: Path, _modified: int) -> ModelCard | InputError:
    """An error is returned, so that it is remembered too."""
    try:
        return load_model(path)[1]
    except InputError as error:
        return error.with_traceback(None)


def _title(model: Listed, card: ModelCard, role: Role | None) -> str:
    """A name that someone chose stays. One that we made up comes to say whose model it is."""
    names = [*(card.nicknames or {}).values()]
    if role and len(names) == 1 and model.name == slug(f"{names[0]} {role.name}"):
        return f"{names[0]}'s {role.name}"
    kind, _, number = model.name.rpartition("-")
    if not (model.path and number.isdecimal() and kind in _KINDS):
        return model.title
    if card.teacher is Teacher.REWARDS:
        whose = "Self-taught"
    elif card.teacher is Teacher.AI:
        whose = "An AI's"
    else:
        whose = f"{' and '.join(names)}'s" if 0 < len(names) < 3 else "A group's"
    return f"{whose} {_KINDS[kind]} {number}"


def _about(card: ModelCard, role: Role | None) -> str:
    remarks = []
    if card.assisted:
        remarks.append("Assisted")
    if role:
        remarks.append(role.about)
    if card.observation == "board":
        remarks.append("Sees only the board")
    return ". ".join([*remarks, f"Taught by {_in_millions(card.taught_by)}"])


def _in_millions(text: str) -> str:
    return re.sub(r"\b(\d{1,3}),\d{3},\d{3}\b", r"\1 million", text)


def _record(card: ModelCard) -> str:
    if card.mean_score is None:
        return ""
    if card.score_was_fitted:
        return f"averages {card.mean_score:.0f} on {title_of(card.board)}, fitted"
    with suppress(ValueError):
        if most_moves := Rules.parse(card.board, card.rules).max_steps:
            return f"averages {card.mean_score:.0f} in {most_moves:,} moves"
    return f"averages {card.mean_score:.0f} on {title_of(card.board)}"
