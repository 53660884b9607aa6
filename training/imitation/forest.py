"""The random-forest imitator."""

import numpy as np
import onnx
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier

from snake_engine.boards import TURNS
from snake_engine.observations import FEATURES
from training.imitation.examples import Examples

OBSERVATION = FEATURES


def fit(examples: Examples, seed: int) -> onnx.ModelProto:
    forest = RandomForestClassifier(
        n_estimators=40,
        min_samples_leaf=5,
        max_leaf_nodes=2000,  # Bounds the file's size, however many games there are.
        n_jobs=-1,
        random_state=seed,
    )
    # A forest has outputs only for the labels it has met, so each gets a weightless example.
    every_turn = np.arange(len(TURNS))
    forest.fit(
        np.concatenate([examples.observations, examples.observations[0 * every_turn]]),
        np.concatenate([examples.turns, every_turn]),
        sample_weight=np.concatenate([np.ones(len(examples)), 0 * every_turn]),
    )
    graph: onnx.ModelProto = to_onnx(forest, examples.observations[:1], options={"zipmap": False})
    return graph
