"""The flags that the trainers and `compare` share."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from plumbing.command_line import Flags, flag
from plumbing.errors import InputError
from snake_engine.rules import Rules

MAX_SEED = 2**30 - 1  # `arena.game_seeds` gives the seed 30 bits.
MAX_GAMES = 1_000_000
_RULE_FLAGS = ("start_length", "tail_kills", "hunger", "max_steps")
_PATHS = ("json", "out", "report", "data", "teacher", "player")


def parse_board(board: str) -> Rules:
    try:
        return Rules.parse(board)
    except ValueError as error:
        raise InputError(str(error)) from error


@dataclass(frozen=True, kw_only=True)
class GameFlags(Flags):
    """The rules to play by, the seed, and where to put the figures."""

    board: str | None = flag("16x16", "the board's size", metavar="WxH")
    start_length: int = flag(3, "the snake's length at the start")
    tail_kills: bool = flag(False, "make the cell that the tail is leaving fatal")
    hunger: int | None = flag(
        None, "moves without food that starve a snake; 0 for never (default: twice the cells)"
    )
    max_steps: int = flag(0, "moves after which a game stops unfinished; 0 for no limit")
    seed: int = flag(0, "fixes the games and every random choice", least=0, most=MAX_SEED)
    json: Path | None = flag(None, "also write the figures to this file")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hunger == 0 and not self.max_steps:
            raise InputError("--hunger 0 needs --max-steps, or a snake that circles never stops")
        if self.board is not None:
            self.rules_on(self.board)

    @property
    def rules(self) -> Rules:
        return self.rules_on(self.board or Rules().size)

    def rules_on(self, board: str) -> Rules:
        varied = {name: getattr(self, name) for name in _RULE_FLAGS}
        try:
            return replace(parse_board(board), **varied)
        except ValueError as error:
            raise InputError(str(error)) from error

    def for_provenance(self) -> dict[str, Any]:
        """The settings without the paths and names that identify people: models get passed on."""
        return {name: value for name, value in asdict(self).items() if name not in _PATHS}
