"""A fitted model, and the few numbers that say how it plays."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import onnx

from models.graphs import add_node, then
from models.learned import LearnedPlayer
from models.model_file import Card
from snake_engine.observations import habits

# The power of the crash weight that a turn takes for each of these marks. A snake that is spared a
# crash into its body is often in a tangle, and soon meets it again. A wall gives no such second
# chances, so it takes only the square root, or a careful twin would never hit one.
CRASH_POWERS = {habits.FATAL: 1.0, habits.DEAD_END: 1.0, habits.WALL: -0.5}


@dataclass(frozen=True)
class Clone:
    graph: onnx.ModelProto
    """From observations to each action's probability, as learned."""
    card: Card
    straight_weight: float = 1.0
    """Scales the odds of going straight."""
    crash_weight: float = 1.0
    """Scales the odds of a move that `habits` shows to be fatal or a dead end."""

    def at_temperature(self, temperature: float) -> Self:
        return replace(self, card=replace(self.card, temperature=temperature))

    def as_learned(self) -> Clone:
        return Clone(self.graph, self.card)

    def final_graph(self) -> onnx.ModelProto:
        """With the weights built in, so that the file alone gives the final probabilities."""
        model = deepcopy(self.graph)
        then(model, "Max", np.float32(1e-6))  # Trees can give no action any chance.
        if self.straight_weight != 1:
            then(model, "Mul", np.array([1, self.straight_weight, 1], np.float32))
        if self.crash_weight != 1:
            for mark, power in CRASH_POWERS.items():
                weight, seen = np.float32(self.crash_weight**power), model.graph.input[0].name
                marks = add_node(model, "Gather", seen, habits.columns_of(mark), axis=1)
                then(model, "Mul", add_node(model, "Pow", weight, marks))
        then(model, "LpNormalization", p=1)
        return model

    def player(self) -> LearnedPlayer:
        return LearnedPlayer(self.card.kind, self.final_graph().SerializeToString(), self.card)
