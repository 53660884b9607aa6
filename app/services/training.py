"""The training that `Job` does for the screens, by the same functions as the commands."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from app.services.jobs import Tell
from data.reading import Reading, read_games
from plumbing.errors import InputError
from plumbing.files import write_new
from plumbing.progress import OnProgress
from training.needs import require_torch

if TYPE_CHECKING:
    from training.dqn.run import Run
    from training.imitation.report import Report

_SECONDS_A_POINT = 1.5
_FOR_THE_WINDOW = {"keep_ages": True, "check_games": 100, "check_every": 5_000_000}


class Lately(NamedTuple):
    """How a DQN is getting on."""

    model: bytes
    """The latest network's model file."""
    steps: int
    share_done: float
    curve: list[dict[str, Any]]


@dataclass(frozen=True)
class Teachers:
    """Whose games a model learns from."""

    read: Callable[[], Reading]
    keep: Callable[[Report], Path]
    """Saves what was learned from them."""
    class_name: str = ""

    @classmethod
    def in_files(cls, paths: Sequence[Path]) -> Self:
        return cls(partial(read_some, paths), keep)


def train_imitator(tell: Tell, flags: dict[str, Any], teachers: Teachers) -> None:
    """Tells each line of progress as text, its share as a number, and at last the figures."""
    from training.imitation.reliance import reliance

    def say(line: str) -> None:
        tell(line.partition(" (--")[0])  # What follows names a flag.

    report = learn_from(flags, None if "teacher" in flags else teachers.read(), say, tell)
    relies_on = reliance(report)
    tell(figures_of(report, teachers.keep(report)) | {"relies_on": relies_on})


def read_some(paths: Sequence[Path]) -> Reading:
    reading = read_games(path for path in paths if path.exists())
    if not reading.games:
        raise InputError(
            "".join(reading.brief_problems[:1]) or "There are no games yet: play some."
        )
    return reading


def learn_from(
    flags: dict[str, Any],
    reading: Reading | None,
    say: Callable[[str], None],
    on_progress: OnProgress,
) -> Report:
    from training.imitation.demonstrations import TooLittlePlay
    from training.imitation.run import learn
    from training.imitation.settings import with_preset

    try:
        return learn(with_preset({"games": 100} | flags), say, on_progress, reading)
    except TooLittlePlay as error:
        advice = "Play some more, or lower the score filter and the trim under More settings"
        raise InputError(f"There is too little to learn from: {error.cause}. {advice}.") from error


def keep(report: Report, **provenance: object) -> Path:
    from models.catalog import new_model_paths
    from training.imitation.run import save

    return write_new(
        new_model_paths(report.settings.model), lambda path: save(report, path, **provenance)
    )


def figures_of(report: Report, model: Path) -> dict[str, Any]:
    return report.as_json() | {"model": model, "problems": report.found.reading.brief_problems}


def train_dqn(tell: Tell, flags: dict[str, Any], resumed: Path | None = None) -> None:
    """Tells `Lately` at each evaluation, and at last the figures.

    A run that is `resumed` trains for the flags' minutes more.
    """
    require_torch("training a DQN")
    from models.model_file import model_bytes

    def show(run: Run) -> None:
        model = model_bytes(*run.export())
        tell(Lately(model, run.progress.steps, run.share_done, run.progress.evaluations))

    with ExitStack() as held:
        run = open_run(held, flags | {"points": _points_for(flags["minutes"])}, resumed)
        show(run)
        run.train(lambda: setattr(run, "stop_requested", tell.asked_to_stop), partial(show, run))
        tell(run.conclude()[1])


def _points_for(minutes: float) -> int:
    return max(1, min(400, round(60 * minutes / _SECONDS_A_POINT)))


def open_run(held: ExitStack, flags: dict[str, Any], resumed: Path | None = None) -> Run:
    from training.dqn import checkpoint
    from training.dqn.config import BUDGETS, Config
    from training.dqn.run import Run, prepare
    from training.dqn.run_folder import RunFolder

    if resumed:
        folder = held.enter_context(RunFolder(resumed).held())
        if (config := folder.read_config()).own_code:
            raise InputError("This run uses its author's own code, which the window does not run.")
        if config.out:
            raise InputError(f"This run saves to {config.out}, so the window leaves it alone.")
        minutes = checkpoint.read(folder.checkpoint)[0].seconds / 60 + flags["minutes"]
        config = config.changed(**dict.fromkeys(BUDGETS) | {"minutes": minutes, "resume": True})
        config = config.changed(points=_points_for(minutes), device="auto")
    else:
        config = Config().changed(**_FOR_THE_WINDOW | flags)
    device = prepare(config)
    return Run(config, folder if resumed else held.enter_context(RunFolder.create(config)), device)
