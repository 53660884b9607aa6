"""`python -m data`."""

from collections.abc import Sequence

from data.command_line import run_command, run_one_of

COMMANDS = {
    "summary": ("data.summary", "show each player's games, scores and endings"),
    "export": ("data.export", "gather games into one file"),
}


def main(arguments: Sequence[str]) -> None:
    run_one_of(COMMANDS, arguments, "copyhead data COMMAND [--help]")


if __name__ == "__main__":
    run_command(main)
