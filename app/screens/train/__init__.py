"""Train: forests, CNNs, DQNs and experiments."""
