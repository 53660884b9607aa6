"""A linear model of a person's turns, from the `habits` observation.

A number that describes a turn has one weight for all three turns, and a small correction for each.
So what going straight teaches about walls holds for turning too, and five games are enough.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from snake_engine.observations import habits

# Each weight has a normal prior, which decides wherever games are silent. A beginner's games hold
# no chance to enter a dead end and no long hunger, yet a clone that lives longer meets both. A few
# games that show otherwise outweigh it. These are the means and spreads that are not 0 and 1.
_PRIOR = {
    habits.FATAL: (-35, 6),
    habits.DEAD_END: (-25, 3),
    habits.TIGHT: (-6, 2),
    habits.CRAMPED: (-6, 2),
    habits.CUT_OFF: (-1, 1),
    habits.SHORTEST: (1, 1.5),
    habits.HUNGRY: (60, 15),
    habits.IN_LINE: (1, 1),
}
_BIAS_SPREAD = 3


def fit_linear(observations: np.ndarray, turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The most probable weights, (columns, 3), and biases of a softmax over the turns."""
    shared = len(habits.OF_A_TURN)
    means, spreads = np.array([_PRIOR.get(number, (0, 1)) for number in range(shared)]).T
    own_turn = np.arange(habits.TURN_COLUMNS), np.arange(habits.TURN_COLUMNS) % 3
    own_spreads = np.ones((len(habits.COLUMNS) + 1, 3))
    own_spreads[: habits.TURN_COLUMNS] = 0
    own_spreads[own_turn], own_spreads[-1] = 1, _BIAS_SPREAD
    # A row for each column and each turn, which NumPy sums several times faster than the reverse.
    seen = np.vstack([observations.T, np.ones(len(turns))], dtype=np.float32)
    chosen = (turns == np.arange(3)[:, None]).astype(np.float32)

    def weights_of(z_scores: np.ndarray) -> np.ndarray:
        weights = own_spreads * z_scores[shared:].reshape(-1, 3)
        weights[own_turn] += (means + spreads * z_scores[:shared]).repeat(3)
        return weights.astype(np.float32)

    def loss_and_gradient(z_scores: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = log_softmax(weights_of(z_scores).T @ seen, axis=0)
        slopes = seen @ (np.exp(log_odds) - chosen).T
        of_shared = spreads * slopes[own_turn].reshape(-1, 3).sum(axis=1)
        loss = z_scores @ z_scores / 2 - np.sum(log_odds * chosen, dtype=float)
        return loss, z_scores + np.append(of_shared, own_spreads * slopes)

    start = np.zeros(shared + own_spreads.size)
    with threadpool_limits(1, "blas"):  # Its idle threads spin for longer than these sums take.
        best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-6)
    weights = weights_of(best.x)
    return weights[:-1], weights[-1]
