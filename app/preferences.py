"""What the game remembers between launches: settings.json in the per-user folder."""

import json
import uuid
from typing import Any

from data.files import write_json
from data.home import home

FORMAT_VERSION = 1
SPEEDS = {"Slow": 5, "Normal": 8, "Fast": 12, "Frantic": 18}  # Moves a second.
BOARDS = ("10x10", "12x12", "16x16", "20x20", "24x24")


class Preferences:
    """Saving merges with the file, so one window does not undo what another has saved."""

    def __init__(self) -> None:
        self._path = home() / "settings.json"
        self.problem = ""
        """Why the last save failed, if it did."""
        self._unsaved: dict[str, str] = {}
        stored = self._read() or {}
        self.speed: str = stored["speed"] if stored.get("speed") in list(SPEEDS) else "Normal"
        self.board: str = stored["board"] if stored.get("board") in BOARDS else "16x16"
        self.player_id = str(stored.get("player_id") or f"p{uuid.uuid4().hex[:12]}")
        self._best_scores = _best_scores(stored)
        if "player_id" not in stored:
            self._save()

    @property
    def best_score(self) -> int:
        """The best score on the chosen board."""
        return self._best_scores.get(self.board, 0)

    def note_score(self, score: int) -> None:
        if score > self.best_score:
            self._best_scores[self.board] = score
            self._save()

    def next_speed(self, step: int = 1) -> None:
        names = list(SPEEDS)
        self.speed = names[(names.index(self.speed) + step) % len(names)]
        self._save(speed=self.speed)

    def next_board(self) -> None:
        self.board = BOARDS[(BOARDS.index(self.board) + 1) % len(BOARDS)]
        self._save(board=self.board)

    def retry(self) -> None:
        """Save what the disk refused earlier."""
        if self.problem:
            self._save()

    def _read(self) -> dict[str, Any] | None:
        """The stored settings, or None if there is a file that makes no sense."""
        try:
            stored = json.loads(self._path.read_bytes())
        except OSError:
            return {}
        except ValueError:
            return None
        return stored if isinstance(stored, dict) else None

    def _save(self, **changes: str) -> None:
        stored = self._read()
        self._unsaved |= changes
        try:
            if stored is None:
                self._path.replace(self._path.with_suffix(".damaged"))
            stored = {"format_version": FORMAT_VERSION, "player_id": self.player_id} | (
                stored or {}
            )
            for board, score in _best_scores(stored).items():
                self._best_scores[board] = max(score, self._best_scores.get(board, 0))
            write_json(self._path, stored | self._unsaved | {"best_scores": self._best_scores})
            self.problem, self._unsaved = "", {}
        except OSError as error:
            self.problem = error.strerror or str(error)


def _best_scores(stored: dict[str, Any]) -> dict[str, int]:
    scores = stored.get("best_scores")
    if not isinstance(scores, dict):
        return {}
    return {board: score for board, score in scores.items() if isinstance(score, int)}
