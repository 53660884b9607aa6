"""What a model relies on, found by permutation, which works alike for every kind."""

import numpy as np

from snake_engine.observations import OBSERVATIONS
from training.imitation.bc import Trained

_MOST_SAMPLES = 2000  # The model is run on them once for each feature.


def reliance(trained: Trained) -> dict[str, float]:
    """For each feature, the share of moves that change when it is shuffled, largest first."""
    rng, player = np.random.default_rng(0), trained.clone.player()
    examples = trained.examples.observations
    seen = rng.choice(examples, min(_MOST_SAMPLES, len(examples)), replace=False).astype(np.float32)
    moves, changed = player.outputs_for(seen).argmax(axis=1), {}
    axis, noun = (1, "plane") if seen.ndim == 4 else (-1, "number")
    named = OBSERVATIONS[player.card.observation].columns
    names = np.resize(named or [f"{noun} {at}" for at in range(seen.shape[axis])], seen.shape[axis])
    for name in dict.fromkeys(names.tolist()):
        blurred = seen.copy()
        features = np.moveaxis(blurred, axis, -1)
        features[..., names == name] = rng.permutation(features[..., names == name])
        changed[name] = float(np.mean(player.outputs_for(blurred).argmax(axis=1) != moves))
    return dict(sorted(changed.items(), key=lambda each: -each[1]))
