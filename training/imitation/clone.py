"""A fitted model, and the few numbers that say how it plays."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import onnx

from data.own_observation import observation_named
from models.graphs import add_node, then
from models.learned import LearnedPlayer
from models.model_file import ModelCard
from snake_engine.observations import HABITS_BY_TURN, PICTURES, habits, pictures
from snake_engine.observations.facing import REACH


class Dangers(NamedTuple):
    """Where a flattened observation marks each danger, for the three turns."""

    fatal: np.ndarray
    wall: np.ndarray
    dead_end: np.ndarray | None
    """A crash put off, and how a strong player's games end. Pictures do not mark it."""


def _in_rows(column: int) -> np.ndarray:
    return np.ravel_multi_index(([0, 1, 2], column), HABITS_BY_TURN.shape)


def _beside_head(plane: int) -> np.ndarray:
    cells = [REACH, REACH - 1, REACH], [REACH - 1, REACH, REACH + 1]
    return np.ravel_multi_index((plane, *cells), PICTURES.shape)


DANGERS = {
    HABITS_BY_TURN.name: Dangers(*map(_in_rows, (habits.FATAL, habits.WALL, habits.DEAD_END))),
    PICTURES.name: Dangers(_beside_head(pictures.BLOCKED), _beside_head(pictures.WALLS), None),
}


@dataclass(frozen=True)
class Clone:
    graph: onnx.ModelProto
    """From observations to each action's probability, as learned."""
    card: ModelCard
    straight_weight: float = 1.0
    """Scales the odds of going straight."""
    crash_weight: float = 1.0
    """Scales the odds of a fatal move or a dead end. Only a twin's is fitted."""
    wall_weight: float = 1.0
    """Scales the odds of a crash into a wall further. Likewise."""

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
        if (self.crash_weight, self.wall_weight) != (1, 1):
            seen = add_node(model, "Flatten", model.graph.input[0].name)
            weights = self.crash_weight, self.wall_weight, self.crash_weight
            for weight, places in zip(weights, DANGERS[self.card.observation], strict=True):
                if places is not None:
                    marks = add_node(model, "Gather", seen, places, axis=1)
                    then(model, "Mul", add_node(model, "Pow", np.float32(weight), marks))
        then(model, "LpNormalization", p=1)
        return model

    def player(self) -> LearnedPlayer:
        graph, observe = (
            self.final_graph().SerializeToString(),
            observation_named(self.card.observation),
        )
        return LearnedPlayer(self.card.kind, graph, self.card, observe)
