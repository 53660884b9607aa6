"""What every command shares: tyro makes flags of a dataclass, and errors take one line."""

import gc
import io
import pkgutil
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr
from glob import glob
from typing import Any, NoReturn

import tyro

from plumbing.errors import InputError, describe
from plumbing.flags import Flags, flag_name

type Commands = dict[str, tuple[str, str]]
"""For each name, its `main` as `module:function`, and what it is for."""


def parse[Parsed: Flags](defaults: Parsed, arguments: Sequence[str], command: str) -> Parsed:
    """The flags in `arguments`, laid over `defaults`."""
    parsed: Parsed = _run_tyro(defaults, arguments, prog=f"copyhead {command}")
    for name, value in parsed.flat().items():
        if value == () and flag_name(name) in arguments:  # As from an empty shell variable.
            raise InputError(f"{flag_name(name)} needs at least one value")
    return parsed


def peek[Parsed: Flags](kind: type[Parsed], arguments: Sequence[str]) -> Parsed:
    """Only some of the flags, such as a preset, which decides the defaults of the others."""
    parsed: Parsed = _run_tyro(kind(), arguments, return_unknown_args=True, add_help=False)[0]
    return parsed


def _run_tyro(defaults: Flags, arguments: Sequence[str], **options: Any) -> Any:
    config = tyro.conf.OmitArgPrefixes, tyro.conf.DisallowNone
    try:
        with redirect_stderr(panel := io.StringIO()):
            return tyro.cli(
                type(defaults), args=arguments, default=defaults, config=config, **options
            )
    except SystemExit as stop:
        if not stop.code:
            raise
    # The cause is the first paragraph of a framed panel.
    lines = [re.sub(r"\x1b\[[\d;]*m|[│|─]", "", line) for line in panel.getvalue().splitlines()]
    paragraph = "\n".join(line.strip() for line in lines[1:]).partition("\n\n")[0]
    raise InputError(f"{' '.join(paragraph.split()).rstrip('.')} (see --help)")


def collect_garbage_rarely() -> None:
    """By default, Python spends a quarter of reading a large table on looking for cycles."""
    gc.set_threshold(50_000)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """As a Unix shell does, and Windows's do not. Brackets there are part of a name."""

    def matches(pattern: str) -> list[str]:
        found = glob(pattern.replace("[", "[[]")) if {"*", "?"} & {*pattern} else []  # noqa: PTH207
        return sorted(found) or [pattern]

    return [match for argument in arguments for match in matches(argument)]


def run_command(main: Callable[[Sequence[str]], None]) -> NoReturn:
    """Run a command on this process's arguments, and exit."""
    collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A nickname may not fit the terminal's encoding.
    try:
        main(expand_wildcards(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:])
    except (InputError, OSError) as error:
        sys.exit(f"error: {describe(error)}")
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    sys.exit(0)


def run_one_of(commands: Commands, arguments: Sequence[str], usage: str) -> None:
    """Run the command that the first argument names. Only that one is imported."""
    if arguments and arguments[0] in commands:
        pkgutil.resolve_name(commands[arguments[0]][0])(arguments[1:])
    elif arguments and arguments[0] in ("-h", "--help"):
        print(f"usage: {usage}\n")
        for name, (_, purpose) in commands.items():
            print(f"  {name:<12}{purpose}")
    else:
        problem = f"there is no command {arguments[0]!r}" if arguments else "a command is needed"
        raise InputError(f"{problem}; try {', '.join(commands)}")
