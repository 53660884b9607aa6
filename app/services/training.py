"""The training that a `Job` does for the screens, by the same functions as the commands."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.services.jobs import Reporter
from data.people import key_of
from data.reading import Reading, read_games
from models.catalog import new_model_paths
from models.learned import LearnedPlayer
from models.model_file import card_in, model_bytes
from plumbing.errors import InputError
from plumbing.files import write_bytes, write_new
from plumbing.progress import OnProgress, unreported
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
class TrainedImitator:
    figures: Figures
    model: bytes
    """Its file's content. It is in the menu only once it is kept."""
    examples: dict[str, int]
    """How many it learned from each player, by `key_of`."""
    unread: list[str]

    @property
    def player(self) -> LearnedPlayer:
        card = card_in(self.model, "The model")
        return LearnedPlayer(card.kind, self.model, card)


def imitate(
    settings: Settings, reading: Reading | None, on_progress: OnProgress = unreported
) -> TrainedImitator:
    from training.imitation.run import model_of

    report, examples = learn_from(settings, reading, on_progress), Counter[str]()
    for game, moves in report.trained.examples.sources:
        examples[key_of(game)] += len(moves)
    for game in report.demonstrations.games:  # Some may have given no example.
        examples[key_of(game)] += 0
    unread = report.demonstrations.reading.brief_problems
    return TrainedImitator(report.figures(Path()), model_of(report), examples, unread)


def train_imitator(
    reporter: Reporter, settings: Settings, reading: Reading | None
) -> TrainedImitator:
    if reading:
        reporter.say(f"Learning from {count(len(reading.games), 'game')}.")
    else:
        reporter.say("Its teacher plays, and it learns from those games.")
    return imitate(settings, reading, reporter.advance)


def train_from_files(
    reporter: Reporter, settings: Settings, paths: Sequence[Path]
) -> tuple[TrainedImitator, Path]:
    """And add it to the menu."""
    reporter.say("Reading the games.")
    reading = read_games(path for path in paths if path.exists())
    if not reading.games:
        problems = reading.brief_problems
        raise InputError(problems[0] if problems else "There are no games yet: play some.")
    trained = train_imitator(reporter, settings, reading)
    return trained, keep(trained)


def learn_from(
    settings: Settings, reading: Reading | None, on_progress: OnProgress = unreported
) -> Report:
    from training.imitation.demonstrations import TooLittlePlay
    from training.imitation.run import learn

    try:
        return learn(settings, reading, on_progress=on_progress)
    except TooLittlePlay as error:
        raise InputError(f"There is too little to learn from: {error.cause}. Play more.") from error


def keep(trained: TrainedImitator) -> Path:
    """Add its model to the menu."""
    names = new_model_paths(card_in(trained.model, "The model").kind)
    return write_new(names, partial(write_bytes, content=trained.model))


@dataclass(frozen=True)
class DqnUpdate:
    """How a DQN is getting on. One is sent at each evaluation."""

    model: bytes
    """The latest network's model file."""
    steps: int
    share_done: float
    curve: list[Evaluated]
    paid: dict[str, float]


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
    def send_update() -> None:
        model, progress = model_bytes(*run.export()), run.progress
        curve, paid = progress.evaluations, progress.paid
        reporter.send(DqnUpdate(model, progress.steps, run.share_done, curve, paid))

    def stop_if_asked() -> None:
        run.stop_requested = reporter.asked_to_stop

    send_update()
    run.train(stop_if_asked, send_update)
    return run.conclude()


def _points_for(minutes: float) -> int:
    return max(1, min(400, round(60 * minutes / _SECONDS_A_POINT)))
