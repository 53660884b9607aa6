"""Gathers games into one step table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count as counting
from pathlib import Path

from data.command_line import flag, parse_flags
from data.errors import InputError
from data.files import check_writable
from data.games import Game
from data.home import games_folder
from data.people import played_by
from data.reading import find_tables, read_aloud
from data.summary import Sources
from data.table import write_table
from data.words import count


@dataclass(frozen=True, kw_only=True)
class Settings(Sources):
    """Write games as one step table. They stay whole, so that nothing is trimmed twice."""

    out: Path | None = flag(None, "the file to write, such as games.csv")
    player: tuple[str, ...] = flag((), "only these nicknames or player ids", metavar="NAME")
    min_score: int = flag(0, "leave out games that scored less", least=0)


def export(settings: Settings) -> None:
    if settings.out is None:
        raise InputError("--out FILE.csv is needed")
    if settings.out.resolve() in map(Path.resolve, find_tables(settings.paths or [games_folder()])):
        raise InputError(f"{settings.out} is one of the files to read: write to another")
    check_writable(settings.out)
    games = read_aloud(settings.paths, print).games
    games = played_by(games, settings.player) if settings.player else games
    if not (games := [game for game in games if game.score >= settings.min_score]):
        raise InputError(f"no game scored {settings.min_score} or more")
    write_table(settings.out, _with_own_ids(games))
    print(f"Wrote {count(len(games), 'game')} to {settings.out}")


def _with_own_ids(games: Sequence[Game]) -> Iterator[Game]:
    """Games from different files may share an id, which within one file would mix them."""
    taken, used = {game.identity.game_id for game in games}, set()
    for game in games:
        game_id = game.identity.game_id
        if game_id in used:
            others = (f"{game.identity.game_id}-{number}" for number in counting(2))
            taken.add(game_id := next(other for other in others if other not in taken))
        used.add(game_id)
        yield replace(game, identity=replace(game.identity, game_id=game_id))


def main(arguments: Sequence[str]) -> None:
    export(Settings(**parse_flags(Settings, arguments, "data export")))
