"""Builds and extends the ONNX graphs of models."""

from collections.abc import Sequence
from copy import deepcopy
from math import prod
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def forest_graph(trees: Sequence[Any]) -> onnx.ModelProto:
    """The mean class probabilities of scikit-learn's `tree_` objects, or of our `Tree`s."""

    def joined(name: str) -> np.ndarray:
        return np.concatenate([getattr(tree, name) for tree in trees])

    sizes = [len(tree.feature) for tree in trees]
    tree_ids = np.repeat(range(len(trees)), sizes)
    node_ids = np.concatenate([*map(np.arange, sizes)])
    leaves, probabilities = joined("children_left") < 0, joined("value").reshape(sum(sizes), -1)
    voters, classes = np.nonzero(probabilities * leaves[:, None])
    exact, rounded = joined("threshold"), joined("threshold").astype(np.float32)
    attributes = {
        "nodes_treeids": tree_ids,
        "nodes_nodeids": node_ids,
        "nodes_modes": np.where(leaves, b"LEAF", b"BRANCH_LEQ"),
        "nodes_featureids": joined("feature").clip(0),
        "nodes_values": np.where(rounded > exact, np.nextafter(rounded, -np.inf), rounded),
        "nodes_truenodeids": joined("children_left").clip(0),
        "nodes_falsenodeids": joined("children_right").clip(0),
        "target_treeids": tree_ids[voters],
        "target_nodeids": node_ids[voters],
        "target_ids": classes,
        "target_weights": probabilities[voters, classes] / len(trees),
        "n_targets": np.array(probabilities.shape[1]),
    }
    node = helper.make_node("TreeEnsembleRegressor", ["rows"], ["votes"], domain="ai.onnx.ml")
    node.attribute.extend(
        helper.make_attribute(key, got.tolist()) for key, got in attributes.items()
    )
    return _model_of(node)


def linear_graph(
    shape: tuple[int, ...], weights: np.ndarray, biases: np.ndarray
) -> onnx.ModelProto:
    """The softmax of each move's weighted sum. `weights` has a row for each move.

    An observation of this `shape` is one row of numbers, or holds a row for each move.
    """
    model = _model_of(helper.make_node("Identity", ["rows"], ["numbers"]))
    then(model, "Reshape", np.array([0, -1, weights.shape[1]]))
    then(model, "Mul", weights)
    then(model, "ReduceSum", np.array([2]), keepdims=0)
    then(model, "Add", biases)
    then(model, "Softmax")
    model.graph.input[0].CopyFrom(_batch("rows", shape))
    return model


def neighbours_graph(stored: np.ndarray, votes: np.ndarray, neighbours: int) -> onnx.ModelProto:
    """The mean of the `votes` of the `stored` rows that lie nearest."""
    model = _model_of(helper.make_node("Identity", ["rows"], ["numbers"]))
    # The squared distance to each stored row, less a term that is the same for all of them.
    then(model, "Gemm", stored, np.square(stored).sum(axis=1), alpha=-2.0, transB=1)
    add_node(model, "TopK", model.graph.output[0].name, np.array([neighbours]), largest=0)
    model.graph.node[-1].output.append("nearest")  # Its second output: which rows those are.
    model.graph.output[0].name = add_node(model, "Gather", votes.astype(np.float32), "nearest")
    then(model, "ReduceMean", np.array([1]), keepdims=0)
    return model


def _model_of(node: onnx.NodeProto) -> onnx.ModelProto:
    graph = helper.make_graph([node], "model", [_matrix(node.input[0])], [_matrix(node.output[0])])
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("ai.onnx.ml", 3)]
    return helper.make_model_gen_version(graph, opset_imports=opsets)


def _matrix(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])


def _batch(name: str, shape: tuple[int, ...]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, *shape])


def reshape_input(model: onnx.ModelProto, shape: tuple[int, ...], by_turn: bool) -> None:
    """Make a model of single rows take observations of this shape: as one row, or one a turn."""
    graph, width = model.graph, shape[-1] if by_turn else prod(shape)
    graph.initializer.append(numpy_helper.from_array(np.array([-1, width]), "row_shape"))
    graph.node.insert(0, helper.make_node("Reshape", ["seen", "row_shape"], [graph.input[0].name]))
    graph.input[0].CopyFrom(_batch("seen", shape))


def as_choice(model: onnx.ModelProto, actions: int) -> onnx.ModelProto:
    """From a model that judges one turn's row: each of a board's rows' chance of being chosen."""
    then(model, "Gather", np.array(1), axis=1)
    then(model, "Reshape", np.array([-1, actions]))
    return model


def with_mask(model: onnx.ModelProto, mask: np.ndarray) -> onnx.ModelProto:
    """A copy that multiplies each observation by `mask` before it looks at it."""
    model = deepcopy(model)
    graph = model.graph
    graph.initializer.append(numpy_helper.from_array(mask, "mask"))
    graph.node.insert(0, helper.make_node("Mul", ["unmasked", "mask"], [graph.input[0].name]))
    graph.input[0].name = "unmasked"
    return model


def add_node(
    model: onnx.ModelProto, operator: str, *inputs: str | np.ndarray | np.floating, **options: Any
) -> str:
    """Apply an operator to named values and constants, and return its result's name."""
    graph, names = model.graph, []
    result = f"after_{len(graph.node)}"
    for number, value in enumerate(inputs):
        names.append(value if isinstance(value, str) else f"{result}_constant_{number}")
        if not isinstance(value, str):
            graph.initializer.append(numpy_helper.from_array(np.asarray(value), names[-1]))
    graph.node.append(helper.make_node(operator, names, [result], **options))
    return result


def then(
    model: onnx.ModelProto, operator: str, *inputs: str | np.ndarray | np.floating, **options: Any
) -> None:
    """Pass the model's last output through an operator, to make its only output."""
    result = add_node(model, operator, model.graph.output[-1].name, *inputs, **options)
    del model.graph.output[:]
    model.graph.output.append(_matrix(result))
