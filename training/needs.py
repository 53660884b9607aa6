"""Says what to install when an optional dependency is missing."""

from importlib.util import find_spec

from data.errors import InputError


def require_torch(purpose: str) -> None:
    if find_spec("torch") is None:
        raise InputError(
            f"{purpose} needs PyTorch: in the Copyhead folder, with its environment active, "
            'run: pip install -e ".[torch]"'
        )
