"""The `copyhead` command: the game, or one of the commands below."""

from collections.abc import Sequence
from importlib import import_module

from data.command_line import run_command, run_one_of

# Named, not imported, so that each command loads only what it needs.
COMMANDS = {
    "imitation": ("training.imitation.__main__", "train a player on recorded games"),
    "dqn": ("training.dqn.__main__", "train a player from rewards alone"),
    "compare": ("training.compare", "play players on the same seeds and compare scores"),
    "data": ("data.__main__", "summarise, export and pull recorded games"),
    "gif": ("app.gif", "save a game as an animated GIF"),
}


def dispatch(arguments: Sequence[str]) -> None:
    if arguments:
        run_one_of(
            COMMANDS, arguments, "copyhead [COMMAND] [--help]\n\nWith no command, opens the game."
        )
    else:
        import_module("app.window").run_game()


def main() -> None:
    run_command(dispatch)


if __name__ == "__main__":
    main()
