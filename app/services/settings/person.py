"""What the settings hold about one person."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import msgspec

from app.services.looks import Look
from app.services.settings.speeds import SPEEDS
from data.sharing.memberships import Membership
from plumbing.settings_file import Stored, nickname_in
from snake_engine.rules import MAX_SIDE

FIRST_NAME = "Player 1"


class Cloning(NamedTuple):
    """How one model scored when "Clone me" made it."""

    made_at: str
    role: str
    board: str
    mean_score: Annotated[float, msgspec.Meta(ge=0, le=MAX_SIDE**2)]


@dataclass(frozen=True)
class Person:
    player_id: str
    name: str
    was_asked_name: bool
    best_scores: dict[str, int]
    """Under `best_key`. A board alone is the key of a score whose speed is not known."""
    daily_scores: dict[str, int]
    """The best on each date's board."""
    daily_maze_scores: dict[str, int]
    clones: list[str]
    """The names of the models that "Clone me" made."""
    clonings: list[Cloning]
    beaten: list[str]
    """The names of the rivals that this person has beaten against the clock."""
    beaten_untimed: list[str]
    look: Look
    membership: Membership
    sharing_lapsed: bool
    """Whether an upgrade has ended their sharing, and they have not been told."""
    answered: list[str]
    """The invitations and links that they have been asked about, whatever they said."""

    @classmethod
    def from_entry(cls, player_id: str, entry: Stored) -> Self:
        """Without any single item that an edit by hand has spoiled."""
        return cls(
            player_id=player_id,
            name=nickname_in(entry),
            was_asked_name=entry.get("was_asked_name") is True,
            best_scores=_scores_in(entry, "best_scores"),
            daily_scores=_scores_in(entry, "daily_scores"),
            daily_maze_scores=_scores_in(entry, "daily_maze_scores"),
            clones=names_in(entry, "clones"),
            clonings=[*_sound_items(entry.get("clonings"), Cloning)],
            beaten=names_in(entry, "beaten"),
            beaten_untimed=names_in(entry, "beaten_untimed"),
            look=Look.parse(entry.get("look")),
            membership=Membership.in_entry(entry),
            sharing_lapsed=entry.get("sharing_lapsed") is True,
            answered=names_in(entry, "answered"),
        )

    def best(self, board: str, speed: str) -> int:
        return self.best_scores.get(best_key(board, speed), 0)

    def earlier_best(self, board: str) -> int:
        """From before speeds were kept. It counts as none once it has been matched."""
        earlier = self.best_scores.get(board, 0)
        is_matched = any(self.best(board, speed) >= earlier for speed in SPEEDS)
        return 0 if is_matched else earlier


def best_key(board: str, speed: str) -> str:
    return f"{board} {speed}"


def new_player_id() -> str:
    return f"p{uuid.uuid4().hex[:12]}"


def names_in(stored: Stored, key: str) -> list[str]:
    return [*_sound_items(stored.get(key), str)]


def _scores_in(stored: Stored, key: str) -> dict[str, int]:
    scores = stored.get(key)
    pairs = [*scores.items()] if isinstance(scores, dict) else []
    return dict(_sound_items(pairs, tuple[str, int]))


def _sound_items[Item](items: object, kind: type[Item]) -> Iterator[Item]:
    for item in items if isinstance(items, list) else ():
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(item, kind)
