"""Finds players."""

from pathlib import Path
from typing import Protocol, runtime_checkable

from models.catalog import named_player
from models.player import Player


@runtime_checkable
class HasPlayer(Protocol):
    """What `clone` and `train_dqn` return."""

    @property
    def player(self) -> Player: ...


type AnyPlayer = str | Path | Player | HasPlayer


def load_player(player: AnyPlayer) -> Player:
    """By a built-in name, a saved model's name, a file, or `module:factory`."""
    if isinstance(player, str | Path):
        return named_player(str(player))
    return player.player if isinstance(player, HasPlayer) else player
