"""Snake's rules and observations, as Numba kernels over a batch of boards.

Importing this registers `Copyhead/Snake-v0` with Gymnasium. For the engine itself, start with
`rules.Rules`, `boards.Boards` and `observations.OBSERVATIONS`. They are not imported here, so that
a program which only reads rules does not wait for Numba.
"""

import gymnasium

gymnasium.register(
    "Copyhead/Snake-v0",
    entry_point="snake_engine.envs.single:SnakeEnv",
    vector_entry_point="snake_engine.envs.vector:SnakeVectorEnv",
)
