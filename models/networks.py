"""The imitators' networks. Only trainers import this: playing a saved network needs no torch."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from torch import nn

from snake_engine.observations.facing import REACH


def convolutions(*channels: int) -> Iterator[nn.Module]:
    """Each takes a cell off every side. None pools, as exactly where a cell lies matters."""
    for before, after in pairwise(channels):
        yield from (nn.Conv2d(before, after, 3), nn.ReLU(inplace=True))
    yield nn.Flatten()


class BoardCnn(nn.Module):
    """Reads planes of the board and gives a logit for each action.

    A DQN's pupil, whose planes hold flood fills, takes a shortcut too: a 1x1 convolution that
    judges the cell which each turn enters. The deep layers add what the whole picture changes.
    """

    def __init__(self, shape: Sequence[int], actions: int, *, shortcut: bool) -> None:
        super().__init__()
        (planes, height, width), channels = shape, 16
        self.shortcut = _Shortcut(planes, channels) if shortcut else None
        self.deep = nn.Sequential(
            *convolutions(planes, channels, 2 * channels),
            nn.Linear(2 * channels * (height - 4) * (width - 4), 64),
            nn.ReLU(inplace=True),
            nn.Linear(64, actions),
        )

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.deep(planes)
        return logits + self.shortcut(planes) if self.shortcut else logits


class _Shortcut(nn.Module):
    def __init__(self, planes: int, channels: int) -> None:
        super().__init__()
        self.judge = nn.Sequential(nn.Linear(planes, channels), nn.ReLU(), nn.Linear(channels, 1))
        self.habit = nn.Parameter(torch.zeros(3))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        cells = (REACH, REACH - 1), (REACH - 1, REACH), (REACH, REACH + 1)
        entered = torch.stack([planes[:, :, row, column] for row, column in cells], dim=1)
        logits: torch.Tensor = self.judge(entered).flatten(1) + self.habit
        return logits
