"""A champion: a DQN that starts as a person's twin, and keeps their habits while it learns to win.

AlphaGo also began from people's games (Silver et al., 2016). Three things differ from `dqn.py`:

    start  a small network first learns the imitator's odds for each turn, and then never changes
    pay    each move is also paid by those odds, so the likeliest turn earns the most
    move   a turn is drawn by its odds times exp(greed * Q), as in Jacob et al. (2022)

Q starts at 0, so the champion starts as the imitator. Its greed grows with the snake, since a long
snake has little room for chance, and its person never showed it one. All this is in its model file.
"""

from typing import override

import numpy as np
import torch
from torch import Tensor, nn

from models.arena import Purpose, game_seeds
from models.player import Player
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import HABITS, details
from training.dqn.config import Config
from training.dqn.dqn import DQN
from training.dqn.network import QNetwork

# At the default --likeness, and in the units of the rewards.
PAY = 0.15
FIRST_GREED = 0.12
GREED_GROWTH = 2000  # On a full board. It comes with the fourth power of the share filled.

_BOARDS, _MOVES = 256, 200  # How much of the imitator's play the odds are learned from.
_UPDATES, _BATCH_SIZE = 800, 512
_SMOOTHING = 0.005  # No turn's odds fall below a third of this, which bounds what a move costs.


class ChampionNetwork(QNetwork):
    """Its observation ends with `habits`, which is all that its odds depend on."""

    def __init__(self, config: Config, inputs: int) -> None:
        super().__init__(config.network, inputs)
        for weight in self.head.parameters():
            nn.init.zeros_(weight)
        self.odds = nn.Sequential(
            *(nn.Linear(HABITS.shape[0], 96), nn.ReLU(), nn.Linear(96, 48), nn.ReLU()),
            nn.Linear(48, len(TURNS)),
        ).requires_grad_(False)
        likeness = config.likeness or 0
        greed = FIRST_GREED * (1 - likeness) / max(likeness, 1e-3) / config.rewards.reward_scale
        self.greed: Tensor
        self.register_buffer("greed", torch.tensor([greed]), persistent=False)

    def log_odds(self, observations: Tensor) -> Tensor:
        return self.odds(observations[:, -HABITS.shape[0] :].float()).log_softmax(dim=1)

    def preferences(self, observations: Tensor, values: Tensor, log_odds: Tensor) -> Tensor:
        """Their softmax is the chance of each turn."""
        filled = observations[:, details.LENGTH, None].float()
        advantages = values - values.amax(dim=1, keepdim=True)
        return log_odds + self.greed * (1 + GREED_GROWTH * filled**4) * advantages


class Policy(nn.Module):
    """What a champion's model file holds: from observations to the chance of each turn."""

    def __init__(self, network: ChampionNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, observations: Tensor) -> Tensor:
        values, log_odds = self.network(observations), self.network.log_odds(observations)
        return self.network.preferences(observations, values, log_odds).softmax(dim=1)


class ChampionDQN(DQN):
    network: ChampionNetwork

    @override
    def new_network(self, config: Config) -> nn.Module:
        return ChampionNetwork(config, *self.shape)

    @override
    @torch.no_grad()
    def act_and_store(self) -> None:
        observations = torch.from_numpy(self.environments.observe()).to(self.dtype)
        log_odds = self.network.log_odds(seen := observations.to(self.device))
        values = self.network(seen)
        preferences = self.network.preferences(seen, values, log_odds).cpu().numpy()
        drawn = (preferences + self.rng.gumbel(size=preferences.shape)).argmax(axis=1)
        actions = self.environments.explorer.explore(drawn, self.ticks)
        rewards, done, truncated = self.environments.step(actions, self.share_done)
        rewards += self.pay_for_likeness(log_odds.cpu().numpy(), actions)
        best_values = values.amax(dim=1).cpu().numpy()
        self.replay.add(observations, best_values, actions, rewards, done, truncated)

    def pay_for_likeness(self, log_odds: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """It counts from the likeliest turn's, so that a long life costs nothing by itself."""
        rate = 2 * PAY * (self.config.likeness or 0) * self.config.rewards.reward_scale
        return rate * (log_odds[np.arange(len(actions)), actions] - log_odds.max(axis=1))

    def learn_odds_of(self, imitator: Player) -> None:
        """By watching it play, so that any kind of player will do."""
        seen, turns = (torch.from_numpy(each).to(self.device) for each in self._watch(imitator))
        odds = self.network.odds.requires_grad_(True)
        optimizer = torch.optim.AdamW(odds.parameters(), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, _UPDATES)
        for batch in torch.from_numpy(self.rng.integers(len(seen), size=(_UPDATES, _BATCH_SIZE))):
            logits = odds(seen[batch])
            loss = nn.functional.cross_entropy(logits, turns[batch], label_smoothing=_SMOOTHING)
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        odds.requires_grad_(False)

    def _watch(self, imitator: Player) -> tuple[np.ndarray, np.ndarray]:
        """Observations, and the turn that it made after each."""
        seeds = game_seeds(Purpose.TRAINING, self.config.seed, _BOARDS * (_MOVES + 1))
        first_seeds, *later_seeds = seeds.reshape(-1, _BOARDS)
        boards, seen, turns = Boards.start(self.config.rules, first_seeds), [], []
        for new_seeds in later_seeds:
            seen.append(HABITS(boards))
            turns.append(boards.turns(directions := imitator.act(boards)))
            boards.step(directions)
            over = np.flatnonzero(boards.state["over"])
            boards.restart(over, new_seeds[over])
        return np.concatenate(seen), np.concatenate(turns).astype(np.int64)
