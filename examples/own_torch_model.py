"""Trains a torch model in a loop of one's own, and adds it to the window's menu as `my-network`.

python -m examples.own_torch_model
"""

from pathlib import Path

import torch
from torch import nn

from models.catalog import find_player
from models.export import save_network
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES
from snake_engine.rules import Rules


def train() -> Path:
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(FEATURES.shape[0], 32), nn.ReLU(), nn.Linear(32, 3))
    optimizer = torch.optim.Adam(network.parameters(), 0.01)
    boards, teacher = Boards.start(Rules(), seeds=range(256)), find_player("greedy")
    for _ in range(400):
        seen, directions = torch.from_numpy(FEATURES(boards)), teacher.act(boards)
        turns = torch.from_numpy(boards.turns(directions)).long()
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(network(seen), turns))
        optimizer.step()
        boards.step(directions)
    return save_network(network, "my-network", observation="features")


if __name__ == "__main__":
    print(f"Saved {train()}")
