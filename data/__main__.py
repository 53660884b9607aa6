"""`python -m data`."""

from collections.abc import Sequence

from data.command_line import run_command, run_one_of

COMMANDS = {
    "summary": ("data.summary", "show each player's games, scores and endings"),
    "export": ("data.export", "gather games into one file"),
    "pull": ("data.sheets.pull", "fetch the games in a Google Sheet"),
    "check": ("data.sheets.check", "test an upload link or a key, and say what is wrong"),
}


def main(arguments: Sequence[str]) -> None:
    run_one_of(COMMANDS, arguments, "copyhead data COMMAND [--help]")


if __name__ == "__main__":
    run_command(main)
