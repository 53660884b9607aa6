"""Trains Stable-Baselines3's PPO on our environment, and enters it in `compare`.

pip install stable-baselines3
python -m examples.sb3_player
python -m training.compare examples.sb3_player:trained greedy
"""

import gymnasium
from stable_baselines3 import PPO

from snake_engine.observations import FEATURES  # Importing the engine registers the environment.

SAVED = "sb3_snake.zip"  # SB3's files hold pickles, so load only your own.


def train(steps: int = 20_000) -> None:
    environment = gymnasium.make("Copyhead/Snake-v0", board="8x8")
    PPO("MlpPolicy", environment, n_steps=1024, learning_rate=1e-3, seed=0, device="cpu").learn(
        steps
    ).save(SAVED)


def trained() -> object:
    model = PPO.load(SAVED, device="cpu")
    return lambda boards: boards.directions(model.predict(FEATURES(boards), deterministic=True)[0])


if __name__ == "__main__":
    train()
