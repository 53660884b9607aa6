"""Stable-Baselines3's PPO on the whole grid, saved for the window as `sb3-cnn`.

python -m examples.sb3_cnn

The stock CnnPolicy shrinks pictures for Atari, and refuses any as small as ours.
"""

from pathlib import Path
from typing import Any

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from models.export import save_network  # Importing the engine registers the environment.

BOARD = "10x10"  # A model that sees the whole grid plays on one size only.


class SmallCnn(BaseFeaturesExtractor):  # type: ignore[misc]
    def __init__(self, space: Any, features: int = 128) -> None:
        super().__init__(space, features)
        planes, height, width = space.shape
        self.layers = nn.Sequential(
            *(nn.Conv2d(planes, 16, 3, padding=1), nn.ReLU(), nn.Flatten()),
            *(nn.Linear(16 * height * width, features), nn.ReLU()),
        )

    def forward(self, grids: torch.Tensor) -> Any:
        return self.layers(grids)


def train(steps: int = 300_000) -> Any:
    options = {"board": BOARD, "observation": "grid"}
    environments = make_vec_env("Copyhead/Snake-v0", 16, seed=0, env_kwargs=options)
    policy = {"features_extractor_class": SmallCnn, "net_arch": [], "normalize_images": False}
    settings = {"n_steps": 64, "batch_size": 256, "n_epochs": 4, "gamma": 0.9, "seed": 0}
    return PPO("CnnPolicy", environments, 2e-3, policy_kwargs=policy, **settings).learn(steps)


def save(model: Any) -> Path:
    network = nn.Sequential(model.policy.features_extractor, model.policy.action_net)
    return save_network(network, "sb3-cnn", observation="grid", board=BOARD)


if __name__ == "__main__":
    print(f"Saved {save(train())}")
