"""Gives a new network what it starts from: an imitator's odds, or an earlier DQN's weights."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper

from models.catalog import named_player
from models.learned import LearnedPlayer
from models.model_file import load_model
from plumbing.errors import InputError
from training.dqn import checkpoint
from training.dqn.champion import ChampionDQN
from training.dqn.config import Config
from training.dqn.dqn import DQN
from training.dqn.origin import find_start, lineage_of
from training.dqn.progress import Progress
from training.dqn.run_folder import RunFolder
from training.dqn.snapshots import part_of


def begin(dqn: DQN, config: Config) -> Progress:
    """Returns the new run's progress, which says what has taught it so far."""
    if isinstance(dqn, ChampionDQN) and config.like:
        dqn.learn_odds_of(imitator := named_player(config.like))
        return Progress(lineage_of(imitator))
    if not config.start_from:
        return Progress()
    start = find_start(config.start_from)
    try:
        return _from_run(dqn, start) if isinstance(start, RunFolder) else _from_model(dqn, start)
    except (RuntimeError, ValueError, KeyError) as error:
        raise InputError("--start-from needs that DQN's observation, network and boards") from error


def _from_run(dqn: DQN, run: RunFolder) -> Progress:
    """With its games in play, unless the board has changed."""
    progress, arrays = checkpoint.read(run.checkpoint)
    _load(dqn, part_of(arrays, "network/"))
    if run.read_config().rules.board == dqn.config.rules.board:
        dqn.environments.restore(arrays)
    return Progress(progress.lineage, progress.earlier_steps + progress.steps)


def _from_model(dqn: DQN, path: Path) -> Progress:
    graph, card = load_model(path)
    if card.observation != dqn.config.observation:
        raise ValueError("it sees something else")
    player = LearnedPlayer.tried(path.stem, graph, card, path, dqn.config.observe)
    weights = {  # A champion's lie within its policy.
        each.name.removeprefix("network."): torch.tensor(numpy_helper.to_array(each))
        for each in onnx.load_model_from_string(graph).graph.initializer
    }
    _load(dqn, {name: weights[name] for name in dqn.network.state_dict()})
    dqn.environments.spread_over_games_of(player)
    counts = (card.provenance.get(name) for name in ("earlier_steps", "steps"))
    earlier_steps = sum(count for count in counts if isinstance(count, int))
    return Progress(lineage_of(player) if dqn.config.is_champion else None, earlier_steps)


def _load(dqn: DQN, weights: dict[str, torch.Tensor]) -> None:
    for network in dqn.network, dqn.target:
        network.load_state_dict(weights)
