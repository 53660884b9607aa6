"""The `copyhead` command: the game, or one of the commands below."""

import multiprocessing
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from importlib import import_module

from app import VERSION
from app.crashes import reported
from plumbing.command_line import Commands, run_command, run_one_of
from plumbing.errors import InputError
from training.needs import IS_BUILD

COMMANDS: Commands = {
    "imitation": ("training.imitation.__main__:main", "train a player on recorded games"),
    "dqn": ("training.dqn.__main__:main", "train a player from rewards, or a champion"),
    "compare": ("training.compare.__main__:main", "compare players' scores on the same seeds"),
    "tournament": ("training.tournament.__main__:main", "clone everyone, and rank the clones"),
    "curves": ("training.curves:main", "draw DQN runs' learning curves together"),
    "data": ("data.__main__:main", "summarise, export and pull recorded games"),
    "gif": ("app.commands.gif:main", "save a game as an animated GIF"),
    "compile": ("app.commands.compile:main", "compile the engine now, not in the first game"),
    "selftest": ("app.commands.selftest:main", "check this installation"),
}
_USAGE = "copyhead [--version] [COMMAND] [--help]\n\nWith no command, opens the game."


def _require_pygame_ce() -> None:
    with suppress(ImportError, AttributeError):  # As a mix of the two packages' files may raise.
        if import_module("pygame").IS_CE:
            return
    pip = f'"{sys.executable}" -m pip'
    raise InputError(
        "pygame-ce is missing, or plain pygame was installed over it; run: "
        f"{pip} uninstall -y pygame pygame-ce, and then {pip} install pygame-ce"
    )


def dispatch(arguments: Sequence[str]) -> None:
    if not arguments or arguments[0] in ("gif", "selftest"):
        _require_pygame_ce()
    if not arguments:
        from app.window import run_game

        run_game()
    elif arguments[0] == "--version":
        print(f"copyhead {VERSION}")
    else:
        run_one_of(COMMANDS, arguments, _USAGE)


def main() -> None:
    has_console = sys.stdout is not None  # The window's program on Windows has none.
    if not has_console:
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    multiprocessing.freeze_support()  # A build starts its worker processes through here.

    def run(arguments: Sequence[str]) -> None:
        # A build would show a traceback in a dialog of its own, for which no script can wait.
        unseen = not arguments or not (has_console or arguments[0] == "selftest")
        with reported(in_a_dialog=unseen) if unseen or IS_BUILD else nullcontext():
            dispatch(arguments)

    run_command(run)


if __name__ == "__main__":
    main()
