"""Prints who played how many games, how well, and how they ended."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from tabulate import tabulate

from data.games import Game, finished
from data.mazes import title_of
from data.people import by_person
from data.reading import read_and_report
from plumbing.command_line import parse
from plumbing.files import write_json
from plumbing.flags import POSITIONAL, Flags
from plumbing.outputs import check_outputs
from plumbing.words import tally


class Settings(Flags):
    """Show each player's games, scores and endings, and any games that are damaged."""

    paths: Annotated[tuple[Path, ...], POSITIONAL] = ()
    """Tables of games, or folders of them. None: the games you played."""
    json: Path | None = None  # Also write the figures to this file.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data summary")
    check_outputs(json=settings.json)
    reading = read_and_report(settings.paths, print, [settings.json])
    players = list(_players(reading.games))
    rows = [
        (
            *(each["name"], each["source"] or "-", title_of(each["board"]), f"{each['games']:,}"),
            f"{each['mean_score']:.1f}" + ("" if each["finished"] else " so far"),
            *(each["best_score"], f"{each['steps']:,}"),
            tally(each["endings"]),
        )
        for each in players
    ]
    headers = "player", "source", "board", "games", "mean score", "best", "steps", "endings"
    alignments = *["left"] * 3, *["right"] * 4, "left"
    print(f"\n{tabulate(rows, headers, colalign=alignments, disable_numparse=True)}")
    print("A mean is of finished games. With none, it is of the scores so far.")
    if settings.json:
        figures = {
            **_figures(reading.games),
            "boards": sorted({game.rules.board for game in reading.games}),
            "rescues": len(reading.rescues),
            "files": reading.files,
            "duplicates": reading.duplicates,
            "damaged": reading.damaged,
            "notes": reading.notes,
            "players": players,
        }
        write_json(settings.json, figures)


def _players(games: Sequence[Game]) -> Iterator[dict[str, Any]]:
    """An entry for each player on each board, since the size and the maze sway scores."""
    for name, own in by_person(games).items():
        groups = defaultdict(list)
        for game in own:
            groups[game.identity.source, game.rules.board].append(game)
        for (source, board), alike in sorted(groups.items()):
            yield {"name": name, "source": source, "board": board, **_figures(alike)}


def _figures(games: Sequence[Game]) -> dict[str, Any]:
    return {
        "games": len(games),
        "steps": sum(map(len, games)),
        "finished": len(finished(games)),
        "mean_score": fmean(game.score for game in finished(games) or games),
        "best_score": max(game.score for game in games),
        "endings": dict(Counter(game.ending for game in games).most_common()),
    }
