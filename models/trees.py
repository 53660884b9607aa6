"""Decision trees as plain arrays: to draw them, and to pass a forest on without its graph."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import onnx


@dataclass(frozen=True)
class Tree:
    """With scikit-learn's names. Node 0 is the root, and a leaf's children are -1."""

    children_left: list[int]
    """Where a row goes if its `feature` is at most the `threshold`."""
    children_right: list[int]
    feature: list[int]
    threshold: list[float]
    value: list[list[float]]
    """Each leaf's share of each class."""

    def path(self, row: np.ndarray) -> list[int]:
        """The nodes that a row passes, from the root to its leaf."""
        nodes = [0]
        while self.children_left[at := nodes[-1]] >= 0:
            is_low = row[self.feature[at]] <= self.threshold[at]
            nodes.append(self.children_left[at] if is_low else self.children_right[at])
        return nodes

    def is_sound(self, features: int, classes: int) -> bool:
        """Whether every row comes to a leaf. Ask it of a tree that someone else wrote."""
        count, shares = len(self.feature), [share for each in self.value for share in each]
        others = self.children_left, self.children_right, self.threshold, self.value
        if not count or any(len(each) != count for each in others):
            return False
        pairs = zip(self.children_left, self.children_right, strict=True)
        forks = [(at, pair) for at, pair in enumerate(pairs) if pair != (-1, -1)]
        return (
            all(at < min(pair) for at, pair in forks)
            and sorted(child for _, pair in forks for child in pair) == [*range(1, count)]
            and all(0 <= each < features for each in self.feature)
            and all(abs(each) < 1e6 for each in self.threshold)
            and all(len(each) == classes for each in self.value)
            and all(0 <= share <= 1 for share in shares)
        )


def trees_in(model: onnx.ModelProto) -> list[Tree]:
    """Undo `graphs.forest_graph`."""
    from onnx.helper import get_attribute_value  # Slow to import.

    node = next(each for each in model.graph.node if each.op_type == "TreeEnsembleRegressor")
    stored = {each.name: np.array(get_attribute_value(each)) for each in node.attribute}
    sizes, is_leaf = np.bincount(stored["nodes_treeids"]), stored["nodes_modes"] == b"LEAF"
    firsts = np.cumsum(sizes) - sizes
    values = np.zeros((len(is_leaf), stored["n_targets"]))
    voters = firsts[stored["target_treeids"]] + stored["target_nodeids"]
    values[voters, stored["target_ids"]] = (stored["target_weights"] * len(sizes)).clip(0, 1)
    columns = (
        np.where(is_leaf, -1, stored["nodes_truenodeids"]),
        np.where(is_leaf, -1, stored["nodes_falsenodeids"]),
        stored["nodes_featureids"],
        stored["nodes_values"],
        values,
    )
    return [
        Tree(*(column[first : first + size].tolist() for column in columns))
        for first, size in zip(firsts, sizes, strict=True)
    ]
