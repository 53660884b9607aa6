"""Says what to install when an optional dependency is missing."""

import sys
from importlib.util import find_spec

from plumbing.errors import InputError


def require_torch(purpose: str) -> None:
    if find_spec("torch") is None:
        how = (
            "the desktop build has none, so install the package"
            if getattr(sys, "frozen", False)
            else f'run: "{sys.executable}" -m pip install torch safetensors'
        )
        raise InputError(f"{purpose} needs PyTorch; {how}")
