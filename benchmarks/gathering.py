"""Times sending a backlog to a shared folder, and a teacher's looks at a large one.

python -m benchmarks.gathering [GAMES]
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from data.classes.classroom import FOLDER, Classroom
from data.classes.gathering import Gathering
from data.formats.game_rows import to_row
from data.games import HUMAN, Game, Identity
from data.recorder import Recorder
from data.sharing import folder
from data.sharing.destination import Destination
from data.sharing.uploader import Uploader
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from snake_engine.rules import Rules

BACKLOGS, PUPILS = (2000, 8000), 200


def scripted_games(count: int, pupils: list[str]) -> Iterator[Game]:
    games: list[Game] = []
    seeds = game_seeds(Purpose.REPORT, 0, 50)
    play(find_player("keen"), Rules(), seeds, on_game=games.append)
    short = [
        Game.from_actions(Identity(source=HUMAN), game.rules, int(seed), game.steps["action"][:150])
        for seed, game in zip(seeds, games, strict=True)
    ]
    for game, pupil in islice(zip(cycle(short), cycle(pupils)), count):
        yield replace(game, identity=Identity(player=pupil, player_id=pupil, source=HUMAN))


def new_class(place: Path) -> Classroom:
    place.mkdir()
    folder.prepare(place)
    return Classroom.create(place.name, way=FOLDER, folder=str(place))


def report[Value](title: str, work: Callable[[], Value]) -> Value:
    start, cpu = time.perf_counter(), time.process_time()
    value = work()
    print(
        f"{title}: {time.perf_counter() - start:.3f} s ({time.process_time() - cpu:.3f} s of CPU)"
    )
    return value


def measure_backlog(place: Path, count: int) -> None:
    pupil = f"p{count}"
    for game in scripted_games(count, [pupil]):
        Recorder().record(game)
    destination = Destination.parse(new_class(place / pupil).invitation.link)
    report(f"Sending {count:,} games", Uploader(destination, lambda: {pupil: pupil}).send_all)


def measure_looks(place: Path, count: int) -> None:
    classroom, pupils = new_class(place / "large"), [f"pupil{number}" for number in range(PUPILS)]
    receiver = folder.SharedFolder(classroom.invitation.link)
    receiver.send([to_row(game) for game in scripted_games(count, pupils)])
    gathering = Gathering(classroom)

    def look() -> None:
        gathering.collect()
        gathering.register.pupils()

    report(f"The first look at {count:,} games", look)
    for _ in range(3):
        report("An idle look", look)
    receiver.send([to_row(game) for game in scripted_games(1, pupils)])
    report("A look with one new game", look)
    again = report("Opening the class again", lambda: Gathering(classroom).register.pupils())
    print(f"It lists {sum(pupil.games for pupil in again):,} games.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COPYHEAD_HOME"] = str(Path(scratch) / "home")
        for count in BACKLOGS:
            measure_backlog(Path(scratch), count)
        measure_looks(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 50_000)


if __name__ == "__main__":
    main()
