"""The convolutional imitator."""

import onnx
import torch
from torch import nn
from tqdm import trange

from models.networks import BoardCnn, to_onnx
from snake_engine.boards import TURNS
from snake_engine.observations import PLANES
from training.imitation.examples import Examples

OBSERVATION = PLANES

_BATCH_SIZE = 256
_EPOCHS = 8
_FEWEST_UPDATES, _MOST_UPDATES = 300, 6000


def fit(examples: Examples, seed: int) -> onnx.ModelProto:
    torch.manual_seed(seed)
    planes, turns = torch.from_numpy(examples.observations), torch.from_numpy(examples.turns)
    network = BoardCnn(OBSERVATION.shape, len(TURNS))
    updates = min(max(_EPOCHS * len(examples) // _BATCH_SIZE, _FEWEST_UPDATES), _MOST_UPDATES)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=4e-3, total_steps=updates)
    for _ in trange(updates, desc="Training", unit="batch", leave=False, disable=None):
        batch = torch.randint(len(examples), (_BATCH_SIZE,))
        loss = nn.functional.cross_entropy(network(planes[batch]), turns[batch])
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
    return to_onnx(nn.Sequential(network, nn.Softmax(dim=1)), OBSERVATION.shape)
