"""Finds players by name, and names new ones."""

from collections.abc import Iterator
from itertools import count, starmap
from pathlib import Path

from data.own_observation import own_observation
from models.learned import LearnedPlayer
from models.player import Player
from models.plugin import PluginPlayer
from models.scripted import Cycle, Daydreamer, Greedy, Random
from models.solver import Solver
from plumbing.errors import InputError
from plumbing.files import numbered
from plumbing.home import models_folder
from plumbing.own_code import names_code

SHIPPED = {
    name: Path(__file__).parent / "shipped" / f"{name}.onnx"
    for name in ("dqn", "dqn-board", "dqn-sprint", "cnn", "rf")
}
_ATTENTIONS = {
    "sleepy": 0.04,
    "drowsy": 0.07,
    "dawdler": 0.16,
    "keen": 0.36,
    "sharp": 0.5,
    "swift": 0.7,
}
_PLAYERS: list[Player] = [
    Greedy(),
    Solver(),
    Cycle(),
    Random(),
    *starmap(Daydreamer, _ATTENTIONS.items()),
]
SCRIPTED = {player.name: player for player in _PLAYERS}


def saved_models() -> dict[str, Path]:
    """The user's own models by name, newest first."""
    paths = [path for path in models_folder().glob("*.onnx") if path.is_file()]
    return {path.stem: path for path in sorted(paths, key=lambda path: -path.stat().st_mtime)}


def is_built_in(name: str) -> bool:
    """A saved model with such a name could not be asked for by it."""
    return name.casefold() in SCRIPTED | SHIPPED


def _with_code(name: str) -> tuple[str, str]:
    """Split `MODEL+module:factory`. A saved model or a file with that very name is not split."""
    model, plus, code = name.rpartition("+")
    split = plus and names_code(code) and not Path(name).exists() and name not in saved_models()
    return (model, code) if split else (name, "")


def model_file(name: str) -> Path | None:
    """The file that `find_player` would load."""
    name = _with_code(name)[0]
    if name in SCRIPTED:
        return None
    return (saved_models() | SHIPPED).get(name, Path(name) if Path(name).is_file() else None)


def named_player(name: str) -> Player:
    """`find_player`, for a name that someone typed and may mean their own model by."""
    if name in SCRIPTED | SHIPPED and (own := saved_models().get(name)):
        raise InputError(
            f"{name} is a built-in player, and also your model {own}: rename that file"
        )
    return find_player(name)


def find_player(name: str) -> Player:
    """The player with this shipped name, saved name, path or `module:factory`, in that order."""
    if name in SCRIPTED:
        return SCRIPTED[name]
    if path := model_file(name):
        code = _with_code(name)[1]
        return LearnedPlayer.load(path, path.stem, own_observation(code) if code else None)
    if names_code(name):
        return PluginPlayer(name)
    known = ", ".join([*SHIPPED, *SCRIPTED, *list(saved_models())[:10]])
    raise InputError(f"there is no player or model file {name!r}; try one of {known}")


def new_model_paths(kind: str) -> Iterator[Path]:
    """Names such as rf-3, for `write_new` to take the first free one."""
    return (models_folder() / f"{kind}-{number}.onnx" for number in count(1))


def model_paths_like(name: str) -> Iterator[Path]:
    """A name and its numbered forms, for `write_new`, without any that is built in."""
    paths = numbered(models_folder() / f"{Path(name).name}.onnx")
    return (path for path in paths if not is_built_in(path.stem))
