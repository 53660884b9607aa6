"""`python -m training.compare`."""

from collections.abc import Sequence

from plumbing.command_line import parse, run_command
from plumbing.errors import InputError
from training.compare.settings import Settings


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "compare")
    if not settings.players:
        raise InputError("name at least one PLAYER (see --help)")
    from training.compare.playing import find_players  # Late, so that --help answers at once.
    from training.compare.run import compare

    compare(find_players(settings), settings)


if __name__ == "__main__":
    run_command(main)
