"""The work of "Clone me"."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from app.services.growth import Point
from app.services.jobs import Reporter
from app.services.own_clones import CLONE, TWIN, Role, moves_lacking
from app.services.settings.people import People
from app.services.settings.person import Cloning, Person
from app.services.settings.scores import Scores
from data.reading import read_own_games
from plumbing.errors import InputError
from plumbing.progress import part_of
from plumbing.words import count
from training.imitation.figures import Figures
from training.imitation.settings import preset

if TYPE_CHECKING:
    from training.imitation.report import Report

_GAMES_FOR_THE_TWIN, _GAMES_FOR_THE_CLONE = 200, 50  # A twin's games are short, and vary more.


@dataclass(frozen=True)
class Cloned:
    twin: Figures
    clone: Figures
    curve: list[Point]
    replaced: list[str]
    """The names of earlier models that have gone."""
    unread: list[str]


def clone_person(reporter: Reporter, player_id: str, nickname: str) -> Cloned:
    reading = read_own_games(player_id, nickname)
    if lacking := moves_lacking(map(len, reading.games)):
        raise InputError(f"Play {count(lacking, 'more move')}, in one game or several.")
    reporter.say(f"Learning from your {count(len(reading.games), 'game')}.")

    from training.imitation.growth import learning_curve
    from training.imitation.run import learn

    for_twin = replace(preset(TWIN.preset), games=_GAMES_FOR_THE_TWIN, held_out=0)
    for_clone = replace(preset(CLONE.preset), games=_GAMES_FOR_THE_CLONE, held_out=0)
    with ThreadPoolExecutor() as pool:  # Each alone leaves a core idle much of the time.
        learning_twin = pool.submit(learn, for_twin, reading)
        clone = learn(for_clone, reading, on_progress=part_of(reporter.advance, 0, 0.5))
        curve = learning_curve(clone, part_of(reporter.advance, 0.5, 0.85))
    twin = learning_twin.result()
    twin_path, old_twins = _replace_earlier(TWIN, twin, player_id, nickname)
    clone_path, old_clones = _replace_earlier(CLONE, clone, player_id, nickname)
    return Cloned(
        twin.figures(twin_path),
        clone.figures(clone_path),
        [Point.of(report) for report in curve],
        old_twins + old_clones,
        reading.brief_problems,
    )


def _replace_earlier(
    role: Role, report: Report, player_id: str, nickname: str
) -> tuple[Path, list[str]]:
    """Save the model. Returns its file, and the names of earlier ones that had other names."""
    from training.imitation.run import save

    earlier = role.made_for(player_id)
    path = role.path_for(nickname, replaceable=earlier)
    save(report, path, **role.ownership(player_id, path))
    others = set(earlier) - {path}
    for other in others:
        other.unlink()
    return path, [other.stem for other in others]


def note_cloned(cloned: Cloned, person: Person, people: People, scores: Scores) -> None:
    made, now = (
        {TWIN: cloned.twin, CLONE: cloned.clone},
        datetime.now(UTC).isoformat(timespec="seconds"),
    )
    people.note_clones(
        person.player_id, [each.model.stem for each in made.values()], cloned.replaced
    )
    clonings = [
        Cloning(now, role.name, figures.board, figures.evaluation.mean_score)
        for role, figures in made.items()
    ]
    scores.note_clonings(person.player_id, clonings)
