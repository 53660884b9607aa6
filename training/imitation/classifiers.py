"""The imitators from scikit-learn: the forest, and the simpler models to set beside it."""

from typing import Any

import numpy as np
import onnx
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from data.errors import InputError
from training.imitation.examples import Examples
from training.imitation.graphs import reshape_input, then
from training.imitation.settings import Settings

_MOST_LEAVES = 8000  # Bounds the file's size, however many games there are.
_MOST_ROWS = 150_000  # Recorded games repeat the same few cases, so more adds only time.
_MOST_ROWS_FOR_A_TREE = 500_000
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
        fitted = self._fit(rows, labels, _stakes(examples, chosen) if by_turn else None)

        options = {"zipmap": False} | ({"optim": "cdist"} if self._settings.model == "knn" else {})
        graph: onnx.ModelProto = to_onnx(fitted, rows[:1], options=options, target_opset=18)
        reshape_input(graph, shape)
        if by_turn:
            then(graph, "Gather", np.array(1), axis=1)
            then(graph, "Reshape", np.array([-1, actions]))
        else:  # It has a column only for each move that it met.
            then(graph, "MatMul", np.eye(actions, dtype=np.float32)[fitted.classes_])
        return graph

    def _fit(self, rows: np.ndarray, labels: np.ndarray, stakes: np.ndarray | None) -> Any:
        model, seed = self._settings.model, self._settings.seed
        most = (
            _MOST_NEIGHBOURS
            if model == "knn"
            else len(rows)
            if self._settings.teacher
            else _MOST_ROWS
        )
        if len(rows) > most:
            kept = np.random.default_rng(seed).permutation(len(rows))[:most]
            rows, labels = rows[kept], labels[kept]
        if labels.min() == labels.max():
            raise InputError("every move has the same label, so there is nothing to learn")
        if model == "knn":
            return KNeighborsClassifier(min(50, 1 + len(rows) // 20)).fit(rows, labels)
        if model == "logreg":
            return LogisticRegression(max_iter=1000).fit(rows, labels, stakes)
        # People are inconsistent, so a small leaf is chance. A teacher's rare move is a lesson.
        leaf = 3 if self._settings.teacher else min(30, 1 + len(rows) // 100)
        tree = {"min_samples_leaf": leaf, "max_leaf_nodes": _MOST_LEAVES, "random_state": seed}
        if model == "tree":
            return DecisionTreeClassifier(**tree).fit(rows, labels, stakes)
        # Where games say little, as about traps, each tree guesses. Many trees even that out.
        trees, sample = 20 if self._settings.teacher else 60, min(len(rows), _MOST_ROWS_FOR_A_TREE)
        forest = RandomForestClassifier(
            trees, max_features=0.34, max_samples=sample, n_jobs=-1, **tree
        )
        return forest.fit(rows, labels, stakes)


def _stakes(examples: Examples, chosen: np.ndarray) -> np.ndarray | None:
    """How much it matters to judge each row rightly, where the teacher's values say."""
    regrets = examples.relative_regrets()
    if regrets is None:
        return None
    next_best = np.sort(regrets)[:, 1:2]
    # Capped, or the fatal moves, which are easy to learn, would drown out the rest.
    return np.where(chosen, next_best.clip(max=2), regrets.clip(max=7)).ravel()
