"""Writes games as a dataset of Minari, the Farama Foundation's library for offline RL."""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import gymnasium

from data.episodes import episode_of
from data.games import Game, rules_for, shape_for, some_boards
from plumbing.errors import InputError
from snake_engine.observations import OBSERVATIONS, Observation

_ENVIRONMENT = "Copyhead/Snake-v0"


def write_minari(dataset_id: str, games: Sequence[Game], observe: Observation) -> Path:
    """Into Minari's own folder of datasets. Returns where. It holds no nickname."""
    if not (find_spec("minari") and find_spec("h5py")):
        raise InputError('this needs Minari: pip install "minari[hdf5]"')
    import minari
    from minari.data_collector import EpisodeBuffer
    from minari.dataset.minari_dataset import parse_dataset_id

    shape_for(observe, games)  # It refuses boards of several sizes, if that matters.
    episodes = [
        EpisodeBuffer(
            observations=each.observations,
            actions=each.actions,
            rewards=each.rewards.tolist(),
            terminations=each.terminated.tolist(),
            truncations=each.truncated.tolist(),
        )
        for each in (episode_of(game, observe) for game in games)
    ]
    [rules, *other_rules] = {rules_for(game.identity.source, game.rules) for game in games}
    options = {
        name: value
        for name, value in vars(rules).items()
        if name not in ("width", "height", "maze")
    }
    is_ours = observe.name in OBSERVATIONS
    env = gymnasium.make(
        _ENVIRONMENT, board=rules.board, observation=observe.name if is_ours else observe, **options
    )
    try:
        parse_dataset_id(dataset_id)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # It has no author.
            dataset = minari.create_dataset_from_buffers(
                dataset_id,
                episodes,
                env=env if is_ours and not other_rules else None,
                observation_space=env.observation_space,
                action_space=env.action_space,
                description=f"Games of Snake on {some_boards(games)}, recorded by Copyhead.",
            )
    except (ValueError, TypeError) as error:
        raise InputError(f"Minari refuses {dataset_id!r}: {error}") from error
    return Path(dataset.storage.data_path).parent
