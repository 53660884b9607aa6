#!/usr/bin/env python3
"""Sets up .venv and opens Copyhead. `python3 run.py test` runs the tests instead.

Any other arguments go to the `copyhead` command, as in `python3 run.py compare dqn greedy`.
"""

import os
import shutil
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)
"""The newest that the dependencies are known to have wheels for. A later one is still tried."""


def stamp_for(step: str, *inputs: Path) -> Path:
    """A file that is there once a step has been done with these inputs."""
    content = b"".join(path.read_bytes() for path in inputs) + os.fsencode(ROOT)
    return VENV / f"{step}-{zlib.crc32(content):08x}"


def install(name: str, *requirements: str) -> None:
    """Install requirements into .venv, unless they are there already and have not changed."""
    stamp = stamp_for(f"installed-{name}", ROOT / "pyproject.toml", ROOT / "requirements.txt")
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing what the {name} needs into {VENV}. This happens once.", flush=True)
    is_new = not VENV.exists()
    try:
        if not PYTHON.exists():
            create_venv()
        # Compiling Numba or cryptography would fail, slowly, on nearly every computer.
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
        if subprocess.call([*pip, *requirements], cwd=ROOT):
            sys.exit(f"error: {why_pip_failed()}")
        stamp.touch()
    finally:
        if is_new and not stamp.exists():  # The next try may be with another Python.
            shutil.rmtree(VENV, ignore_errors=True)


def create_venv() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("error: cannot create .venv; on Debian or Ubuntu, install python3-venv")


def why_pip_failed() -> str:
    if sys.version_info[:2] <= NEWEST_PYTHON:
        return "pip could not install the requirements; its reason is above"
    present, newest = (".".join(map(str, each[:2])) for each in (sys.version_info, NEWEST_PYTHON))
    return (
        f"Python {present} is too new for the libraries that Copyhead needs, unless pip gives "
        f"another reason above; install Python {newest}, and run this with that"
    )


def compile_kernels() -> None:
    stamp = stamp_for(
        "compiled", ROOT / "pyproject.toml", *sorted(ROOT.glob("snake_engine/**/*.py"))
    )
    if not stamp.exists():
        print(
            "Compiling the game's engine. This happens once, and takes up to a minute.", flush=True
        )
        if not subprocess.call([str(PYTHON), "-m", "app", "compile"]):
            stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"error: Copyhead needs Python 3.11 or newer, not {sys.version.split()[0]}")
    if arguments[:1] == ["test"]:
        install("test suite", "-r", "requirements.txt")
        child = subprocess.Popen([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        install("game", "--editable", ".")
        compile_kernels()
        child = subprocess.Popen([str(PYTHON), "-m", "app", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got Ctrl-C too, and may have a game or a model to save.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
