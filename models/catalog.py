"""Finds players by name, and names new ones."""

import re
from itertools import count
from pathlib import Path

from data.errors import InputError
from data.home import models_folder
from models.learned import LearnedPlayer
from models.player import Player
from models.plugin import PluginPlayer
from models.scripted import Cycle, Daydreamer, Greedy, Random

SHIPPED = {
    name: Path(__file__).parent / "shipped" / f"{name}.onnx" for name in ("dqn", "cnn", "rf")
}
_DAYDREAMERS = Daydreamer("sleepy", 0.04), Daydreamer("dawdler", 0.16), Daydreamer("keen", 0.36)
SCRIPTED: dict[str, Player] = {
    player.name: player for player in (Greedy(), Cycle(), Random(), *_DAYDREAMERS)
}


def saved_models() -> dict[str, Path]:
    """The user's own models by name, newest first."""
    paths = [path for path in models_folder().glob("*.onnx") if path.is_file()]
    return {path.stem: path for path in sorted(paths, key=lambda path: -path.stat().st_mtime)}


def find_player(name: str) -> Player:
    """The player with this shipped name, saved name, path or `module:factory`, in that order."""
    if name in SCRIPTED:
        return SCRIPTED[name]
    models = saved_models() | SHIPPED
    if name in models:
        return LearnedPlayer.load(models[name], name)
    if Path(name).is_file():
        return LearnedPlayer.load(Path(name), Path(name).stem)
    if re.fullmatch(r"[\w.]+:[\w.]+", name):
        return PluginPlayer(name)
    known = ", ".join([*SHIPPED, *SCRIPTED, *list(saved_models())[:10]])
    raise InputError(f"there is no player or model file {name!r}; try one of {known}")


def new_model_path(kind: str) -> Path:
    """The first unused name such as rf-3."""
    paths = (models_folder() / f"{kind}-{number}.onnx" for number in count(1))
    return next(path for path in paths if not path.exists())
