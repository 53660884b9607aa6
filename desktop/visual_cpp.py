"""Chooses the Visual C++ runtime of a Windows build.

PyInstaller takes whichever copy it meets first on the PATH. With one that is older than the
compiler that made ONNX Runtime or torch, they crash with no message.
"""

import os
import re
import sys
from pathlib import Path

type Binary = tuple[str, str, str]  # As PyInstaller lists them: the name, the source and the kind.

OLDEST = 14, 40
_PARTS = re.compile(r"(msvcp|vcruntime)140(_\w+)?\.dll", re.IGNORECASE)


def version_of(library: Path) -> tuple[int, int]:
    import pefile

    with pefile.PE(str(library)) as file:
        stated = getattr(file, "VS_FIXEDFILEINFO", None)  # Wine's own copy states none.
        return divmod(stated[0].FileVersionMS if stated else 0, 1 << 16)


def with_newest_runtime(binaries: list[Binary]) -> list[Binary]:
    """Every copy comes from one folder: Python's or the system's, whichever has the newer."""
    folders = Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")
    copies = [copy for folder in folders for copy in folder.glob("msvcp140.dll")]
    newest = max(copies, key=version_of, default=None)
    if not newest or version_of(newest) < OLDEST:
        sys.exit("error: install the latest Visual C++ Redistributable, and build again")
    parts = {
        path.name.lower(): path for path in newest.parent.iterdir() if _PARTS.fullmatch(path.name)
    }
    kept = [
        (name, str(parts.get(Path(name).name.lower(), source)), kind)
        for name, source, kind in binaries
        if name.lower() not in parts
    ]
    return kept + [(name, str(path), "BINARY") for name, path in parts.items()]
