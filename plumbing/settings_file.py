"""settings.json in the per-user folder. The game writes it, and the commands read it too."""

import json
import re
from pathlib import Path
from typing import Any

from plumbing.errors import InputError, reason
from plumbing.files import retry_while_locked
from plumbing.home import home

FORMAT_VERSION = 2
LONGEST_NAME = 24
PLAYER_ID = "[A-Za-z0-9_]{1,40}"  # An id names a folder, so nothing else may pass for one.

type Stored = dict[str, Any]


class UnreadableSettings(InputError):
    """What people chose about their data is unknown, so nothing may be assumed."""


def settings_path() -> Path:
    return home() / "settings.json"


def read_settings(*, patiently: bool = True) -> Stored:
    """The file's content, which has `people`. Empty if there is no file."""
    path = settings_path()
    try:
        stored = json.loads(
            retry_while_locked(path.read_bytes)() if patiently else path.read_bytes()
        )
    except FileNotFoundError, NotADirectoryError:
        return {}
    except OSError as error:
        raise UnreadableSettings(f"{path} cannot be read: {reason(error)}") from error
    except (ValueError, RecursionError) as error:
        place = f" near line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableSettings(f"{path} is damaged{place}") from error
    version = stored.get("format_version", 1) if isinstance(stored, dict) else None
    if not isinstance(version, int):
        raise UnreadableSettings(f"{path} is damaged")
    if version > FORMAT_VERSION:
        raise UnreadableSettings(f"{path} is from a newer Copyhead")
    people = stored.setdefault("people", {})
    if not isinstance(people, dict) or not all(
        re.fullmatch(PLAYER_ID, key) and isinstance(entry, dict) for key, entry in people.items()
    ):
        raise UnreadableSettings(f"{path} is damaged in its list of people")
    return stored


def last_player(stored: Stored) -> str:
    """Their id. Empty if there is nobody."""
    people, last = stored.get("people", {}), str(stored.get("playing"))
    return last if last in people else next(iter(people), "")


def read_nicknames() -> dict[str, str]:
    """Of this computer's people, by id."""
    return {id_: nickname_in(entry) for id_, entry in read_settings().get("people", {}).items()}


def nickname_in(entry: Stored) -> str:
    name = entry.get("name")
    return name[:LONGEST_NAME] if name and isinstance(name, str) else "Player"
