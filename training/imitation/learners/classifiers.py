"""The forest, and the simpler models to set beside it."""

from abc import ABC, abstractmethod

import numpy as np
import onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from models.graphs import forest_graph, linear_graph, neighbours_graph, reshape_input, then
from plumbing.errors import InputError
from training.imitation.examples import Examples
from training.imitation.settings import Settings

_TREES = {"criterion": "entropy", "max_leaf_nodes": 8000}  # The leaves bound the file's size.
_MOST_NEIGHBOURS = 2000  # Every move is compared with every one that is stored.


class Classifier(ABC):
    """Given a row for each turn, it learns which rows get chosen; given one row, which move."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.losses: list[float] = []

    def fit(self, examples: Examples) -> onnx.ModelProto:
        shape, actions = examples.observations.shape[1:], len(examples.action_names)
        by_turn = shape[:-1] == (actions,)
        rows = examples.observations.reshape(len(examples) * (actions if by_turn else 1), -1)
        chosen = examples.actions[:, None] == np.arange(actions)
        labels = chosen.ravel().astype(int) if by_turn else examples.actions
        # With `habits`, the linear model has an opinion even of someone who never turned.
        blended_trees = self._settings.sees_habits and isinstance(self, Forest | Tree)
        if labels.min() == labels.max() and not blended_trees:
            raise InputError("every move has the same label, so there is nothing to learn")
        classes, labels = np.unique(labels, return_inverse=True)
        graph = self._fit(rows, labels, _sample_weights(examples, chosen) if by_turn else None)
        reshape_input(graph, shape)
        if by_turn:
            then(graph, "Gather", np.array(1), axis=1)
            then(graph, "Reshape", np.array([-1, actions]))
        else:  # It has a column only for each move that it met.
            then(graph, "MatMul", np.eye(actions, dtype=np.float32)[classes])
        return graph

    @abstractmethod
    def _fit(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
    ) -> onnx.ModelProto:
        """A graph from rows to the probability of each label. Labels count from 0."""


class Forest(Classifier):
    def _fit(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
    ) -> onnx.ModelProto:
        own = self._settings
        shape = _TREES | {"min_samples_leaf": 3, "max_features": 0.3}
        shape["max_samples"] = min(len(rows), own.rows_a_tree)
        forest = RandomForestClassifier(own.trees, n_jobs=-1, random_state=own.seed, **shape)
        return forest_graph([tree.tree_ for tree in forest.fit(rows, labels, weights)])


class Tree(Classifier):
    def _fit(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
    ) -> onnx.ModelProto:
        # With no others to even out its chance leaves, it needs larger ones.
        leaf = 3 if weights is not None else min(30, 1 + len(rows) // 100)
        seed = self._settings.seed
        tree = DecisionTreeClassifier(min_samples_leaf=leaf, random_state=seed, **_TREES)
        return forest_graph([tree.fit(rows, labels, weights).tree_])


class Logistic(Classifier):
    def _fit(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
    ) -> onnx.ModelProto:
        fitted = LogisticRegression(max_iter=1000).fit(rows, labels, weights)
        slopes, biases = fitted.coef_, fitted.intercept_
        if len(slopes) == 1:  # Of two labels, it gives only the second's odds against the first.
            slopes, biases = np.vstack([np.zeros_like(slopes), slopes]), np.append(0, biases)
        return linear_graph(slopes, biases)


class Neighbours(Classifier):
    def _fit(
        self, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
    ) -> onnx.ModelProto:
        kept = np.random.default_rng(self._settings.seed).permutation(len(rows))[:_MOST_NEIGHBOURS]
        votes = np.eye(labels.max() + 1)[labels[kept]]
        return neighbours_graph(rows[kept], votes, min(50, 1 + len(kept) // 20))


def _sample_weights(examples: Examples, chosen: np.ndarray) -> np.ndarray | None:
    """How much it matters to judge each row rightly, where the teacher's values say."""
    regrets = examples.relative_regrets()
    if regrets is None:
        return None
    next_best = np.sort(regrets)[:, 1:2]
    # Capped, or the fatal moves, which are easy to learn, would drown out the rest.
    return np.where(chosen, next_best.clip(max=2), regrets.clip(max=7)).ravel()
