from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from models import export
from models.catalog import find_player, saved_models
from models.export import save_network, to_onnx, with_weights_of
from models.learned import LearnedPlayer
from plumbing.errors import InputError
from plumbing.home import graphs_folder
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES, GRID
from snake_engine.rules import Rules
from tests.models.test_players import card
from training.dqn import graph_cache
from training.dqn.__main__ import main as dqn


class Modern(nn.Module):
    """Uneven pooling, RMSNorm, and a batch's size by `len`."""

    def __init__(self):
        super().__init__()
        self.pool, self.norm, self.head = nn.AdaptiveAvgPool2d(3), nn.RMSNorm(45), nn.Linear(45, 4)

    def forward(self, grids):
        pooled = self.pool(grids)
        return self.head(self.norm(pooled.view(len(pooled), -1)))


def test_a_saved_network_plays_any_number_of_boards_quietly_and_names_no_file(capfd):
    network = Modern()
    path = save_network(network, "modern", observation="grid")
    assert capfd.readouterr() == ("", "")
    for count in 1, 2, 50:
        boards = Boards.start(Rules(), range(count))
        expected = network(torch.from_numpy(GRID(boards))).detach()
        assert np.allclose(find_player("modern").outputs(boards), expected, atol=1e-5)
    assert Path(__file__).name.encode() not in path.read_bytes()
    assert network.training  # The author's own copy is left as it was.


def test_new_weights_reach_the_graph_even_if_they_are_shared_or_began_equal():
    shared = nn.Linear(8, 8)
    layers = nn.Linear(14, 8), nn.BatchNorm1d(8), shared, nn.LayerNorm(8), shared, nn.Linear(8, 3)
    network = nn.Sequential(*layers).eval()
    graph = to_onnx(network, FEATURES.shape)
    for weight in network.state_dict().values():
        weight.copy_(0.1 + torch.rand(weight.shape))
    player = LearnedPlayer("", with_weights_of(network, graph).SerializeToString(), card())
    seen = torch.randn(20, 14)
    assert np.allclose(player.outputs_for(seen.numpy()), network(seen).detach(), atol=1e-4)


def test_a_network_that_cannot_be_exported_gets_one_line():
    with pytest.raises(InputError, match=r"^the network cannot be saved as ONNX: [^\n]+$"):
        save_network(nn.Linear(5, 3), "narrow", observation="features")
    assert saved_models() == {}


def test_a_dqn_run_exports_once_and_a_second_one_only_if_its_graph_is_damaged(home, monkeypatch):
    exports = []
    monkeypatch.setattr(graph_cache, "graphs_folder", graphs_folder)
    monkeypatch.setattr(export, "to_onnx", lambda *given: exports.append(1) or to_onnx(*given))

    def train(seed):
        flags = "--board=6x6 --hidden 16 --steps=3000 --points=3 --check-games=2 --warm-up=0"
        dqn([*flags.split(), f"--seed={seed}", f"--out={home / 'new.onnx'}"])
        return find_player(str(home / "new.onnx")).outputs(Boards.start(Rules(), range(5)))

    first, other = train(1), train(2)
    assert len(exports) == 1 and not np.allclose(first, other)
    [kept] = graphs_folder().iterdir()
    kept.write_bytes(kept.read_bytes()[:-100] + bytes(100))
    assert np.array_equal(train(2), other) and len(exports) == 2
