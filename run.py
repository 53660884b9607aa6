#!/usr/bin/env python3
"""Sets up .venv and opens Copyhead. `python3 run.py test` runs the tests instead.

Any other arguments go to the `copyhead` command, as in `python3 run.py compare dqn greedy`.
"""

import os
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(name: str, *requirements: str) -> None:
    """Install requirements into .venv, unless they are there already and have not changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "requirements.txt").read_bytes()
    stamp = VENV / f"installed-{name}-{zlib.crc32(wanted + os.fsencode(ROOT)):08x}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing what the {name} needs into {VENV}. This happens once.", flush=True)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("error: cannot create .venv; on Debian or Ubuntu, install python3-venv")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", *requirements], cwd=ROOT):
        sys.exit("error: pip could not install the requirements; its reason is above")
    stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"error: Copyhead needs Python 3.11 or newer, not {sys.version.split()[0]}")
    if arguments[:1] == ["test"]:
        install("test suite", "-r", "requirements.txt")
        child = subprocess.Popen([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        install("game", "--editable", ".")
        child = subprocess.Popen([str(PYTHON), "-m", "app", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got Ctrl-C too, and may have a game or a model to save.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
