"""The `copyhead` command: the game, or one of the commands below."""

from collections.abc import Sequence
from importlib import import_module

from data.command_line import run_command
from data.errors import InputError

# Named, not imported, so that each command loads only what it needs.
COMMANDS = {
    "imitation": ("training.imitation.__main__", "train a player on recorded games"),
    "dqn": ("training.dqn.__main__", "train a player from rewards alone"),
    "compare": ("training.compare", "play players on the same seeds and compare scores"),
    "gif": ("app.gif", "save a game as an animated GIF"),
}


def dispatch(arguments: Sequence[str]) -> None:
    if not arguments:
        import_module("app.window").run_game()
    elif arguments[0] in COMMANDS:
        import_module(COMMANDS[arguments[0]][0]).main(arguments[1:])
    elif arguments[0] in ("-h", "--help"):
        print("usage: copyhead [COMMAND] [--help]\n\nWith no command, opens the game.\n")
        for name, (_, purpose) in COMMANDS.items():
            print(f"  {name:<11}{purpose}")
    else:
        raise InputError(f"there is no command {arguments[0]!r}; try {', '.join(COMMANDS)}")


def main() -> None:
    run_command(dispatch)


if __name__ == "__main__":
    main()
