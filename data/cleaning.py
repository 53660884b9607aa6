"""Chooses the games and moves that are worth learning from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from data.games import AI, HUMAN, Game
from plumbing.words import count

MIN_SCORE, TRIM = 5, 5  # The cleaning that training does unless it is told otherwise.
_BY_AN_AI = "played by an AI"
Source = Literal["auto", "human", "ai", "all"]


@dataclass
class Cleaned:
    """The games to learn from, each without its last `trim` moves."""

    games: list[Game]
    trim: int
    dropped: dict[str, int] = field(default_factory=dict)
    """How many games were dropped for each reason."""

    @property
    def pairs(self) -> int:
        return sum(len(game) - self.trim for game in self.games)

    def keep_first(self, pairs: int) -> None:
        """Keep only so many pairs, from the oldest games. The last game kept may be cut short."""
        kept: list[Game] = []
        for game in sorted(self.games, key=lambda game: game.identity.played_at):
            if pairs > 0:
                kept.append(replace(game, steps=game.steps[: pairs + self.trim]))
                pairs -= len(kept[-1]) - self.trim
        if later := len(self.games) - len(kept):
            self.dropped["played later"] = later
        self.games = kept

    def account(self) -> list[str]:
        lines = [f"Dropped {count(games, 'game')}: {why}." for why, games in self.dropped.items()]
        if _BY_AN_AI in self.dropped:
            lines.append("To include games by AIs, pass --source all.")
        return lines


def clean(games: Sequence[Game], *, min_score: int, trim: int, source: str = "auto") -> Cleaned:
    """Filter games. `source` is HUMAN, AI, 'all', or 'auto': AI games only if there is no other.

    The last moves are trimmed because they led to the crash.
    """
    if source == "auto":
        source = AI if all(game.identity.source == AI for game in games) else HUMAN
    cleaned = Cleaned([], trim)
    for game in games:
        by_ai = game.identity.source == AI
        if by_ai and source == HUMAN:
            reason = _BY_AN_AI
        elif not by_ai and source == AI:
            reason = "not played by an AI"
        elif game.score < min_score:
            reason = f"scored under {min_score}"
        elif len(game) <= trim:
            reason = f"nothing left after trimming {trim} moves"
        else:
            cleaned.games.append(game)
            continue
        cleaned.dropped[reason] = cleaned.dropped.get(reason, 0) + 1
    return cleaned
