"""What the pipeline asks of a kind of model."""

from typing import Protocol

import onnx

from training.imitation.examples import Examples
from training.imitation.settings import Settings


class Learner(Protocol):
    losses: list[float]
    """The loss at each update, for a model that learns by them."""

    def fit(self, examples: Examples) -> onnx.ModelProto:
        """A graph from observations to each action's probability. DAgger calls this again."""
        ...


def new_learner(settings: Settings) -> Learner:
    # Imported late: each takes a second or two, and a forest must not need torch.
    if settings.model == "cnn":
        from training.imitation.cnn import Cnn

        return Cnn(settings)
    from training.imitation.classifiers import Classifier

    return Classifier(settings)
