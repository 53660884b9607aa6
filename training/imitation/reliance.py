"""What a model relies on, found by permutation, which works alike for every kind."""

from dataclasses import replace

import numpy as np

from data.games import Game
from models.arena import Purpose, game_seeds, play
from models.learned import LearnedPlayer
from snake_engine.observations.habits import AHEAD
from snake_engine.observations.observation import Observation
from snake_engine.rules import Rules

# The model is run on all these boards once for each feature.
_GAMES, _MOVES_A_GAME = 10, 200


def reliance(player: LearnedPlayer) -> dict[str, float]:
    """For each feature, the share of moves that change when it is shuffled, largest first.

    The boards are from new games of its own, since a forest knows its examples by heart.
    """
    rng, games = np.random.default_rng(0), list[Game]()
    rules = replace(Rules.parse(player.card.board, player.card.rules), max_steps=_MOVES_A_GAME)
    play(player, rules, game_seeds(Purpose.REPORT, 0, _GAMES), on_game=games.append)
    observe, history = player.observe, player.card.history
    boards = (game.boards(np.arange(len(game)), history) for game in games)
    seen = np.concatenate([observe.with_history(each, history) for each in boards])
    moves, changed = player.outputs_for(seen).argmax(axis=1), {}
    if seen.ndim == 4:  # A feature is then a whole plane.
        features, noun = np.moveaxis(seen, 1, -1), "plane"
    else:
        features, noun = seen, "number"
    names = _feature_names(observe, features.shape[-1], noun)
    for name in dict.fromkeys(names.tolist()):
        original = features[..., names == name]
        features[..., names == name] = rng.permutation(original)  # This changes `seen` too.
        changed[name] = float(np.mean(player.outputs_for(seen).argmax(axis=1) != moves))
        features[..., names == name] = original
    return dict(sorted(changed.items(), key=lambda each: -each[1]))


def _feature_names(observe: Observation, features: int, noun: str) -> np.ndarray:
    """Numbers that tell the same thing share a name. So do those of earlier boards in a history."""
    names = [name.removeprefix(AHEAD) for name in observe.columns or ()]
    return np.resize(names or [f"{noun} {at}" for at in range(features)], features)
