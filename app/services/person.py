"""What the settings hold about one person."""

import uuid
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Any, NamedTuple, Self

from app.services.options import OPTIONS
from data.sharing.memberships import Membership
from plumbing.settings_file import Stored, nickname_in
from snake_engine.rules import MAX_SIDE

FIRST_NAME = "Player 1"
UNTIMED = ", no clock"
"""It follows the name of an opponent who was beaten without one."""


class Cloning(NamedTuple):
    """How one model scored when "Clone me" made it."""

    made_at: str
    role: str
    board: str
    mean_score: float


@dataclass(frozen=True)
class Person:
    player_id: str
    name: str
    was_asked_name: bool
    best_scores: dict[str, int]
    """Under `best_key`. A board alone is the key of a score whose speed is not known."""
    daily_scores: dict[str, int]
    """The best on each date's board."""
    clones: list[str]
    """The names of the models that "Clone me" made."""
    clonings: list[Cloning]
    beaten: list[str]
    """The opponents that this person has beaten in a race."""
    membership: Membership
    answered: list[str]
    """The invitations and links that they have been asked about, whatever they said."""

    @classmethod
    def from_entry(cls, player_id: str, entry: Stored) -> Self:
        """Without whatever an edit by hand has spoiled."""

        def part(name: str, kind: type) -> Any:
            return entry[name] if isinstance(entry.get(name), kind) else kind()

        def scores(name: str) -> dict[str, int]:
            return {key: best for key, best in part(name, dict).items() if isinstance(best, int)}

        return cls(
            player_id=player_id,
            name=nickname_in(entry),
            was_asked_name=part("was_asked_name", bool),
            best_scores=scores("best_scores"),
            daily_scores=scores("daily_scores"),
            clones=[*map(str, part("clones", list))],
            clonings=[Cloning(*row) for row in part("clonings", list) if _is_cloning(row)],
            beaten=[*map(str, part("beaten", list))],
            membership=Membership.in_entry(entry),
            answered=[*map(str, part("answered", list))],
        )

    def best(self, board: str, speed: str) -> int:
        return self.best_scores.get(best_key(board, speed), 0)

    def earlier_best(self, board: str) -> int:
        """From before speeds were kept. It counts as none once it has been matched."""
        earlier = self.best_scores.get(board, 0)
        return earlier * all(self.best(board, speed) < earlier for speed in OPTIONS["speed"])

    def streak(self, today: date) -> int:
        """Daily boards in a row. It stands until today's has been missed."""
        last = today - timedelta(str(today) not in self.daily_scores)
        return next(
            days for days in count() if str(last - timedelta(days)) not in self.daily_scores
        )


def best_key(board: str, speed: str) -> str:
    return f"{board} {speed}"


def new_player_id() -> str:
    return f"p{uuid.uuid4().hex[:12]}"


def _is_cloning(row: object) -> bool:
    match row:
        case [str(), str(), str(), float(mean_score)]:
            return 0 <= mean_score <= MAX_SIDE**2
    return False
