"""Small additions to a model's ONNX graph, so that the file alone gives the final probabilities."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def reshape_input(model: onnx.ModelProto, shape: tuple[int, ...]) -> None:
    """Make a model of single rows take observations of this shape, as a row or as several."""
    graph = model.graph
    graph.initializer.append(numpy_helper.from_array(np.array([-1, shape[-1]]), "row_shape"))
    graph.node.insert(0, helper.make_node("Reshape", ["seen", "row_shape"], [graph.input[0].name]))
    graph.input[0].CopyFrom(
        helper.make_tensor_value_info("seen", TensorProto.FLOAT, [None, *shape])
    )


def then(
    model: onnx.ModelProto, operator: str, constant: np.ndarray | None = None, **options: Any
) -> None:
    """Pass the model's last output through an operator, to make its only output."""
    graph = model.graph
    inputs, result = [graph.output[-1].name], f"after_{len(graph.node)}"
    if constant is not None:
        inputs.append(f"{result}_constant")
        graph.initializer.append(numpy_helper.from_array(constant, inputs[-1]))
    graph.node.append(helper.make_node(operator, inputs, [result], **options))
    del graph.output[:]
    graph.output.append(helper.make_tensor_value_info(result, TensorProto.FLOAT, [None, None]))


def reweighted(model: onnx.ModelProto, weights: np.ndarray) -> onnx.ModelProto:
    """A copy whose outputs are scaled by a weight for each action, and sum to 1."""
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    then(copy, "Max", np.array(1e-6, np.float32))  # Trees can give no action any chance.
    then(copy, "Mul", weights.astype(np.float32))
    then(copy, "LpNormalization", p=1)
    return copy
