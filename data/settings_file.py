"""settings.json in the per-user folder. The game writes it, and `pull` and `check` read it too."""

import json
from pathlib import Path
from typing import Any

from data.home import home


def settings_path() -> Path:
    return home() / "settings.json"


def read_settings() -> dict[str, Any]:
    """Raises ValueError if there is a file that makes no sense."""
    try:
        stored = json.loads(settings_path().read_bytes())
    except FileNotFoundError:
        return {}
    if not isinstance(stored, dict):
        raise ValueError("the settings are not a JSON object")
    return stored
