"""`python -m data`."""

from collections.abc import Sequence

from plumbing.command_line import Commands, run_command, run_one_of

COMMANDS: Commands = {
    "summary": ("data.commands.summary:main", "show each player's games, scores and endings"),
    "export": ("data.commands.export:main", "gather games into one file"),
    "pull": ("data.commands.pull:main", "fetch the games in a Google Sheet"),
    "check": ("data.commands.check:main", "test an upload link or a key, and say what is wrong"),
}


def main(arguments: Sequence[str]) -> None:
    run_one_of(COMMANDS, arguments, "copyhead data COMMAND [--help]")


if __name__ == "__main__":
    run_command(main)
