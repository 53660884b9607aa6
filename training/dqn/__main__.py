"""`python -m training.dqn`."""

from collections.abc import Sequence

from plumbing.command_line import parse, peek, run_command
from plumbing.errors import InputError
from snake_engine.observations import HINTED_BOARD, NEARBY
from training.dqn.config import BUDGETS, Config, Network, Start
from training.dqn.origin import defaults_from, defaults_like
from training.dqn.presets import PRESETS
from training.dqn.run_folder import RunFolder
from training.flags import MazeFlag
from training.needs import require_torch


def main(arguments: Sequence[str]) -> None:
    start = peek(Start, arguments)
    defaults = _defaults_for(start)
    if any(getattr(start, budget) for budget in BUDGETS):  # It replaces the one beneath.
        defaults = defaults.changed(**dict.fromkeys(BUDGETS))
    if peek(MazeFlag, arguments).sets_the_size:  # In place of one that came with a model or a run.
        defaults = defaults.changed(board=Config().board)
    if peek(Network, arguments).network == "conv" and defaults.observation == NEARBY.name:
        defaults = defaults.changed(observation=HINTED_BOARD.name)  # Its cells make a square.
    config = parse(defaults, arguments, "dqn")
    for flag, code in config.own_code.items():  # No file may cause an import.
        if not {code, f"--{flag}={code}"} & set(arguments):
            raise InputError(f"that DQN uses code of its own: add --{flag} {code}")
    require_torch("training a DQN")
    from training.dqn.command import train_dqn  # Late, so that --help need not load torch.

    train_dqn(config)


def _defaults_for(start: Start) -> Config:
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


if __name__ == "__main__":
    run_command(main)
