"""What cloning asks of a kind of model."""

import pkgutil
from typing import Protocol

import numpy as np
import onnx

from models.graphs import add_node, then
from snake_engine.observations.habits import COLUMNS
from training.imitation import learners
from training.imitation.examples import Examples
from training.imitation.learners.linear import fit_linear
from training.imitation.settings import Settings

_LINEAR_SHARE = 0.4
_DOUBT = 0.003  # A move that a forest never saw in a leaf is unlikely, not impossible.


class Learner(Protocol):
    losses: list[float]
    """The loss at each update, for a model that learns by them."""

    def fit(self, examples: Examples) -> onnx.ModelProto:
        """A graph from observations to each action's probability. DAgger calls this again."""
        ...


def new_learner(settings: Settings) -> Learner:
    kind = pkgutil.resolve_name(f"{learners.__name__}.{learners.KINDS[settings.model].learner}")
    learner: Learner = kind(settings)
    return Blended(learner) if settings.sees_habits else learner


class Blended:
    """A weighted geometric mean of a learner's probabilities and the linear model's.

    The learner knows the person's particular ways. The linear model needs far fewer games, and
    still has a sensible opinion on boards unlike any of them.
    """

    def __init__(self, learner: Learner) -> None:
        self._learner, self.losses = learner, learner.losses

    def fit(self, examples: Examples) -> onnx.ModelProto:
        weights, biases = fit_linear(examples.observations[:, : len(COLUMNS)], examples.actions)
        weights = np.pad(weights, ((0, examples.observations.shape[1] - len(weights)), (0, 0)))
        model = self._learner.fit(examples)
        then(model, "Add", np.float32(_DOUBT))
        then(model, "Log")
        then(model, "Mul", np.float32(1 - _LINEAR_SHARE))
        seen, share = model.graph.input[0].name, _LINEAR_SHARE
        then(model, "Add", add_node(model, "Gemm", seen, weights, biases, alpha=share, beta=share))
        then(model, "Softmax")
        return model
