"""`python -m training.curves`: draws DQN runs' learning curves together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from plumbing.command_line import parse, run_command
from plumbing.errors import InputError
from plumbing.flags import POSITIONAL, Flags, flag_name, shown_as
from plumbing.home import runs_folder
from plumbing.outputs import check_outputs
from plumbing.words import count, printable
from training.dqn.run_folder import RunFolder
from training.needs import require_torch

_PANELS = {"score": "Mean score", "wins": "Games won", "steps_to_win": "Moves to win"}
_NOT_OF_THE_RECIPE = ("seed", "run", "resume", "out", "json", "device")
_POINTS = 200

type Curves = dict[str, np.ndarray]
"""One run's `steps`, `seconds` and each of _PANELS, at each evaluation."""


class Settings(Flags):
    """Draw DQN runs' curves together. Runs that differ only in their seed share a line and band."""

    runs: Annotated[tuple[str, ...], POSITIONAL, shown_as("RUN ...")] = ()
    """Runs' names or folders. NAME also finds the NAME-0, NAME-1 and so on that --seeds makes."""
    by: Literal["steps", "seconds"] = "steps"  # Moves or seconds of training along the bottom.
    out: Path = Path("curves.png")  # Where to save the picture.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "curves")
    if not settings.runs:
        raise InputError("name at least one RUN (see --help)")
    require_torch("reading DQN runs")
    check_outputs(png=settings.out)
    folders = dict.fromkeys(path.resolve() for name in settings.runs for path in _find(name))
    save_curves(settings.out, [*map(RunFolder, folders)], settings.by)
    print(f"Saved {settings.out}")


def _find(name: str) -> list[Path]:
    for folder in runs_folder() / name, Path(name):
        if RunFolder(folder).checkpoint.is_file():
            return [folder]
    numbered = re.compile(rf"{re.escape(name)}-\d+").fullmatch
    runs = (run for run in sorted(runs_folder().glob("*")) if numbered(run.name))
    if found := [run for run in runs if RunFolder(run).checkpoint.is_file()]:
        return found
    raise InputError(f"there is no run {name!r}, here or in {runs_folder()}")


def read_curves(folder: RunFolder) -> Curves:
    """From the checkpoint, since a spreadsheet may have rewritten `metrics.csv`."""
    from training.dqn import checkpoint  # It needs safetensors, which --help does not.

    if not (rows := checkpoint.read(folder.checkpoint)[0].evaluations):
        raise InputError(f"{folder.path.name} has not been evaluated yet")
    columns = {"steps": "steps", "seconds": "seconds"} | {name: f"eval_{name}" for name in _PANELS}
    return {
        name: np.array([getattr(row, key) for row in rows], float) for name, key in columns.items()
    }


def by_recipe(folders: Sequence[RunFolder]) -> dict[str, list[RunFolder]]:
    """Runs that differ only in their seed, under a label that tells them from the others."""
    groups: dict[tuple[tuple[str, object], ...], list[RunFolder]] = defaultdict(list)
    for folder in folders:
        flat = folder.read_config().flat()
        recipe = tuple(each for each in flat.items() if each[0] not in _NOT_OF_THE_RECIPE)
        groups[recipe].append(folder)
    shared = set.intersection(*map(set, groups))
    labelled: dict[str, list[RunFolder]] = {}
    for recipe, runs in groups.items():
        own = [(name, value) for name, value in recipe if (name, value) not in shared]
        flags = [f"{flag_name(name)} {value}" for name, value in own if len(own) <= 3]
        others = f" and {count(len(runs) - 1, 'more seed')}" if len(runs) > 1 else ""
        label = printable(f"{runs[0].path.name}{others}  {' '.join(flags)}".strip())[:100]
        while label in labelled:
            label += "'"
        labelled[label] = runs
    return labelled


def band(runs: Sequence[Curves], by: str, name: str) -> np.ndarray:
    """(4, points) the places, and the runs' lowest, mean and highest there. NaN where none has."""
    places = np.unique(np.concatenate([run[by] for run in runs]))
    places = places[:: -(len(places) // _POINTS + 1)][::-1]
    each = [np.interp(places, run[by], run[name], np.nan, np.nan) for run in runs]
    values = np.ma.masked_invalid(each)
    return np.ma.stack([places, values.min(0), values.mean(0), values.max(0)]).filled(np.nan)


def save_curves(path: Path, folders: Sequence[RunFolder], by: str = "steps") -> None:
    from matplotlib.ticker import EngFormatter, PercentFormatter  # Slow to import.

    from training.plots import figure_for

    groups = {label: [*map(read_curves, runs)] for label, runs in by_recipe(folders).items()}
    with figure_for(path, 13, 4.2 + 0.25 * len(groups)) as figure:
        panels = figure.subplots(1, len(_PANELS), sharex=True)
        for axes, (name, title) in zip(panels, _PANELS.items(), strict=True):
            for label, runs in groups.items():
                places, lowest, mean, highest = band(runs, by, name)
                [line] = axes.plot(places, mean, ".-" if len(places) < 30 else "-", label=label)
                axes.fill_between(places, lowest, highest, color=line.get_color(), alpha=0.2, lw=0)
            unit = "moves" if by == "steps" else by
            axes.set(title=title, xlabel=f"{unit} of training", xlim=(0, None), ylim=(0, None))
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.grid(alpha=0.25)
        panels[1].set_ylim(0, 1.03)
        panels[1].yaxis.set_major_formatter(PercentFormatter(1))
        figure.suptitle("Evaluation games: the mean over seeds, and a band from lowest to highest")
        figure.legend(panels[0].lines, list(groups), loc="outside lower left")


if __name__ == "__main__":
    run_command(main)
