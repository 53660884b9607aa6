"""How quickly the real window responds. It needs a display, such as Xvfb's.

python -m benchmarks.window
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
import pygame

from app.screens.ais.watch import start_watching
from app.screens.classes.overview import Overview
from app.screens.clone_me.cloning import clone_me
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.common.working import Working
from app.screens.compare.compare import Compare
from app.screens.menu import Menu
from app.screens.play.play import Play
from app.screens.race.race import Race
from app.screens.replays.progress import MyProgress
from app.screens.replays.replays import Replays
from app.screens.train.learning import Learning, start_learning
from app.services.classes.tournament import clone_everyone
from app.services.jobs import Job
from app.services.lab.bench import warm_up
from app.services.roster import Listed
from app.window import FRAME_RATE, Window
from benchmarks.imitation import games_of
from data.classes.classroom import Classroom
from data.formats.step_table import table_writer
from data.games import Identity
from models.catalog import SHIPPED, find_player
from plumbing.command_line import collect_garbage_rarely
from snake_engine.boards import Boards
from snake_engine.rules import Rules

_UNTIL_THE_MENU = "from app.window import Window; Window().frame([], 0); print(flush=True)"


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def launch() -> float:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _UNTIL_THE_MENU], stdout=subprocess.PIPE) as game:
        assert game.stdout and game.stdout.readline()
        return time.perf_counter() - started


def show_while(window: Window, title: str, screen: Screen, busy: Callable[[Screen], bool]) -> None:
    """Run the window as it runs for people, and print its longest wait between frames."""
    window.screens[1:] = [screen]
    clock, gaps = pygame.Clock(), [0]
    while len(gaps) < 3 or busy(window.screens[-1]):
        gaps.append(clock.tick(FRAME_RATE))
        window.frame(pygame.event.get(), gaps[-1] / 1000)
    print(f"{title}: {sum(gaps) / 1000:.1f} s, longest frame {max(gaps)} ms", flush=True)
    for left_open in window.screens[1:]:
        left_open.close()
    del window.screens[1:]


def is_waiting(screen: Screen) -> bool:
    return isinstance(screen, Loading | Working)


def measure_training(window: Window) -> None:
    def still_learning(screen: Screen) -> bool:
        return isinstance(screen, Learning) and not screen.boards_filled

    context, bench = window.context, window.context.bench
    warm_up()
    times = [seconds_of(bench.train_forest) for _ in range(3)]
    print(f"A forest in the lab: {median(times):.1f} s, and {times[0]:.1f} s the first time")
    learning = start_learning(context, bench)
    show_while(window, "From Train to a full board on screen", learning, still_learning)


def measure_class(window: Window) -> None:
    """Scripted games stand for the pupils'."""

    def class_of(pupils: int, each: int) -> Classroom:
        classroom, games = Classroom.create("A class"), games_of("keen", each, max_steps=200)
        for pupil in map(str, range(pupils)):
            with table_writer(classroom.gathered / f"{pupil}.csv") as write:
                for at, game in enumerate(games):
                    identity = Identity(game_id=f"g{pupil}x{at}", player_id=pupil)
                    write(replace(game, identity=identity))
        return classroom

    context, large = window.context, class_of(40, 200)
    for title in "Reading 40 pupils' 200 games each", "Opening that class again":
        show_while(window, title, Loading(context, partial(Overview, context, large)), is_waiting)
    job = Job(clone_everyone, class_of(30, 10))
    cloning = Working(context, "", "", job, lambda _: None)
    show_while(window, "Cloning and ranking 30 pupils", cloning, is_waiting)


def measure_replays(window: Window) -> None:
    context, games = window.context, games_of("keen", 50, max_steps=200)
    player_id = context.people.add("Keen")
    for game in games * 100:
        context.saving.recorder.record(replace(game, identity=Identity(player_id=player_id)))
    for screen in Replays, MyProgress, Play:
        opening = Loading(context, partial(screen, context))
        show_while(window, f"Opening {screen.__name__} with 5,000 games", opening, is_waiting)


def measure_frames(window: Window) -> None:
    window.window.size = 1280, 720
    race = Race(window.context, Listed("dqn", "DQN"), Listed("cnn", "CNN"))
    for controller in race.controllers:
        while controller.match.score < 250:
            controller.match.move(int(find_player("cycle").act(controller.match.boards)[0]))
    window.screens[1:] = [race]
    times = [seconds_of(lambda: window.frame(pygame.event.get(), 1 / 600)) for _ in range(600)]
    slow = np.percentile(times, 99)
    print(f"A frame with two full boards: {1e3 * median(times):.1f} ms, 99% in {1e3 * slow:.1f} ms")
    window.screens.pop()


def measure_moves() -> None:
    for name in SHIPPED:
        player, boards, times = find_player(name), Boards.start(Rules(), [0]), []
        while not boards.state["over"][0]:
            times.append(seconds_of(partial(player.act, boards)))
            boards.step(player.act(boards))
        usual, slow = 1e3 * np.percentile(times, (50, 99))
        print(f"A move of {name}: {usual:.2f} ms, 99% in {slow:.2f} ms")


def measure_menu(window: Window) -> None:
    for title, event in ("lively", pygame.WINDOWFOCUSGAINED), ("resting", pygame.WINDOWFOCUSLOST):
        window.screens[:] = [Menu(window.context)]
        time.sleep(1)
        window.frame([pygame.Event(event)], 0)
        pygame.time.set_timer(pygame.QUIT, 8000, 1)
        busy_before = time.process_time()
        seconds = seconds_of(window.run)
        print(f"The menu, {title}: {(time.process_time() - busy_before) / seconds:.1%} of a core")


def main() -> None:
    os.environ["COPYHEAD_HOME"] = tempfile.mkdtemp()
    print(f"Launch to menu: {median(launch() for _ in range(5)):.2f} s")
    collect_garbage_rarely()  # Both as the game does.
    gc.freeze()
    window = Window()
    context, person = window.context, window.context.people.present
    for name in SHIPPED:
        show_while(
            window, f"Loading {name}", start_watching(context, Listed(name, name)), is_waiting
        )
    for game in games_of("keen", 20, max_steps=400):
        identity = replace(game.identity, player_id=person.player_id)
        context.saving.recorder.record(replace(game, identity=identity))
    show_while(window, "Cloning twenty games", clone_me(context), is_waiting)
    show_while(window, "Comparing", Compare(context), lambda screen: screen.animated)
    measure_training(window)
    measure_class(window)
    measure_replays(window)
    measure_frames(window)
    measure_moves()
    measure_menu(window)


if __name__ == "__main__":
    main()
