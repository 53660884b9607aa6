"""Games: loaded or played, and then seen, tabled or saved."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from tabulate import tabulate

from copyhead.keywords import as_flags, name_of_code
from copyhead.players import AnyPlayer, load_player
from data.commands.export import with_own_ids
from data.formats.minari_dataset import write_minari
from data.formats.step_table import write_table
from data.games import STEP, Game
from data.own_observation import observation_named
from data.reading import Reading, read_and_report
from models import arena
from plumbing.outputs import check_outputs
from plumbing.words import count
from snake_engine.rules import Direction, Result
from training.compare.settings import Settings
from training.flags import GameFlags

if TYPE_CHECKING:
    import pandas

_ROWS_SHOWN = 10


class Games(list[Game]):
    """A list. Any other list of games can be made into one."""

    def __init__(self, games: Iterable[Game] = (), rescues: Iterable[Game] = ()) -> None:
        super().__init__(games)
        self.rescues = list(rescues)
        """Those of the same files. They count in no score, and `clone` learns from them."""

    def __repr__(self) -> str:
        return f"<{Reading(self, self.rescues).contents}>"

    def _repr_html_(self) -> str:
        table = tabulate(map(_row_of, self[:_ROWS_SHOWN]), "keys", "html")
        return f"{table}<p>{count(len(self), 'game')} in all</p>"

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each game."""
        import pandas

        return pandas.DataFrame(map(_row_of, self))

    def steps_dataframe(self) -> pandas.DataFrame:
        """A row for each move: the board before it, the move, and what it led to."""
        import pandas

        lengths = [len(game) for game in self]
        table = pandas.DataFrame(
            np.concatenate([np.empty(0, STEP), *(game.steps for game in self)])
        )
        table.insert(0, "game", np.repeat(np.arange(len(self)), lengths))
        table.insert(1, "step", table.groupby("game").cumcount())
        for column, kind in ("heading", Direction), ("action", Direction), ("result", Result):
            names = [each.name.lower() for each in kind]
            table[column] = pandas.Categorical.from_codes(table[column], names)
        return table

    def save(self, path: str | Path) -> None:
        """As one step table, with the rescues."""
        check_outputs(table=Path(path))
        write_table(Path(path), with_own_ids([*self, *self.rescues]))

    def to_minari(self, dataset_id: str, observation: Any = "features") -> Path:
        """Returns the dataset's folder."""
        return write_minari(dataset_id, self, observation_named(name_of_code(observation)))


def _row_of(game: Game) -> dict[str, object]:
    who = game.identity
    return {
        "game_id": who.game_id,
        "player": who.player,
        "player_id": who.player_id,
        "source": who.source,
        "board": game.rules.board,
        "score": game.score,
        "moves": len(game),
        "ending": game.ending,
    }


def load_games(*paths: str | Path) -> Games:
    """From tables, workbooks, archives or folders. With none, those played on this computer."""
    reading = read_and_report([*map(Path, paths)], lambda line: None, [])
    if reading.problems:
        more = count(len(reading.problems), "problem")
        warnings.warn(f"Not all was read ({more}). The first: {reading.problems[0]}", stacklevel=2)
    return Games(reading.games, reading.rescues)


def play(player: AnyPlayer, games: int = 1, **flags: Any) -> Games:
    """The same games that `compare` would play. It takes `board`, `maze`, `seed` and the rules."""
    settings, played = Settings().changed(games=games, **as_flags(GameFlags, flags)), Games()
    seeds = arena.game_seeds(arena.Purpose.REPORT, settings.seed, games)
    arena.play(load_player(player), settings.rules, seeds, on_game=played.append)
    return played
