"""What cloning asks of a kind of model."""

import pkgutil
from typing import Protocol

import onnx

from plumbing.progress import OnProgress
from training.imitation import learners
from training.imitation.examples import Examples
from training.imitation.recipes import Recipe


class Learner(Protocol):
    losses: list[float]
    """The loss at each update, for a model that learns by them."""

    def fit(
        self, examples: Examples, on_progress: OnProgress, *, carry_on: bool = False
    ) -> onnx.ModelProto:
        """A graph from observations to each action's probability.

        It starts from nothing. With `carry_on`, a network starts from its last fit instead.
        """
        ...


def new_learner(recipe: Recipe, seed: int) -> Learner:
    kind = pkgutil.resolve_name(f"{learners.__name__}.{learners.KINDS[recipe.model].learner}")
    learner: Learner = kind(recipe, seed)
    return learner
