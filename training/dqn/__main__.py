"""`python -m training.dqn`."""

from collections.abc import Sequence

from plumbing.command_line import parse, peek, run_command
from training.dqn.config import Network, Start
from training.dqn.defaults import defaults_for, refuse_unnamed_code
from training.flags import MazeFlag
from training.needs import require_torch


def main(arguments: Sequence[str]) -> None:
    peeked = peek(Start, arguments), peek(MazeFlag, arguments), peek(Network, arguments)
    config = parse(defaults_for(*peeked), arguments, "dqn")
    refuse_unnamed_code(config, arguments)
    require_torch("training a DQN")
    from training.dqn.command import train_dqn  # Late, so that --help need not load torch.

    train_dqn(config)


if __name__ == "__main__":
    run_command(main)
