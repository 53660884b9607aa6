"""PyTorch is optional. The window can install it into the per-user folder."""

import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from plumbing.errors import InputError
from plumbing.home import home

REQUIREMENTS = ("torch>=2.16", "onnxscript>=0.7", "safetensors>=0.8")  # As in pyproject.toml.
PACKAGES = tuple(requirement.partition(">")[0] for requirement in REQUIREMENTS)
IS_BUILD = bool(getattr(sys, "frozen", False))


def torch_folder() -> Path:
    """Its machine code fits one Python on one kind of computer."""
    return home() / "packages" / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"


def has_torch() -> bool:
    """Whether it can be imported, from now on."""
    if not IS_BUILD and (folder := str(torch_folder())) not in sys.path and Path(folder).is_dir():
        sys.path.append(folder)  # Last, so that it hides nothing.
    return all(map(find_spec, PACKAGES))


def require_torch(purpose: str) -> None:
    if has_torch():
        return
    if IS_BUILD:
        raise InputError(f"{purpose} needs PyTorch, and this download was built without it")
    how = f'run: "{sys.executable}" -m pip install {" ".join(PACKAGES)}'
    raise InputError(f"{purpose} needs PyTorch; {how}")
