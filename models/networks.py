"""The imitators' networks. Only trainers import this: playing a saved network needs no torch."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from torch import nn

from snake_engine.observations import HABITS, HABITS_AND_PLANES, PLANES
from snake_engine.observations.facing import REACH, WINDOW


def convolutions(*channels: int) -> Iterator[nn.Module]:
    """Each takes a cell off every side. None pools, as exactly where a cell lies matters."""
    for before, after in pairwise(channels):
        yield from (nn.Conv2d(before, after, 3), nn.ReLU(inplace=True))
    yield nn.Flatten()


class BoardCnn(nn.Module):
    """Reads planes of the board and gives a logit for each action.

    Planes centred on the head can take a shortcut: a 1x1 convolution that judges the cell which
    each turn enters. The deep layers then add what the rest of the picture changes.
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
        return self.with_deep_part(planes)[0]

    def with_deep_part(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits, and how much of them comes from the deep layers."""
        deep = self.deep(planes)
        return deep + self.shortcut(planes) if self.shortcut else deep, deep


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


class HabitCnn(nn.Module):
    """Reads `habits_and_planes` and gives a logit for each turn.

    The convolutions' summary of the picture is narrow and noisy on purpose: a person's few games
    can be learned by heart from pictures.
    """

    def __init__(self, history: int) -> None:
        super().__init__()
        channels, summary, hidden = 8, 16, 96
        self.history = history
        self.picture = nn.Sequential(
            *convolutions(history * PLANES.shape[0], channels, channels),
            nn.Dropout(0.5),
            nn.Linear(channels * (WINDOW - 4) ** 2, summary),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Sequential(
            nn.Linear(history * HABITS.shape[0] + summary, hidden),
            nn.ReLU(inplace=True),
            nn.Dropout(0.2),
            nn.Linear(hidden, hidden // 2),
            nn.ReLU(inplace=True),
            nn.Linear(hidden // 2, 3),
        )

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        boards = observations.reshape(-1, self.history, *HABITS_AND_PLANES.shape)
        numbers, planes = boards[:, :, : HABITS.shape[0]], boards[:, :, HABITS.shape[0] :]
        planes = planes.reshape(-1, self.history * PLANES.shape[0], WINDOW, WINDOW)
        summary = self.picture(planes.contiguous(memory_format=torch.channels_last))  # Quicker.
        logits: torch.Tensor = self.head(torch.cat([numbers.flatten(1), summary], dim=1))
        return logits
