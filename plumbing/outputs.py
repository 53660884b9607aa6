"""Refuses, before any work is done, an output that cannot be written or would destroy something."""

from collections.abc import Collection, Iterable
from itertools import combinations, product
from pathlib import Path

from plumbing.errors import InputError, reason
from plumbing.files import retry_while_locked, sweep, temporary_beside
from plumbing.home import games_folder, runs_folder
from plumbing.settings_file import settings_path

_SUFFIXES = {
    "model": (".onnx",),
    "table": (".csv", ".txt"),
    "json": (".json",),
    "png": (".png",),
    "gif": (".gif",),
    "arrays": (".npz",),
}
_OF_A_RUN = ("settings.json", "metrics.csv", "curve.png", "best.onnx", "checkpoint.safetensors")


def check_outputs(inputs: Iterable[Path | None] = (), **outputs: Path | None) -> None:
    """Each output is given under its kind, as in `json=path`."""
    given = {kind: path for kind, path in outputs.items() if path}
    for one, other in combinations(given.values(), 2):
        if _same(one, other):
            raise InputError(f"{one} is named for two outputs: give each its own file")
    refuse_overwriting(given.values(), filter(None, inputs))
    for kind, path in given.items():
        _require_fitting_name(path, kind)
        _refuse_own_files(path)
        _check_writable(path)


def refuse_overwriting(outputs: Collection[Path], inputs: Iterable[Path]) -> None:
    for output, read in product(filter(Path.exists, outputs), inputs):
        if _same(output, read):
            raise InputError(f"{output} is one of the files to read: write to another")


def check_folder(folder: Path, named: Path | None = None) -> None:
    """That files can be made in it. An error is about `named`, if that is given."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not tempfile, which on Windows tries two billion names in a folder that refuses them.
        (probe := temporary_beside(folder / "probe")).touch()
        retry_while_locked(probe.unlink)()
    except OSError as error:
        raise InputError(f"{named or folder} cannot be written ({reason(error)})") from error
    sweep(folder)


def _check_writable(path: Path) -> None:
    if path.exists() and not path.is_file():  # Renaming would destroy a pipe or a device.
        raise InputError(f"{path} cannot be written (it is a folder, a pipe or a device)")
    check_folder(path.resolve().parent, path)
    try:
        if path.exists():
            retry_while_locked(lambda: path.open("r+b").close())()
    except PermissionError as error:
        raise InputError(f"{path} is open in another program, or read-only") from error


def _require_fitting_name(path: Path, kind: str) -> None:
    """A name with no suffix promises nothing. A link's target must fit too."""
    for named in path, path.resolve():
        if named.suffix and named.suffix.lower() not in _SUFFIXES[kind]:
            wanted = _SUFFIXES[kind][0]
            raise InputError(
                f"{named} names another kind of file: give a name that ends in {wanted}"
            )


def _refuse_own_files(path: Path) -> None:
    real = path.resolve()
    of_a_run = real.parent.parent == runs_folder().resolve() and real.name in _OF_A_RUN
    recorded = real.is_file() and real.is_relative_to(games_folder().resolve())
    if of_a_run or recorded or real == settings_path().resolve():
        raise InputError(f"{path} is one of Copyhead's own files: write to another")


def _same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return str(one.resolve()).casefold() == str(other.resolve()).casefold()
