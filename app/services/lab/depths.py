"""The same forest at each depth, to show overfitting."""

from collections.abc import Iterator
from dataclasses import replace

from app.services import training
from app.services.lab.plans import DEPTHS, ImitatorPlan, Learner
from data.reading import Reading
from plumbing.errors import InputError
from training.imitation.figures import Figures


def at_each_depth(plan: ImitatorPlan, reading: Reading) -> Iterator[Figures]:
    """In the order of DEPTHS."""
    settings = plan.settings(Learner.FOREST, "", from_games=True)
    for depth in DEPTHS:
        figures = training.imitate(replace(settings, depth=depth), reading).figures
        if figures.accuracy is None:
            raise InputError("This needs five games or more, so that some can be held out.")
        yield figures
