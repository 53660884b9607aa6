"""The race's opponents, from the weakest up, with the person's own clones placed among them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

from app.services.comparisons import stamp_of
from app.services.roster import Listed, Roster
from app.services.settings.options import BOARD, NO_CLOCK, RACE_SECONDS, SPEED, Options
from app.services.settings.person import Person
from app.services.settings.speeds import moves_a_second
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from plumbing.errors import InputError
from snake_engine.rules import Rules

_GAMES = 100
_USUAL_SCORE = 15  # The Rising speed depends on it.


class Rung(NamedTuple):
    rival: Listed
    level: int | None = None
    """None for a clone."""
    strength: float | None = None
    """Its mean score in this race."""


@dataclass(frozen=True)
class Ladder:
    rules: Rules
    """With the clock as a limit on moves."""
    levels: tuple[Listed, ...]
    clones: tuple[Listed, ...]

    @classmethod
    def chosen(cls, options: Options, roster: Roster) -> Self:
        seconds = options[RACE_SECONDS]
        moves = round(seconds * moves_a_second(options[SPEED], _USUAL_SCORE))
        # Eating quickly and surviving are different skills, and each has its own DQN.
        top = roster.shipped("dqn" if seconds == NO_CLOCK else "dqn-sprint")
        rules = replace(Rules.parse(options[BOARD]), max_steps=moves)
        return cls(rules, (*roster.scripted_levels, top), tuple(roster.own_clones))

    def unmeasured(self) -> list[Rung]:
        return [Rung(rival, level) for level, rival in enumerate(self.levels, 1)]

    def measured(self) -> list[Rung]:
        """It plays games, so it is for a thread. The top level's would take too long."""
        *lower, top = self.unmeasured()
        rungs = [rung._replace(strength=self._strength(rung.rival)) for rung in lower]
        for clone in self.clones:
            with suppress(InputError, OSError):
                strength = self._strength(clone)
                weaker = sum((rung.strength or 0) <= strength for rung in rungs)
                rungs.insert(weaker, Rung(clone, strength=strength))
        return [*rungs, top]

    def _strength(self, rival: Listed) -> float:
        return _mean_score(rival.key, self.rules, stamp_of(rival.key))

    def leads_on_from(self, rival: Listed) -> bool:
        return rival.key in (each.key for each in (*self.levels[:-1], *self.clones))

    def above(self, rival: Listed) -> Listed:
        rivals = [rung.rival for rung in (self.measured() if self.clones else self.unmeasured())]
        keys = [each.key for each in rivals]
        return rivals[keys.index(rival.key) + 1 if rival.key in keys else 0]

    @property
    def is_timed(self) -> bool:
        return self.rules.max_steps > 0

    def was_beaten(self, rival: Listed, person: Person) -> bool:
        return rival.name in (person.beaten if self.is_timed else person.beaten_untimed)


@lru_cache(maxsize=512)
def _mean_score(key: str, rules: Rules, _stamp: str) -> float:
    return play(find_player(key), rules, game_seeds(Purpose.REPORT, 0, _GAMES)).mean_score
