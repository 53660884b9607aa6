"""Keeps the ONNX graphs of our own Q-networks, so that only the first run waits for an export.

Whatever goes wrong with that costs only an export.
"""

import hashlib
import inspect
import zlib
from contextlib import suppress

import onnx
import torch
from torch import nn

from models import export
from plumbing.files import write_bytes
from plumbing.home import graphs_folder
from training.dqn import champion
from training.dqn import network as our_networks


def graph_for(network: nn.Module, shape: tuple[int, ...]) -> onnx.ModelProto:
    """The network's graph. Its weights may be another run's, so pass it to `with_weights_of`."""
    # A user's code can change unseen.
    if not isinstance(network, our_networks.QNetwork | champion.Policy):
        return export.to_onnx(network, shape)
    sources = [inspect.getsource(module) for module in (our_networks, champion, export)]
    sizes = [weight.shape for weight in (*network.parameters(), *network.buffers())]
    facts = repr((network, shape, sizes, sources, torch.__version__))
    path = graphs_folder() / f"{hashlib.sha256(facts.encode()).hexdigest()[:16]}.graph"
    with suppress(OSError, zlib.error):  # zlib notices any damage.
        return onnx.load_model_from_string(zlib.decompress(path.read_bytes()))
    graph = export.to_onnx(network, shape)
    with suppress(OSError):
        write_bytes(path, zlib.compress(graph.SerializeToString(), level=1), or_beside=False)
    return graph
