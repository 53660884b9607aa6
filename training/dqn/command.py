"""A DQN run as a person sees it: the progress bar, Ctrl-C, and the closing report."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tqdm import tqdm

from data.mazes import title_of
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.home import runs_folder
from plumbing.progress import Say
from training.dqn.config import Config
from training.dqn.progress import Outcome
from training.dqn.run import Run, prepare
from training.dqn.run_folder import RunFolder
from training.tables import score_table


def train_dqn(config: Config, say: Say = print, warn: Say = print) -> list[Outcome]:
    """Start or carry on a run, or one for each of several seeds."""
    with ExitStack() as held:
        resumed = [_stored_run(each, held, warn) for each in config.for_each_seed()]
        device, runs = prepare(config), []
        for each, folder in zip(config.for_each_seed(), resumed, strict=True):
            if folder:
                runs.append((each, folder))
            else:
                new = each.changed(resume=False)
                runs.append((new, held.enter_context(RunFolder.create(new))))
        outcomes = []
        for each, folder in runs:
            run = Run(each, folder, device)
            if not run.is_finished:
                _train(run, folder, device, say)
            elif config.seeds == 1:
                advice = "give larger --minutes or --steps to go on"
                raise InputError(f"{folder.path.name} has spent its budget: {advice}")
            outcomes.append(_conclude(run, folder, say, warn))
            if run.stop_requested:
                sweep = config.run and config.seeds > 1
                which = f"{config.run} --seeds {config.seeds}" if sweep else folder.path.name
                say(f"To go on: --resume --run {which}")
                break
            del run  # Its replay buffer is large.
    if config.json:
        write_json(config.json, outcomes[0] if config.seeds == 1 else {"runs": outcomes})
    if len(outcomes) > 1:
        names = " ".join(each.run.name for each in outcomes)
        say(f"To draw them together: copyhead curves {names}")
    return outcomes


def _stored_run(config: Config, held: ExitStack, warn: Say) -> RunFolder | None:
    """None if there is none to resume, as for the seeds that a sweep never reached."""
    folder = RunFolder(runs_folder() / (config.run or ""))
    if not (config.resume and folder.checkpoint.exists()):
        return None
    held.enter_context(folder.held()).refuse_changes(config)
    if retired := folder.retired_settings():
        warn(f"{folder.path.name} goes on without {', '.join(retired)}, which no longer exist.")
    return folder


def _train(run: Run, folder: RunFolder, device: str, say: Say) -> None:
    config, name = run.config, folder.path.name
    board = title_of(config.rules.board)
    say(f"Training {name} on {board} ({device}). Ctrl-C keeps the best model.")
    if run.progress.steps < (warm_up := config.curriculum.warm_up):
        say(f"Its first {warm_up:,} moves are a warm-up. --warm-up 0 skips them.")
    sys.stdout.flush()
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with (
        _stopping_on_ctrl_c(run),
        tqdm(
            total=1, initial=run.share_done, bar_format=layout, mininterval=0.5, disable=None
        ) as bar,
    ):
        run.train(lambda: _show_progress(run, bar))
        _show_progress(run, bar)


def _conclude(run: Run, folder: RunFolder, say: Say, warn: Say) -> Outcome:
    outcome, progress, best = run.conclude(), run.progress, run.best
    say(f"{progress.steps:,} moves in {progress.seconds:.0f} s. The best network, on new seeds:\n")
    say(f"{score_table([outcome.evaluation])}\n\nSaved {best.path}")
    if best.path != best.destination:
        why = "only a finished run replaces it" if run.stop_requested else "it is in use"
        warn(f"{best.destination} was left as it is: {why}.")
    if run.out_of_date:
        warn(f"Not up to date: {run.out_of_date}")
    say(f"Its settings, metrics and curve are in {folder.path}")
    return outcome


@contextmanager
def _stopping_on_ctrl_c(run: Run) -> Iterator[None]:
    """Let the first Ctrl-C finish the round and save. A second stops at once."""

    def request_stop(*_: object) -> None:
        run.stop_requested = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, request_stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _show_progress(run: Run, bar: tqdm) -> None:
    progress = run.progress
    if bar.update(run.share_done - bar.n):  # True when the bar was drawn.
        parts = [f"{progress.steps:,} moves"]
        if progress.evaluations:
            latest = progress.evaluations[-1]
            parts.append(f"score {latest.eval_score:.1f} ({latest.eval_wins:.0%} wins)")
        bar.set_postfix_str(", ".join(parts))
