"""The forest, and two simpler classifiers to set beside it."""

from abc import ABC, abstractmethod
from threading import Lock

import numpy as np
import onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from models.graphs import as_choice, forest_graph, neighbours_graph, reshape_input, then
from plumbing.progress import OnProgress
from training.imitation.examples import Examples
from training.imitation.recipes import Recipe

type SampleWeights = np.ndarray | None

# Each takes every core, and two at once spoil the warning filters that scikit-learn passes round.
_ONE_FOREST_AT_A_TIME = Lock()


class Classifier(ABC):
    """Given a row for each turn, it learns which rows get chosen; given one row, which move."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.losses: list[float] = []

    def fit(
        self, examples: Examples, on_progress: OnProgress, *, carry_on: bool = False
    ) -> onnx.ModelProto:
        actions = len(examples.action_names)
        if examples.by_turn:
            rows = examples.observations.reshape(len(examples) * actions, -1)
            graph = self._fit(rows, examples.chosen.ravel().astype(int), examples.row_weights())
            graph = as_choice(graph, actions)
        else:
            moves_met, labels = np.unique(examples.actions, return_inverse=True)
            graph = self._fit(examples.observations.reshape(len(examples), -1), labels, None)
            then(graph, "MatMul", np.eye(actions, dtype=np.float32)[moves_met])  # Others get 0.
        reshape_input(graph, examples.observations.shape[1:], examples.by_turn)
        return graph

    @abstractmethod
    def _fit(self, rows: np.ndarray, labels: np.ndarray, weights: SampleWeights) -> onnx.ModelProto:
        """A graph from rows to the probability of each label. Labels count from 0."""


class Forest(Classifier):
    def _fit(self, rows: np.ndarray, labels: np.ndarray, weights: SampleWeights) -> onnx.ModelProto:
        forest = RandomForestClassifier(
            self.recipe.trees,
            criterion="entropy",
            max_depth=self.recipe.depth,
            min_samples_leaf=self.recipe.leaf_size,
            max_features=self.recipe.features_a_split,
            max_leaf_nodes=self.recipe.most_leaves,
            max_samples=min(len(rows), self.recipe.rows_a_tree),
            n_jobs=-1,
            random_state=self.seed,
        )
        with _ONE_FOREST_AT_A_TIME:
            forest.fit(rows, labels, weights)
        return forest_graph([tree.tree_ for tree in forest])


class Tree(Classifier):
    def _fit(self, rows: np.ndarray, labels: np.ndarray, weights: SampleWeights) -> onnx.ModelProto:
        tree = DecisionTreeClassifier(
            criterion="entropy",
            max_depth=self.recipe.depth,
            min_samples_leaf=self.recipe.lone_leaf_size,
            max_leaf_nodes=self.recipe.most_leaves,
            random_state=self.seed,
        )
        return forest_graph([tree.fit(rows, labels, weights).tree_])


class Neighbours(Classifier):
    def _fit(self, rows: np.ndarray, labels: np.ndarray, weights: SampleWeights) -> onnx.ModelProto:
        kept = np.random.default_rng(self.seed).permutation(len(rows))[: self.recipe.stored_rows]
        votes = np.eye(labels.max() + 1)[labels[kept]]
        return neighbours_graph(rows[kept], votes, min(self.recipe.neighbours, len(kept)))
