"""Gathers games into one step table, or into arrays to train on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count as counting
from pathlib import Path
from typing import Annotated

from data.cleaning import MIN_SCORE, TRIM, Source, clean
from data.formats.arrays import write_arrays
from data.formats.minari_dataset import write_minari
from data.formats.step_table import write_table
from data.games import Game, is_on, some_boards
from data.mazes import find_maze, parse_board, title_of
from data.own_observation import observation_named
from data.people import played_by
from data.reading import Reading, read_and_report
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.flags import POSITIONAL, Count, Flags, Within, one_of, shown_as
from plumbing.outputs import check_outputs
from plumbing.own_code import OWN
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Rules

_NONE_LEFT = "no game passes the filter: lower --min-score"


class Settings(Flags):
    """Write games as one step table (.csv), a training set (.npz), or a Minari dataset."""

    paths: Annotated[tuple[Path, ...], POSITIONAL] = ()
    """Tables of games, or folders of them. None: the games you played."""
    out: Path | None = None  # The file to write.
    minari: Annotated[str | None, shown_as("NAME-v0")] = None  # Or the Minari dataset to make.
    player: Annotated[tuple[str, ...], shown_as("NAME ...")] = ()  # Only these nicknames or ids.
    board: Annotated[str | None, shown_as("WxH")] = None  # Only games on this empty board.
    maze: Annotated[str | None, shown_as("NAME|FILE")] = None  # Only games in this maze.
    min_score: Annotated[int | None, Within(0)] = None  # The least to keep. None: 0, or 5 for .npz.
    trim: Count = TRIM  # For .npz, drop this many moves from the end of each game.
    source: Source = "auto"  # For .npz, whose games. Auto takes AI games only if there is no other.
    observation: Annotated[str, one_of([*OBSERVATIONS, OWN], "For .npz and Minari")] = "features"


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data export")
    observe = observation_named(settings.observation)
    if settings.minari and not settings.out:
        games = _chosen(read_and_report(settings.paths, print, []).games, settings)
        if not (games := [game for game in games if game.score >= (settings.min_score or 0)]):
            raise InputError(_NONE_LEFT)
        print(
            f"Wrote {Reading.of(games).contents} to {write_minari(settings.minari, games, observe)}"
        )
        return
    if settings.minari:
        raise InputError("give --out or --minari, not both")
    if settings.out is None or settings.out.suffix.lower() not in (".csv", ".npz"):
        raise InputError("--out FILE.csv is needed, or FILE.npz")
    as_arrays = settings.out.suffix.lower() == ".npz"
    if as_arrays:
        check_outputs(arrays=settings.out)
    else:
        check_outputs(table=settings.out)
    reading = read_and_report(settings.paths, print, [settings.out])
    games = _chosen(reading.games if as_arrays else reading.records, settings)
    if as_arrays:
        min_score = MIN_SCORE if settings.min_score is None else settings.min_score
        cleaned = clean(games, min_score=min_score, trim=settings.trim, source=settings.source)
        for line in cleaned.account():
            print(line)
        if games := cleaned.games:
            write_arrays(settings.out, cleaned, observe)
    elif games := [
        game for game in games if game.is_rescue or game.score >= (settings.min_score or 0)
    ]:
        write_table(settings.out, with_own_ids(games))
    if not games:
        raise InputError(_NONE_LEFT)
    print(f"Wrote {Reading.of(games).contents} to {settings.out}")


def _chosen(games: list[Game], settings: Settings) -> list[Game]:
    games = played_by(games, settings.player) if settings.player else games
    return _on_board(games, settings) if settings.board or settings.maze else games


def _on_board(games: Sequence[Game], settings: Settings) -> list[Game]:
    rules = parse_board(settings.board or Rules().board)
    rules = find_maze(settings.maze, rules) if settings.maze else rules
    if alike := [game for game in games if is_on(game, rules)]:
        return alike
    raise InputError(f"no game was played on {title_of(rules.board)}, only on {some_boards(games)}")


def with_own_ids(games: Sequence[Game]) -> Iterator[Game]:
    """Games from different files may share an id, which within one file would mix them."""
    taken, used = {game.identity.game_id for game in games}, set()
    for game in games:
        game_id = game.identity.game_id
        if game_id in used:
            others = (f"{game.identity.game_id}-{number}" for number in counting(2))
            taken.add(game_id := next(other for other in others if other not in taken))
        used.add(game_id)
        yield replace(game, identity=replace(game.identity, game_id=game_id))
