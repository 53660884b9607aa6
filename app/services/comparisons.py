"""Plays the ticked players in the background, and keeps their results between launches."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock

import msgspec

from app import VERSION
from app.services.jobs import Job, Reporter
from app.services.roster import Roster
from app.services.settings.options import Options
from data.formats.step_table import escape
from data.mazes import title_of
from models.arena import Purpose, game_seeds, play
from models.catalog import SHIPPED, find_player, model_file
from models.scores import NEARLY_ALWAYS, ScoreSummary
from plumbing.errors import InputError
from plumbing.files import replacing, write_json, write_new
from plumbing.home import comparisons_path, export_paths
from plumbing.words import slug
from snake_engine.rules import Rules

GAMES, MOST_TICKED = 50, 30
_COLUMNS = ("games", "mean_score", "best_score", "win_rate", "mean_steps_to_win")


@dataclass(frozen=True)
class Playing:
    share_done: float


@dataclass(frozen=True)
class NoScores:
    reason: str


type Outcome = ScoreSummary | Playing | NoScores | None
"""None while a player waits for its turn."""
type _Update = tuple[str, Outcome]  # With the player's key.


class Comparison:
    def __init__(self, roster: Roster, options: Options) -> None:
        self._options, self.players = options, roster.everyone
        self._stamps = {each.key: stamp_of(each.key) for each in self.players}
        # A model that is new since the last visit is ticked: comparing it is the likely reason.
        ticked, unticked = options.ticks
        wanted = [*ticked, *SHIPPED, "greedy", *(each.key for each in roster.models if each.path)]
        kept = (key for key in wanted if key in self._stamps and key not in unticked)
        self.ticked = [*dict.fromkeys(kept)][:MOST_TICKED]
        self._outcomes = _load(self._stamps.values())
        """By board and stamp."""
        self._job: Job[None, _Update] | None = None
        self._job_board = self._job_player = ""

    def outcome(self, key: str, board: str) -> Outcome:
        return self._outcomes.get((board, self._stamps[key]))

    def waiting(self, board: str) -> list[str]:
        return [key for key in self.ticked if isinstance(self.outcome(key, board), Playing | None)]

    def toggle(self, key: str) -> None:
        if key in self.ticked:
            self.ticked.remove(key)
        elif len(self.ticked) < MOST_TICKED:
            self.ticked.append(key)
        else:
            raise InputError(f"The chart has room for {MOST_TICKED} players. Untick one first.")
        self._options.set_ticks(
            self.ticked, [each for each in self._stamps if each not in self.ticked]
        )

    def update(self, board: str) -> None:
        if self._job:
            for key, outcome in self._job.poll():
                self._outcomes[self._job_board, self._stamps[key]] = outcome
                self._job_player = key
            if problem := self._job.problem:
                self._outcomes[self._job_board, self._stamps[self._job_player]] = NoScores(problem)
            if self._job.done or self._job_board != board or self._job_player not in self.ticked:
                self.stop()
        if not self._job and (waiting := self.waiting(board)):
            self._job = Job(_play_each, waiting, board)
            self._job_board, self._job_player = board, waiting[0]

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
            rows = [
                (*key, each)
                for key, each in self._outcomes.items()
                if isinstance(each, ScoreSummary)
            ]
            with suppress(OSError):
                write_json(comparisons_path(), rows, or_beside=False)
        self._job = None


def stamp_of(key: str) -> str:
    """It changes when the player does, and so do its results."""
    with suppress(OSError):
        if path := model_file(key):
            return f"{key} {VERSION} {path.stat().st_size} {path.stat().st_mtime_ns}"
    return f"{key} {VERSION}"


def _load(stamps: Iterable[str]) -> dict[tuple[str, str], Outcome]:
    """They can be played again, so a damaged file is only passed over."""
    try:
        content = comparisons_path().read_bytes()
        rows = msgspec.json.decode(content, type=list[tuple[str, str, ScoreSummary]])
    except OSError, ValueError:
        return {}
    wanted = set(stamps)
    return {(board, stamp): scores for board, stamp, scores in rows if stamp in wanted}


def _play_each(reporter: Reporter[_Update], keys: Sequence[str], board: str) -> None:
    seeds, counting, ended = game_seeds(Purpose.REPORT, 0, GAMES), Lock(), Counter[str]()

    def advance(key: str, games: int) -> None:
        with counting:
            ended[key] += games
            reporter.send((key, Playing(ended[key] / GAMES)))

    for key in keys:
        advance(key, 0)
        try:
            scores = play(
                find_player(key), Rules.parse(board), seeds, on_progress=partial(advance, key)
            )
            reporter.send((key, scores.summary()))
        except (InputError, OSError) as error:
            reporter.send((key, NoScores(str(error))))


def rank(outcome: Outcome) -> tuple[int, float]:
    """Those who nearly always fill the board, by their moves; then the rest, by their score."""
    if not isinstance(outcome, ScoreSummary):
        return 2, 0
    if outcome.win_rate >= NEARLY_ALWAYS:
        return 0, outcome.mean_steps_to_win or 0
    return 1, -outcome.mean_score


def export_table(board: str, scores: Sequence[tuple[str, ScoreSummary]]) -> Path:
    board = title_of(board)
    rows = [([escape(name), escape(board)], each) for name, each in scores]
    write = partial(write_scores, first=("player", "board"), fields=_COLUMNS, rows=rows)
    return write_new(export_paths("comparison", f"{slug(board)}.csv"), write)


def write_scores(
    path: Path,
    first: Sequence[str],
    fields: Sequence[str],
    rows: Iterable[tuple[Sequence[object], object]],
) -> None:
    """A row is its `first` cells, those `fields` that its record has, and the mean's interval."""
    with replacing(path, text=True) as file:
        file.write("\ufeff")  # Or Excel misreads names.
        writer = csv.writer(file)
        writer.writerow([*first, *fields, "interval_95_low", "interval_95_high"])
        for cells, record in rows:
            interval = getattr(record, "interval_95", None) or ("", "")
            writer.writerow([*cells, *(getattr(record, name, "") for name in fields), *interval])
