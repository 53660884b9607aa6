"""Takes a nickname that someone has given up out of the models on this computer."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from app.services.own_clones import CLONE, ROLES, is_handed_back
from app.services.settings.people import People
from app.services.settings.person import Person
from data.people import tag_of
from models.catalog import saved_models
from models.model_file import ModelCard, cards_of, load_model, model_bytes
from plumbing.files import write_bytes
from plumbing.home import classes_folder, comparisons_path
from plumbing.words import slug


def rename_person(people: People, name: str) -> None:
    """The present one."""
    before = people.present
    people.rename(name)
    # A model that does not say whose nicknames it has may have theirs.
    guess = {tag_of(before.player_id): before.name}
    for path, card in cards_of(saved_models().values()):
        new_path, new_card = _brought_up_to_date(path, card, people.everyone, guess)
        if new_card != card:
            _rewrite(path, new_path, new_card)
        if new_path != path:
            path.unlink()
            people.note_model_moved(path, new_path)
            comparisons_path().unlink(missing_ok=True)
    for path, card in cards_of(classes_folder().glob("*/trained/*.onnx")):
        if (new_card := _brought_up_to_date(path, card, people.everyone, guess)[1]) != card:
            _rewrite(path, path, new_card)


def _rewrite(path: Path, new_path: Path, card: ModelCard) -> None:
    """It keeps its time, by which a class knows its oldest models."""
    saved_at = path.stat().st_mtime
    write_bytes(new_path, _with_card(path, card), or_beside=False)
    os.utime(new_path, (saved_at, saved_at))


def for_export(path: Path, people: Sequence[Person]) -> tuple[str, bytes]:
    """A model's file name and content, with the nicknames that these people have now."""
    content, card = load_model(path)
    new_path, new_card = _brought_up_to_date(path, card, people, guess={})
    return new_path.name, content if new_card == card else _with_card(path, new_card)


def _brought_up_to_date(
    path: Path, card: ModelCard, people: Sequence[Person], guess: Mapping[str, str]
) -> tuple[Path, ModelCard]:
    for person in people:
        tag, nicknames = tag_of(person.player_id), card.nicknames
        role = next(
            (each for each in ROLES if each.was_made_for(person.player_id, path, card)),
            None,
        )
        if role:  # It learned from them alone.
            old = card.taught_by.partition(" (")[2].rpartition(")")[0]
        else:
            old = (guess if nicknames is None else nicknames).get(tag, "")
        has_old_name = old not in ("", person.name) and is_handed_back(path, card, old)
        card = _renamed(card, tag, old, person.name)
        if role and not path.stem.startswith(slug(f"{person.name} {role.name}")):
            path = role.path_for(person.name, replaceable=[path])
            card = replace(
                card, provenance=card.provenance | role.ownership(person.player_id, path)
            )
        elif has_old_name and not role:
            path = CLONE.path_for(person.name, replaceable=[path])
    return path, card


def _renamed(card: ModelCard, tag: str, old: str, new: str) -> ModelCard:
    in_a_list = rf"(?:(?<=\()|(?<=, )){re.escape(old)}(?=\)|, )"
    if old in ("", new) or not (found := re.search(in_a_list, card.taught_by)):
        return card
    taught_by = card.taught_by[: found.start()] + new + card.taught_by[found.end() :]
    nicknames = None if card.nicknames is None else card.nicknames | {tag: new}
    return replace(card, taught_by=taught_by, nicknames=nicknames)


def _with_card(path: Path, card: ModelCard) -> bytes:
    import onnx  # Slow to import.

    return model_bytes(onnx.load_from_string(path.read_bytes()), card)
