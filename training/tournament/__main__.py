"""`python -m training.tournament`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tabulate import tabulate

from plumbing.command_line import parse, run_command
from plumbing.errors import InputError
from plumbing.files import numbered, write_bytes, write_json, write_new
from plumbing.outputs import check_folder, check_outputs
from plumbing.progress import progress_bar
from training.flags import Board, GameFlags, Games
from training.tournament.wording import Standing, spell_moves, spell_own, spell_score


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
    from training.tournament import contest

    reading = read_and_report(settings.data, print, [settings.json])
    if not (games := [game for game in reading.games if game.identity.source != AI]):
        raise InputError("all of those games are by AIs: a tournament needs people's")
    rules = settings.rules_on(settings.board or contest.commonest_board(games))
    if settings.out:
        check_folder(settings.out)
    flags = settings.variant.flat() | {"games": settings.games, "seed": settings.seed}
    with progress_bar("Cloning") as on_progress:
        flags["board"] = rules.size
        table = contest.hold(by_person(games), flags, on_progress=on_progress)
    for each in table.standings:
        if (name := each["model"]) and settings.out:
            write = partial(write_bytes, content=table.models[name])
            each["model"] = write_new(numbered(settings.out / name), write)
        else:
            each["model"] = None
    print(f"\n{settings.games:,} games each on {rules.size}, with the same food.\n")
    _print_table(table.standings, table.without_clone)
    if table.other_boards:
        print(f"{table.other_boards} Only those on {rules.size} count for their own scores.")
    if settings.json:
        figures = {"board": rules.size, "seed": settings.seed, "standings": table.standings}
        figures |= {"without_clone": table.without_clone, "other_boards": table.other_boards}
        write_json(settings.json, figures)


def _print_table(standings: Sequence[Standing], without_clone: Sequence[Standing]) -> None:
    rows = []
    for place, each in enumerate(standings, start=1):
        name = f"{each['name']} *" if each["few_games"] else each["name"]
        rows.append([str(place), name, spell_score(each), spell_moves(each), spell_own(each)])
    rows += [["", each["name"], "no clone yet", "", spell_own(each)] for each in without_clone]
    headers = "", "clone of", "mean score (95%)", "moves learned", "their own"
    sides = "right", "left", "right", "right", "right"
    print(tabulate(rows, headers, colalign=sides, disable_numparse=True))
    if any(each["few_games"] for each in standings):
        print("* From few or poor games, so it says little about its person.")
    for each in without_clone:
        print(f"{each['name']} must play more: {each['reason']}.")


if __name__ == "__main__":
    run_command(main)
