"""`python -m training.imitation`."""

from collections.abc import Sequence

from plumbing.command_line import parse, peek, run_command
from training.imitation.settings import Start, with_preset


def main(arguments: Sequence[str]) -> None:
    settings = parse(with_preset(peek(Start, arguments).flat()), arguments, "imitation")
    from training.imitation.run import imitate  # Late, so that --help answers at once.

    imitate(settings)


if __name__ == "__main__":
    run_command(main)
