"""What a run's settings are before its own flags: a preset's, an earlier run's, or the usual."""

from collections.abc import Collection

from plumbing.command_line import parse
from plumbing.errors import InputError
from snake_engine.observations import HINTED_BOARD, NEARBY
from training.dqn.config import BUDGETS, Config, Network, Start
from training.dqn.origin import defaults_from, defaults_like
from training.dqn.presets import PRESETS
from training.dqn.run_folder import RunFolder
from training.flags import MazeFlag


def defaults_for(start: Start, maze: MazeFlag, network: Network) -> Config:
    defaults = _of_the_start(start)
    if any(getattr(start, budget) for budget in BUDGETS):  # It replaces the one beneath.
        defaults = defaults.changed(**dict.fromkeys(BUDGETS))
    if maze.sets_the_size:  # In place of one that came with a model or a run.
        defaults = defaults.changed(board=Config().board)
    if network.network == "conv" and defaults.observation == NEARBY.name:
        defaults = defaults.changed(observation=HINTED_BOARD.name)  # Its cells make a square.
    return defaults


def refuse_unnamed_code(config: Config, given: Collection[object]) -> None:
    """No file may cause an import."""
    for flag, code in config.own_code.items():
        if code not in given and f"--{flag}={code}" not in given:
            raise InputError(f"that DQN uses code of its own: add --{flag} {code}")


def _of_the_start(start: Start) -> Config:
    if start.resume:
        return _stored_config(start)
    if start.like is not None:
        if start.preset or start.start_from:
            raise InputError("give --like without --preset and --start-from")
        return defaults_like(start.like)
    if start.preset:
        return parse(Config(), PRESETS[start.preset].split(), "dqn")
    if start.start_from is not None:
        return defaults_from(start.start_from)
    return Config()


def _stored_config(start: Start) -> Config:
    if start.seeds > 1:
        return RunFolder.first_of_sweep(start.run).read_config()
    folder = RunFolder.find(start.run, start.out)
    return folder.read_config().changed(run=folder.path.name)
