"""The imitators from scikit-learn: the forest, and the simpler models to set beside it."""

from typing import Any

import numpy as np
import onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from plumbing.errors import InputError
from training.imitation.examples import Examples
from training.imitation.graphs import forest_graph, reshape_input, then
from training.imitation.settings import Settings

_MOST_LEAVES = 8000  # Bounds the file's size, however many games there are.
_MOST_NEIGHBOURS = 2000  # Every move is compared with every one that is stored.


class Classifier:
    """Given a row for each turn, it learns which rows get chosen; given one row, which move."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.losses: list[float] = []

    def fit(self, examples: Examples) -> onnx.ModelProto:
        shape, actions = examples.observations.shape[1:], len(examples.action_names)
        rows, by_turn = examples.observations.reshape(-1, shape[-1]), len(shape) == 2
        chosen = examples.actions[:, None] == np.arange(actions)
        labels = chosen.ravel().astype(int) if by_turn else examples.actions
        fitted = self._fit(rows, labels, _sample_weights(examples, chosen) if by_turn else None)

        graph = _graph_of(fitted, rows)
        reshape_input(graph, shape)
        if by_turn:
            then(graph, "Gather", np.array(1), axis=1)
            then(graph, "Reshape", np.array([-1, actions]))
        else:  # It has a column only for each move that it met.
            then(graph, "MatMul", np.eye(actions, dtype=np.float32)[fitted.classes_])
        return graph

    def _fit(self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None) -> Any:
        model, seed = self._settings.model, self._settings.seed
        if model == "knn":
            kept = np.random.default_rng(seed).permutation(len(rows))[:_MOST_NEIGHBOURS]
            rows, labels = rows[kept], labels[kept]
        if labels.min() == labels.max():
            raise InputError("every move has the same label, so there is nothing to learn")
        if model == "knn":
            return KNeighborsClassifier(min(50, 1 + len(rows) // 20)).fit(rows, labels)
        if model == "logreg":
            return LogisticRegression(max_iter=1000).fit(rows, labels, weights)
        tree = {"criterion": "entropy", "max_leaf_nodes": _MOST_LEAVES, "random_state": seed}
        if model == "tree":  # With no others to even out its chance leaves, it needs larger ones.
            leaf = 3 if weights is not None else min(30, 1 + len(rows) // 100)
            return DecisionTreeClassifier(min_samples_leaf=leaf, **tree).fit(rows, labels, weights)
        forest = RandomForestClassifier(
            self._settings.trees,
            min_samples_leaf=3,
            max_features=0.3,
            max_samples=min(len(rows), self._settings.rows_a_tree),
            n_jobs=-1,
            **tree,
        )
        return forest.fit(rows, labels, weights)


def _graph_of(fitted: Any, rows: np.ndarray) -> onnx.ModelProto:
    """From rows to the probability of each of the model's classes."""
    if isinstance(fitted, RandomForestClassifier | DecisionTreeClassifier):
        return forest_graph([each.tree_ for each in getattr(fitted, "estimators_", [fitted])])
    from skl2onnx import to_onnx  # Slow to import.

    fast = {"optim": "cdist"} if isinstance(fitted, KNeighborsClassifier) else {}
    return to_onnx(fitted, rows[:1], options={"zipmap": False} | fast, target_opset=18)


def _sample_weights(examples: Examples, chosen: np.ndarray) -> np.ndarray | None:
    """How much it matters to judge each row rightly, where the teacher's values say."""
    regrets = examples.relative_regrets()
    if regrets is None:
        return None
    next_best = np.sort(regrets)[:, 1:2]
    # Capped, or the fatal moves, which are easy to learn, would drown out the rest.
    return np.where(chosen, next_best.clip(max=2), regrets.clip(max=7)).ravel()
