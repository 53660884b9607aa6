"""What every command shares: flags made from a dataclass, and errors that take one line."""

import argparse
import dataclasses
import gc
import io
import pkgutil
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn, TypeVar, get_args, get_origin

from plumbing.errors import InputError, describe

Value = TypeVar("Value")


def flag(
    default: Value,
    meaning: str,
    *,
    least: float | None = None,
    most: float = sys.maxsize,
    positional: bool = False,
    optional: bool = False,
    metavar: str | None = None,
) -> Value:
    """A field of `Flags`. With `least`, its numbers must lie from `least` to `most`."""
    details = {"meaning": meaning, "range": (least, most), "positional": positional}
    return dataclasses.field(
        default=default, metadata={**details, "optional": optional, "metavar": metavar}
    )


@dataclasses.dataclass(frozen=True, kw_only=True)
class Flags:
    """Each field made by `flag` is a flag. A subclass's docstring describes its command."""

    def __post_init__(self) -> None:
        for field in _flags_of(self):
            (least, most), value = field.metadata["range"], getattr(self, field.name)
            # Settings also come from files, which get edited.
            if not _fits(value, field.type) or value == () != field.default:
                raise InputError(f"{flag_name(field.name)} cannot be {value!r}")
            if least is None or value is None:
                continue
            for number in value if isinstance(value, tuple) else [value]:
                if not least <= number <= most:
                    bound = f"at most {most:,}" if number > most else f"at least {least:,}"
                    raise InputError(f"{flag_name(field.name)} must be {bound}, not {number}")


def _fits(value: object, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return value in parts
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(each, parts[0]) for each in value)
    if parts:
        return any(_fits(value, part) for part in parts)
    return isinstance(value, int | float if kind is float else kind)


def _flags_of(flags: Flags | type[Flags]) -> list[dataclasses.Field[Any]]:
    return [field for field in dataclasses.fields(flags) if field.metadata]


def flag_name(field_name: str) -> str:
    return "--" + field_name.replace("_", "-")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see --help)")


def parse_flags(flags: type[Flags], arguments: Sequence[str], command: str) -> dict[str, Any]:
    """The fields that the arguments set, and no others, so that any defaults can lie beneath."""
    parser = _Parser(
        prog=f"copyhead {command}",
        description=flags.__doc__,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for field in _flags_of(flags):
        name = field.name if field.metadata["positional"] else flag_name(field.name)
        parser.add_argument(name, **_describe(field))
    given = vars(parser.parse_args(arguments))
    return {name: tuple(got) if isinstance(got, list) else got for name, got in given.items()}


def _describe(field: dataclasses.Field[Any]) -> dict[str, Any]:
    meaning, default = field.metadata["meaning"], field.default
    if default not in (None, (), "") and default is not False:
        shown = " ".join(map(str, default)) if isinstance(default, tuple) else default
        meaning += f" (default: {shown})"
    options = {"help": meaning.replace("%", "%%")}
    kind: Any = get_args(field.type)[0] if type(None) in get_args(field.type) else field.type
    if kind is bool:
        return {**options, "action": argparse.BooleanOptionalAction}  # A preset may turn it on.
    if get_origin(kind) is Literal:
        return {**options, "choices": get_args(kind)}
    if get_origin(kind) is tuple:
        kind, options["nargs"] = get_args(kind)[0], "*" if field.metadata["optional"] else "+"
    elif field.metadata["optional"]:
        options["nargs"] = "?"
    metavar = field.metadata["metavar"] or {int: "N", float: "X"}.get(kind, "FILE")
    return {**options, "type": kind, "metavar": metavar}


def collect_garbage_rarely() -> None:
    """By default, Python spends a quarter of reading a large table on looking for cycles."""
    gc.set_threshold(50_000)


def run_command(main: Callable[[Sequence[str]], None]) -> NoReturn:
    """Run a command on this process's arguments, and exit."""
    collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A nickname may not fit the terminal's encoding.
    try:
        main(sys.argv[1:])
    except (InputError, OSError) as error:
        sys.exit(f"error: {describe(error)}")
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    sys.exit(0)


@dataclasses.dataclass(frozen=True)
class Command:
    """Its work is named, not imported, so that --help and a mistyped flag answer at once."""

    name: str
    flags: type[Flags]
    work: str
    """A function of the flags, as `module:function`."""

    def __call__(self, arguments: Sequence[str]) -> None:
        settings = self.flags(**parse_flags(self.flags, arguments, self.name))
        pkgutil.resolve_name(self.work)(settings)


Commands = dict[str, tuple[Callable[[Sequence[str]], None], str]]
"""For each name, what runs it and what it is for."""


def run_one_of(commands: Commands, arguments: Sequence[str], usage: str) -> None:
    """Run the command that the first argument names."""
    if arguments and arguments[0] in commands:
        commands[arguments[0]][0](arguments[1:])
    elif arguments and arguments[0] in ("-h", "--help"):
        print(f"usage: {usage}\n")
        for name, (_, purpose) in commands.items():
            print(f"  {name:<11}{purpose}")
    else:
        problem = f"there is no command {arguments[0]!r}" if arguments else "a command is needed"
        raise InputError(f"{problem}; try {', '.join(commands)}")
