"""`python -m training.tournament`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabulate import tabulate

from data.mazes import title_of
from plumbing.command_line import parse, run_command
from plumbing.errors import InputError
from plumbing.files import numbered, write_bytes, write_json, write_new
from plumbing.outputs import check_folder, check_outputs
from plumbing.progress import progress_bar
from training.flags import Board, GameFlags, Games
from training.tournament.standings import Results, spell_moves, spell_own_score


class Settings(GameFlags):
    """Clone each person in a set of games, and rank the clones on the same seeds."""

    data: tuple[Path, ...] = ()  # Tables of games, or folders of them. None: the games played here.
    board: Board = None  # The board to play on. None: the one that most people played.
    games: Games = 100  # Games for each clone.
    out: Path | None = None  # Save the clones in this folder. No file there is replaced.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "tournament")
    check_outputs(json=settings.json)
    from data.games import AI  # Late, so that --help answers at once.
    from data.people import by_person
    from data.reading import read_and_report
    from training.imitation.settings import preset
    from training.tournament.contest import commonest_board, run_tournament

    reading = read_and_report(settings.data, print, [settings.json])
    if not (games := [game for game in reading.games if game.identity.source != AI]):
        raise InputError("all of those games are by AIs: a tournament needs people's")
    if settings.out:
        check_folder(settings.out)
    cloning = replace(
        preset("clone"),
        board=settings.board or commonest_board(games),
        maze=settings.maze,
        variant=settings.variant,
        games=settings.games,
        seed=settings.seed,
    )
    with progress_bar("Cloning") as on_progress:
        results, models = run_tournament(
            by_person(games), cloning, rescues=reading.rescues, on_progress=on_progress
        )
    saved = _save_all(models, settings.out) if settings.out else {}
    print(f"\n{settings.games:,} games each on {title_of(results.board)}, with the same food.\n")
    _print_results(results)
    if settings.json:
        standings = [replace(each, model=saved.get(each.model or "")) for each in results.standings]
        write_json(settings.json, replace(results, standings=standings))


def _save_all(models: Mapping[str, bytes], folder: Path) -> dict[str, str]:
    """Returns where each was saved."""
    return {
        name: str(write_new(numbered(folder / name), partial(write_bytes, content=content)))
        for name, content in models.items()
    }


def _print_results(results: Results) -> None:
    rows = []
    for place, each in enumerate(results.standings, start=1):
        name = f"{each.name} *" if each.few_games else each.name
        rows.append(
            [str(place), name, each.score_with_interval, spell_moves(each), spell_own_score(each)]
        )
    for person in results.without_clone:
        rows.append(["", person.name, "no clone yet", "", spell_own_score(person)])
    headers = "", "clone of", "mean score (95%)", "moves learned", "their own"
    sides = "right", "left", "right", "right", "right"
    print(tabulate(rows, headers, colalign=sides, disable_numparse=True))
    if any(each.few_games for each in results.standings):
        print("* From few or poor games, so it says little about its person.")
    for person in results.without_clone:
        print(f"{person.name} must play more: {person.reason}.")
    if results.other_boards:
        board = title_of(results.board)
        print(f"{results.other_boards} Only games on {board} count for their own scores.")


if __name__ == "__main__":
    run_command(main)
