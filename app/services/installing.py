"""Installs PyTorch into the per-user folder, whole or not at all."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib import invalidate_caches
from pathlib import Path
from threading import Thread

from plumbing.errors import InputError, describe
from plumbing.files import retry_while_locked
from training.needs import REQUIREMENTS, torch_folder

SMALL, LARGE = "a 200 MB download that takes 900 MB of disk", "up to 3 GB, and 6 GB of disk"
# Only for Linux is the package index's own build a large one, for graphics cards.
CPU_INDEX = "https://download.pytorch.org/whl/cpu" if sys.platform == "linux" else ""
_SHARES = {"Collecting": 0.05, "Downloading torch": 0.2, "Installing collected": 0.7}


class Installation:
    """`Work`, like a `Job`. `index` is where torch is looked for."""

    def __init__(self, index: str) -> None:
        self.line, self.share, self.result = "", 0.0, None
        self.done, self.problem = False, ""
        self._pip: subprocess.Popen[str] | None = None
        self._cancelled = False
        self._thread = Thread(target=self._run, args=[index])  # Quitting waits for it to clear up.

    def poll(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._pip:
            self._pip.kill()

    def _run(self, index: str) -> None:
        folder, (torch, *others) = torch_folder(), REQUIREMENTS
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(".part", ".", folder.parent, True) as scratch:
                self._install(Path(scratch), others)
                self._install(Path(scratch), [torch, "--index-url", index] if index else [torch])
                shutil.rmtree(folder, ignore_errors=True)  # What is there cannot be imported.
                retry_while_locked((Path(scratch) / "packages").rename)(folder)
            invalidate_caches()
        except (InputError, OSError) as error:
            self.problem = describe(error)
        self.done = True

    def _install(self, scratch: Path, arguments: Sequence[str]) -> None:
        command = [sys.executable, "-m", "pip", "install", "--only-binary", ":all:", "--no-input"]
        command += ["--retries", "1", "--disable-pip-version-check", "--no-cache-dir"]
        command += ["--no-compile", "--target", str(scratch / "packages"), *arguments]
        variables = os.environ | {"TMPDIR": str(scratch), "PYTHONUNBUFFERED": "1"}
        cause, share, pipes = "", 0.0, {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=variables, errors="replace", text=True, **pipes) as pip:  # type: ignore[call-overload]
            self._pip = pip
            if self._cancelled:
                pip.kill()
            for line in map(str.strip, pip.stdout or ()):
                if line.startswith(("ERROR", "WARNING: Retrying")) or "No module named" in line:
                    cause = cause or _explain(line)
                elif line.startswith(("Collecting", "Downloading", "Installing")):
                    reached = (at for start, at in _SHARES.items() if line.startswith(start))
                    share = max([share, *reached]) if "torch" in arguments[0] else 0.02
                    self.line, self.share = re.sub(r"\S*/", "", line)[:90], share
        if pip.returncode:
            raise InputError(cause or "The installer stopped without saying why.")


def _explain(line: str) -> str:
    if "Retrying" in line:
        return "The download site cannot be reached. Check the connection, or the network's filter."
    if "Could not find a version" in line:
        return (
            "The download site cannot be reached, or has no PyTorch for this Python and computer."
        )
    return line.removeprefix("ERROR: ")
