"""The training that a `Job` does for the screens, by the same functions as the commands."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from app.services.jobs import Reporter
from data.reading import Reading, read_games
from plumbing.errors import InputError
from plumbing.files import write_new
from plumbing.progress import OnProgress
from plumbing.words import count
from training.dqn.config import BUDGETS, Config
from training.dqn.progress import Evaluated, Outcome
from training.dqn.run_folder import RunFolder
from training.imitation.figures import Figures
from training.imitation.settings import Settings
from training.needs import require_torch

if TYPE_CHECKING:
    from training.dqn.run import Run
    from training.imitation.report import Report

_SECONDS_A_POINT = 1.5


@dataclass(frozen=True)
class Teachers:
    """Whose games a model learns from."""

    read: Callable[[], Reading]
    keep: Callable[[Report], Path]
    """Saves what was learned from them."""
    class_name: str = ""

    @classmethod
    def in_files(cls, paths: Sequence[Path]) -> Self:
        return cls(partial(_read_files, paths), keep)


@dataclass(frozen=True)
class TrainedImitator:
    figures: Figures
    relies_on: dict[str, float]
    unread: list[str]


def train_imitator(reporter: Reporter, settings: Settings, teachers: Teachers) -> TrainedImitator:
    from training.imitation.reliance import reliance

    if settings.teacher:
        reporter.say("Its teacher plays, and it learns from those games.")
        reading = None
    else:
        reporter.say("Reading the games.")
        reading = teachers.read()
        reporter.say(f"Learning from {count(len(reading.games), 'game')}.")
    report = learn_from(settings, reading, reporter.advance)
    relies_on, unread = reliance(report), report.demonstrations.reading.brief_problems
    return TrainedImitator(report.figures(teachers.keep(report)), relies_on, unread)


def _read_files(paths: Sequence[Path]) -> Reading:
    reading = read_games(path for path in paths if path.exists())
    if not reading.games:
        problems = reading.brief_problems
        raise InputError(problems[0] if problems else "There are no games yet: play some.")
    return reading


def learn_from(settings: Settings, reading: Reading | None, on_progress: OnProgress) -> Report:
    from training.imitation.demonstrations import TooLittlePlay
    from training.imitation.run import learn

    try:
        return learn(settings, reading, on_progress=on_progress)
    except TooLittlePlay as error:
        advice = "Play some more, or lower the score filter and the trim under More settings"
        raise InputError(f"There is too little to learn from: {error.cause}. {advice}.") from error


def keep(report: Report, **provenance: object) -> Path:
    """Add its model to the menu."""
    from models.catalog import new_model_paths
    from training.imitation.run import save

    names = new_model_paths(report.settings.model)
    return write_new(names, lambda path: save(report, path, **provenance))


@dataclass(frozen=True)
class DqnUpdate:
    """How a DQN is getting on. One is sent at each evaluation."""

    model: bytes
    """The latest network's model file."""
    steps: int
    share_done: float
    curve: list[Evaluated]


def train_dqn(reporter: Reporter[DqnUpdate], config: Config) -> Outcome:
    with ExitStack() as held:
        return train_live(start_run(held, for_the_window(config)), reporter)


def resume_dqn(reporter: Reporter[DqnUpdate], path: Path, more_minutes: float) -> Outcome:
    require_torch("training a DQN")
    from training.dqn import checkpoint
    from training.dqn.run import Run, prepare

    with RunFolder(path).held() as folder:
        config = folder.read_config()
        if config.own_code:
            raise InputError("This run uses its author's own code, which the window does not run.")
        if config.out:
            raise InputError(f"This run saves to {config.out}, so the window leaves it alone.")
        minutes = checkpoint.read(folder.checkpoint)[0].seconds / 60 + more_minutes
        config = config.changed(**dict.fromkeys(BUDGETS))
        config = config.changed(
            minutes=minutes, resume=True, points=_points_for(minutes), device="auto"
        )
        return train_live(Run(config, folder, prepare(config)), reporter)


def for_the_window(config: Config) -> Config:
    points = _points_for(config.minutes or 1)
    return config.changed(keep_ages=True, check_games=100, check_every=5_000_000, points=points)


def start_run(held: ExitStack, config: Config) -> Run:
    """A new run. `held` keeps other processes out of it."""
    require_torch("training a DQN")
    from training.dqn.run import Run, prepare

    device = prepare(config)
    return Run(config, held.enter_context(RunFolder.create(config)), device)


def train_live(run: Run, reporter: Reporter[DqnUpdate]) -> Outcome:
    from models.model_file import model_bytes

    def send_update() -> None:
        model, progress = model_bytes(*run.export()), run.progress
        reporter.send(DqnUpdate(model, progress.steps, run.share_done, progress.evaluations))

    def stop_if_asked() -> None:
        run.stop_requested = reporter.asked_to_stop

    send_update()
    run.train(stop_if_asked, send_update)
    return run.conclude()


def _points_for(minutes: float) -> int:
    return max(1, min(400, round(60 * minutes / _SECONDS_A_POINT)))
