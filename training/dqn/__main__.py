"""`python -m training.dqn`."""

from collections.abc import Sequence
from contextlib import ExitStack

from plumbing.command_line import parse, peek, run_command
from plumbing.errors import InputError
from training.dqn.config import BUDGETS, Config, Start
from training.dqn.presets import PRESETS
from training.dqn.run_folder import RunFolder
from training.needs import require_torch


def main(arguments: Sequence[str]) -> None:
    start = peek(Start, arguments)
    with ExitStack() as stack:
        if start.resume:
            folder = stack.enter_context(RunFolder.find(start.run, start.out).held())
            defaults = folder.read_config()
            for flag, code in defaults.own_code.items():  # No file may cause an import.
                if not {code, f"--{flag}={code}"} & set(arguments):
                    raise InputError(f"this run uses code of its own: add --{flag} {code}")
        else:
            folder, defaults = None, Config()
            if start.preset:
                defaults = parse(defaults, PRESETS[start.preset].split(), "dqn")
        if any(getattr(start, budget) for budget in BUDGETS):  # It replaces the one beneath.
            defaults = defaults.changed(**dict.fromkeys(BUDGETS))
        config = parse(defaults, arguments, "dqn")
        require_torch("training a DQN")
        from training.dqn.command import train_dqn  # Late, so that --help need not load torch.

        train_dqn(config, folder)


if __name__ == "__main__":
    run_command(main)
