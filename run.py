#!/usr/bin/env python3
"""Sets up .venv and opens Copyhead. `python3 run.py test` runs the tests instead.

Any other arguments go to the `copyhead` command, as in `python3 run.py compare dqn greedy`.
Python 3.8 or newer can start this file. uv then finds or fetches the one in .python-version.
"""

import os
import platform
import shutil
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS, EXE = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
VENV, UV_VENV = ROOT / ".venv", ROOT / ".uv"
PYTHON, UV = VENV / PROGRAMS / f"python{EXE}", UV_VENV / PROGRAMS / f"uv{EXE}"
VERSION = (ROOT / ".python-version").read_text(encoding="utf-8").strip()


def stamp_for(step: str, *inputs: Path) -> Path:
    """A file that is there once a step has been done with these inputs."""
    content = b"".join(path.read_bytes() for path in inputs) + os.fsencode(ROOT)
    return VENV / f"{step}-{zlib.crc32(content):08x}"


def install(name: str, project: str) -> None:
    """Install the project into .venv, unless it is there already and nothing has changed."""
    inputs = (ROOT / file for file in (".python-version", "pyproject.toml", "requirements.txt"))
    stamp = stamp_for(f"installed-{name}", *inputs)
    usable = venv_version() == VERSION
    if usable and stamp.exists():
        return
    print(f"Installing what the {name} needs into {VENV}. This happens once.", flush=True)
    if not UV.exists():
        install_uv()
    if not usable:
        create = ["venv", "--clear", "--no-project", "--python", VERSION, str(VENV)]
        uv(create, f"Python {VERSION} could not be set up; install it, and try again")
    # Only wheels: compiling Numba or cryptography would fail, slowly, on nearly every computer.
    options = ["--only-binary=:all:", "--no-binary=copyhead"]
    options += ["--compile-bytecode", "--constraints", "requirements.txt"]
    failure = "the libraries could not be installed; the reason is above"
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        failure = f"the libraries have no builds for Python {VERSION} on Intel Macs"
    uv(["pip", "install", "--python", str(PYTHON), *options, "--editable", project], failure)
    stamp.touch()


def venv_version() -> str:
    """As in '3.14'. Empty if there is no .venv, or if the Python behind it has gone."""
    question = "import sys; print(*sys.version_info[:2], sep='.')"
    try:
        answer = subprocess.check_output([str(PYTHON), "-S", "-c", question])
    except (OSError, subprocess.CalledProcessError):
        return ""
    return answer.decode().strip()


def install_uv() -> None:
    """Into an environment of its own, so that the system's Python stays as it is."""
    pip = [str(UV.with_name(f"python{EXE}")), "-m", "pip", "install", "--quiet"]
    try:
        venv.create(UV_VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("error: this Python has no venv module; on Debian or Ubuntu, install python3-venv")
    if subprocess.call([*pip, "--disable-pip-version-check", "--only-binary=:all:", "uv>=0.14"]):
        shutil.rmtree(UV_VENV, ignore_errors=True)
        sys.exit("error: pip could not install uv; the reason is above")


def uv(arguments: "list[str]", failure: str) -> None:
    # The Python that runs this may be the right one, and yet not be on the PATH.
    path = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    # The system's certificates let uv through a school's HTTPS filter.
    command = [str(UV), "--quiet", "--system-certs", *arguments]
    if subprocess.call(command, cwd=ROOT, env={**os.environ, "PATH": path}):
        sys.exit(f"error: {failure}")


def compile_kernels() -> None:
    sources = sorted(ROOT.glob("snake_engine/**/*.py"))
    stamp = stamp_for("compiled", ROOT / "requirements.txt", *sources)
    if not stamp.exists():
        print(
            "Compiling the game's engine. This happens once, and takes up to a minute.", flush=True
        )
        if not subprocess.call([str(PYTHON), "-m", "app", "compile"]):
            stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit(f"error: start this with Python 3.8 or newer, not {sys.version.split()[0]}")
    if arguments[:1] == ["test"]:
        install("test suite", ".[torch,dev,build]")
        child = subprocess.Popen([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        install("game", ".")
        compile_kernels()
        child = subprocess.Popen([str(PYTHON), "-m", "app", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got Ctrl-C too, and may have a game or a model to save.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
