"""`python -m data`."""

from collections.abc import Sequence

from data.commands import flags
from plumbing.command_line import Command, Commands, run_command, run_one_of

COMMANDS: Commands = {
    "summary": (
        Command("data summary", flags.SummaryFlags, "data.commands.summary:summarise"),
        "show each player's games, scores and endings",
    ),
    "export": (
        Command("data export", flags.ExportFlags, "data.commands.export:export"),
        "gather games into one file",
    ),
    "pull": (
        Command("data pull", flags.PullFlags, "data.commands.pull:pull"),
        "fetch the games in a Google Sheet",
    ),
    "check": (
        Command("data check", flags.CheckFlags, "data.commands.check:check"),
        "test an upload link or a key, and say what is wrong",
    ),
}


def main(arguments: Sequence[str]) -> None:
    run_one_of(COMMANDS, arguments, "copyhead data COMMAND [--help]")


if __name__ == "__main__":
    run_command(main)
