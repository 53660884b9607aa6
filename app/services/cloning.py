"""The first step of "Clone me": a twin and a clone learn from a person's games."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from app.services.growth import Point
from app.services.jobs import Reporter
from app.services.own_clones import CLONE, TWIN, Kept, Role, moves_lacking
from app.services.practice import Champion
from app.services.settings.people import People
from app.services.settings.person import Cloning
from app.services.settings.scores import Scores
from data.games import Game
from data.reading import read_own_games
from models.arena import Purpose, game_seeds, play
from plumbing.errors import InputError
from plumbing.progress import part_of
from plumbing.words import count
from training.imitation.figures import Figures
from training.imitation.settings import preset

if TYPE_CHECKING:
    from training.imitation.report import Report

FOR_THE_TWIN = replace(preset("twin"), games=200, held_out=0)
FOR_THE_CLONE = replace(preset("clone"), games=100, held_out=0)  # Its games are longer.


@dataclass(frozen=True)
class Cloned:
    twin: Figures
    clone: Figures
    """With the person's rescues, if they have any."""
    curve: list[Point]
    """From games alone."""
    champion: Champion | None
    """From an earlier practice."""
    replaced: list[str]
    """The names of earlier models that have gone."""
    unread: list[str]
    games: tuple[Game, Game]
    """A typical one of the person's, and one of their twin's."""


def clone_person(reporter: Reporter, player_id: str, nickname: str) -> Cloned:
    reading = read_own_games(player_id, nickname)
    if lacking := moves_lacking(map(len, reading.games)):
        raise InputError(f"Play {count(lacking, 'more move')}, in one game or several.")
    reporter.say(f"Learning from your {reading.contents}.")

    from training.imitation.growth import learning_curve
    from training.imitation.run import learn

    with ThreadPoolExecutor() as pool:  # Each alone leaves a core idle much of the time.
        learning_twin = pool.submit(learn, FOR_THE_TWIN, reading)
        coaching = pool.submit(learn, FOR_THE_CLONE, reading) if reading.rescues else None
        from_games = replace(FOR_THE_CLONE, rescues=False)
        clone = learn(from_games, reading, on_progress=part_of(reporter.advance, 0, 0.5))
        curve = learning_curve(clone, part_of(reporter.advance, 0.5, 0.85))
    if coaching and coaching.result().demonstrations.rescues:
        clone = replace(coaching.result(), uncoached=clone)
    twin = learning_twin.result()
    kept_twin = keep(TWIN, twin, player_id, nickname)
    kept_clone = keep(CLONE, clone, player_id, nickname)
    return Cloned(
        twin.figures(kept_twin.path),
        clone.figures(kept_clone.path),
        [Point.of(report) for report in curve],
        Champion.of(player_id),
        kept_twin.replaced + kept_clone.replaced,
        reading.brief_problems,
        _typical_games(twin),
    )


def _typical_games(twin: Report) -> tuple[Game, Game]:
    rules, twins = twin.demonstrations.rules, list[Game]()
    play(twin.trained.clone.player(), rules, game_seeds(Purpose.REPORT, 0, 9), on_game=twins.append)

    def middle(games: list[Game]) -> Game:
        return sorted(games, key=len)[len(games) // 2]

    return middle(twin.demonstrations.own_games), middle(twins)


def keep(role: Role, report: Report, player_id: str, nickname: str) -> Kept:
    from training.imitation.run import card_of

    return role.keep(report.trained.clone.final_graph(), card_of(report), player_id, nickname)


def note_made(
    made: dict[Role, Figures], replaced: list[str], player_id: str, people: People, scores: Scores
) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    people.note_clones(player_id, [each.model.stem for each in made.values()], replaced)
    clonings = [
        Cloning(now, role.name, figures.board, figures.evaluation.mean_score)
        for role, figures in made.items()
    ]
    scores.note_clonings(player_id, clonings)
