"""The per-user folder and what lives in it."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("COPYHEAD_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Copyhead", appauthor=False)


def games_folder() -> Path:
    return home() / "games"


def models_folder() -> Path:
    return home() / "models"


def reports_folder() -> Path:
    return home() / "reports"


def runs_folder() -> Path:
    return home() / "runs"
