"""`python -m training.imitation`."""

from collections.abc import Sequence

from tqdm import tqdm

from plumbing.command_line import parse, peek, run_command
from plumbing.progress import progress_bar
from training.imitation.settings import Start, with_preset


def main(arguments: Sequence[str]) -> None:
    settings = parse(with_preset(peek(Start, arguments).flat()), arguments, "imitation")
    from training.imitation.run import imitate  # Late, so that --help answers at once.

    with progress_bar("Training") as on_progress:
        imitate(settings, tqdm.write, on_progress)


if __name__ == "__main__":
    run_command(main)
