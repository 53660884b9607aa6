"""The settings that repeat published recipes."""

from typing import Any

# Neither write-up uses any of the additions in our own recipe.
_PLAIN_DQN: dict[str, Any] = {
    "tail_kills": True,
    "boards": 1,
    "practice_share": 0.0,
    "warm_up": 0,
    "stagger": False,
    "scouts": 0.0,
    "epsilon": 1.0,
    "reward": "events",
    "crash_reward": -1.0,
    "starve_reward": -0.5,
    "closer_reward": 0.1,
    "reward_scale": 1.0,
    "layer_norm": False,
    "dueling": False,
    "n_step": 1,
    "advantage": 0.0,
    "anneal": False,
    "target_blend": 1.0,
    "check_every": 25_000,
}

# `docs/dqn.md` says which of these values the write-ups give and which are our choice.
PRESETS: dict[str, dict[str, Any]] = {
    "copyconda": _PLAIN_DQN
    | {
        "start_length": 1,
        "hunger": 200,
        "observation": "copyconda",
        "actions": "directions",
        "epsilon_decay": 0.9999,
        "min_epsilon": 0.05,
        "win_reward": 1.0,
        "move_reward": 0.01,
        "hidden": (128, 256, 128),
        "initial_weights": "xavier",
        "discount": 0.99,
        "replay_size": 100_000,
        "batch_size": 64,
        "target_period": 1000,
    },
    "tutorial": _PLAIN_DQN
    | {
        "board": "23x23",
        "hunger": 626,
        "episodes": 5000,
        "observation": "tutorial",
        "epsilon_decay": 0.995,
        "min_epsilon": 0.01,
        "tick": "episode",
        "food_reward": 10.0,
        "win_reward": 10.0,
        "move_reward": -0.001,
        "lucky_reward": 0.05,
        "hidden": (128,),
        "initial_weights": "he",
        "double": False,
        "discount": 0.95,
        "replay_size": 10_000,
        "batch_size": 32,
        "optimizer": "sgd",
        "learning_rate": 0.032,  # 32 single steps of 0.001, taken as one.
        "target_period": 100,
    },
}
