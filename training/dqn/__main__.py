"""`python -m training.dqn`."""

from collections.abc import Sequence

from plumbing.command_line import parse_flags, run_command
from training.dqn.config import Settings
from training.needs import require_torch


def main(arguments: Sequence[str]) -> None:
    flags = parse_flags(Settings, arguments, "dqn")
    require_torch("training a DQN")
    from training.dqn.run import train_dqn  # Late, so that --help answers at once.

    train_dqn(flags)


if __name__ == "__main__":
    run_command(main)
