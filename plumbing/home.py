"""The per-user folder and what lives in it."""

import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from plumbing.files import numbered
from plumbing.words import slug


def home() -> Path:
    chosen = os.environ.get("COPYHEAD_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Copyhead", appauthor=False)


def games_folder(player_id: str = "") -> Path:
    """The games played on this computer: everyone's, or one person's."""
    return home() / "games" / player_id


def classes_folder() -> Path:
    return home() / "classes"


def comparisons_path() -> Path:
    return home() / "comparisons.json"


def consents_folder() -> Path:
    return home() / "consents"


def exports_folder() -> Path:
    """Where the window saves files that people will want to find and pass on."""
    return (
        home() / "exports"
        if os.environ.get("COPYHEAD_HOME")
        else platformdirs.user_downloads_path()
    )


def graphs_folder() -> Path:
    return home() / "graphs"


def league_folder(player_id: str = "") -> Path:
    """What this computer keeps of everyone's leagues, or of one person's."""
    return home() / "league" / player_id


def logs_folder() -> Path:
    return home() / "logs"


def mazes_folder() -> Path:
    return home() / "mazes"


def models_folder() -> Path:
    return home() / "models"


def practice_folder(player_id: str) -> Path:
    """The run of a person's champion, while it practises."""
    return home() / "practice" / player_id


def pulled_folder() -> Path:
    """Other people's games, which stay apart from those played here."""
    return home() / "pulled"


def uploads_folder() -> Path:
    return home() / "uploads"


def reports_folder() -> Path:
    return home() / "reports"


def runs_folder() -> Path:
    return home() / "runs"


def export_paths(player: str, ending: str) -> Iterator[Path]:
    return numbered(exports_folder() / f"{slug(f'copyhead {player}')}-{ending}")
