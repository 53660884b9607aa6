"""The models that "Clone me" keeps for a person: a twin, a clone and a champion."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from data.cleaning import TRIM
from models.catalog import saved_models
from models.model_file import ModelCard, cards_of, save_model
from plumbing.files import unused_path
from plumbing.home import models_folder
from plumbing.words import slug

if TYPE_CHECKING:
    from onnx import ModelProto

MOVES_TO_CLONE = 500
"""About a minute's play. From fewer, a clone has seldom learned its person's favourite side."""


def moves_to_learn_from(lengths: Iterable[int]) -> int:
    """From games of so many moves. A clone leaves out the last few of each."""
    return sum(max(0, moves - TRIM) for moves in lengths)


def moves_lacking(lengths: Iterable[int]) -> int:
    return max(0, MOVES_TO_CLONE - moves_to_learn_from(lengths))


class Kept(NamedTuple):
    path: Path
    replaced: list[str]
    """The names of earlier models that have gone."""


class Role(NamedTuple):
    name: str
    about: str

    def path_for(self, nickname: str, replaceable: list[Path]) -> Path:
        wanted = models_folder() / f"{slug(f'{nickname} {self.name}')}.onnx"
        return unused_path(wanted, replaceable)

    def ownership(self, player_id: str, path: Path) -> dict[str, str]:
        """What its provenance holds. It fits one person and one name, so a copy is nobody's."""
        digest = hashlib.sha256(f"{player_id}/{path.stem}".encode(errors="replace")).hexdigest()
        return {f"{self.name}_of": digest[:16]}

    def is_of(self, card: ModelCard) -> bool:
        return f"{self.name}_of" in card.provenance

    def was_made_for(self, player_id: str, path: Path, card: ModelCard) -> bool:
        """Whether cloning again may replace this model. A name alone proves nothing."""
        return (
            self.is_of(card) and self.ownership(player_id, path).items() <= card.provenance.items()
        )

    def made_for(self, player_id: str) -> list[Path]:
        named = (path for name, path in saved_models().items() if self.name in name)
        return [path for path, card in cards_of(named) if self.was_made_for(player_id, path, card)]

    def keep(self, graph: ModelProto, card: ModelCard, player_id: str, nickname: str) -> Kept:
        """Save a person's model in place of their earlier one."""
        earlier = self.made_for(player_id)
        path = self.path_for(nickname, replaceable=earlier)
        provenance = card.provenance | self.ownership(player_id, path)
        save_model(path, graph, replace(card, provenance=provenance))
        others = sorted(set(earlier) - {path})
        for other in others:
            other.unlink()
        return Kept(path, [other.stem for other in others])


TWIN = Role("twin", "Mistakes and all")
CLONE = Role("clone", "Without the crashes")
CHAMPION = Role("champion", "After practice")
ROLES = TWIN, CLONE, CHAMPION


def is_handed_back(path: Path, card: ModelCard, nickname: str) -> bool:
    """Whether it is a clone as a tournament makes them: from this one person, and named so."""
    is_named_so = path.stem.startswith(slug(f"{nickname} {CLONE.name}"))
    return is_named_so and [*(card.nicknames or {}).values()] == [nickname]
