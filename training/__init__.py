"""The offline pipeline: imitation, DQN and comparison."""
