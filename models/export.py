"""Turns torch networks into model files."""

import io
import warnings
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import nn

from models.catalog import model_paths_like
from models.learned import LearnedPlayer
from models.model_file import Card, save_model
from plumbing.files import write_new
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Rules


def save_network(network: nn.Module, name: str, *, observation: str, board: str = "16x16") -> Path:
    """Add a network to the menu, under this name or the next free one, and return its file.

    It takes a batch of the named observation, and gives a number for each of the environment's
    default actions for that observation. The highest is played.
    """
    observe = OBSERVATIONS[observation]
    graph = to_onnx(deepcopy(network).cpu().eval(), observe.shape_on(Rules.parse(board)))
    actions, by = "turns" if observe.turned else "directions", "its author's own training"
    card = Card(kind="network", board=board, observation=observation, actions=actions, taught_by=by)
    LearnedPlayer.tried(name, graph.SerializeToString(), card, name)
    return write_new(model_paths_like(name), partial(save_model, graph=graph, card=card))


def to_onnx(network: nn.Module, shape: Sequence[int]) -> onnx.ModelProto:
    """A network as a graph that takes any number of observations of this shape."""
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter takes seconds for each export, and trainers export at every evaluation.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network,
            (torch.zeros(1, *shape),),
            buffer,
            input_names=["observation"],
            output_names=["outputs"],
            dynamic_axes={"observation": {0: "boards"}, "outputs": {0: "boards"}},
            opset_version=18,
            dynamo=False,
        )
    return onnx.load_model_from_string(buffer.getvalue())
