"""Turns torch networks into model files."""

import logging
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from models.catalog import model_paths_like
from models.learned import LearnedPlayer
from models.model_file import ModelCard, save_model
from plumbing.errors import InputError
from plumbing.files import write_new
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Rules

# The exporter would list, at every export, the operators that it skips for lack of torchvision.
logging.getLogger("torch.onnx._internal.exporter._registration").setLevel(logging.ERROR)

_EXAMPLE_BOARDS = 7  # Torch takes a size of 1 for a constant.


def save_network(network: nn.Module, name: str, *, observation: str, board: str = "16x16") -> Path:
    """Add a network to the menu, under this name or the next free one, and return its file.

    It takes a batch of the named observation, and gives a number for each of the environment's
    default actions for that observation. The highest is played.
    """
    observe = OBSERVATIONS[observation]
    graph = to_onnx(network, observe.shape_on(Rules.parse(board)))
    actions, by = "turns" if observe.turned else "directions", "its author's own training"
    card = ModelCard(
        kind="network", board=board, observation=observation, actions=actions, taught_by=by
    )
    LearnedPlayer.tried(name, graph.SerializeToString(), card, name)
    return write_new(model_paths_like(name), partial(save_model, graph=graph, card=card))


def to_onnx(network: nn.Module, shape: Sequence[int]) -> onnx.ModelProto:
    """A network as a graph that takes any number of observations of this shape.

    It takes seconds, so a trainer calls it once, and then `with_weights_of`.
    """
    from onnx_ir.passes.common import ClearMetadataAndDocStringPass  # Slow to import.

    try:
        program = torch.onnx.export(
            _traced(deepcopy(network).cpu().eval(), shape),
            input_names=["observation"],
            output_names=["outputs"],
            optimize=False,  # It would merge weights, which then could not be replaced by name.
            verbose=False,
        )
    except Exception as error:  # Torch's errors, and the network's own, share no narrower base.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(f"the network cannot be saved as ONNX: {cause}") from error
    assert program
    ClearMetadataAndDocStringPass()(program.model)  # Its notes hold paths of the author's files.
    return program.model_proto


def _traced(network: nn.Module, shape: Sequence[int]) -> torch.export.ExportedProgram:
    """Left to itself, the ONNX exporter fixes the number of boards when a network calls `len`."""
    example = torch.zeros(_EXAMPLE_BOARDS, *shape)
    any_batch = torch.export.ShapesCollection()  # type: ignore[no-untyped-call]
    any_batch[example] = {0: torch.export.Dim.DYNAMIC}
    trace = partial(torch.export.export, network, (example,), dynamic_shapes=any_batch)
    try:
        return trace(strict=False)
    except Exception:  # The strict tracer is slower and takes less Python, but it follows `len`.
        return trace(strict=True)


def with_weights_of(network: nn.Module, graph: onnx.ModelProto) -> onnx.ModelProto:
    """A copy of the graph that `to_onnx` made of this network, with the weights that it has now."""
    weights: dict[str, torch.Tensor] = dict(network.named_parameters(remove_duplicate=False))
    weights |= network.named_buffers(remove_duplicate=False)
    graph = deepcopy(graph)
    for stored in graph.graph.initializer:
        if stored.name in weights:
            values = weights[stored.name].numpy(force=True)
            stored.CopyFrom(numpy_helper.from_array(values, stored.name))
    return graph
