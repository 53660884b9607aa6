"""What a tournament ends with. `docs/formats.md` describes its JSON."""

from dataclasses import dataclass

from models.scores import ScoreSummary

MOST_PEOPLE = 200


@dataclass(frozen=True, kw_only=True)
class Standing(ScoreSummary):
    """A clone's, or a guest's."""

    guest: bool = False
    few_games: bool = False
    model: str | None = None
    moves_learned: int | None = None
    own_mean_score: float | None = None
    """Of its person's finished games on the tournament's board."""
    own_games: int = 0


@dataclass(frozen=True, kw_only=True)
class WithoutClone:
    """Someone who has played too little."""

    name: str
    reason: str
    own_mean_score: float | None
    own_games: int


@dataclass(frozen=True, kw_only=True)
class Results:
    board: str
    seed: int
    standings: list[Standing]
    """Best first."""
    without_clone: list[WithoutClone]
    other_boards: str
    """A sentence, if any games were on another board."""

    @property
    def clones(self) -> list[Standing]:
        return [each for each in self.standings if not each.guest]


def spell_own_score(entrant: Standing | WithoutClone) -> str:
    if isinstance(entrant, Standing) and entrant.guest:
        return "guest"
    return "-" if entrant.own_mean_score is None else f"{entrant.own_mean_score:.1f}"


def spell_moves(standing: Standing) -> str:
    return "" if standing.moves_learned is None else f"{standing.moves_learned:,}"
