"""Logistic regression: each move's odds rise or fall with a weighted sum of what the model sees.

Given a row for each turn, a number has one weight for all three turns, and a correction for each.
So what going straight teaches about walls holds for turning too. Every weight starts at 0.
"""

import numpy as np
import onnx
from scipy.optimize import minimize
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from models.graphs import linear_graph
from plumbing.progress import OnProgress
from training.imitation.examples import Examples
from training.imitation.recipes import Recipe


class Logistic:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._penalty = recipe.weight_penalty
        self.losses: list[float] = []

    def fit(
        self, examples: Examples, on_progress: OnProgress, *, carry_on: bool = False
    ) -> onnx.ModelProto:
        actions, chosen = len(examples.action_names), examples.chosen.T
        # (moves, examples, numbers). A single row stands for every move.
        rows = examples.observations.reshape(len(examples), actions if examples.by_turn else 1, -1)
        rows = np.ascontiguousarray(rows.transpose(1, 0, 2))

        def weights_and_biases(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            table = flat.reshape(1 + actions, -1).astype(np.float32)
            own = table[0] + table[1:]  # What all moves share, and each one's correction.
            return own[:, :-1], own[:, -1]

        def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights, biases = weights_and_biases(flat)
            log_chances = log_softmax(np.matvec(rows, weights) + biases[:, None], axis=0)
            errors = np.exp(log_chances) - chosen
            slopes = np.column_stack([np.vecmat(errors, rows), errors.sum(axis=1)])
            loss = self._penalty * flat @ flat / 2 - log_chances[chosen].sum(dtype=float)
            return loss, self._penalty * flat + np.append(slopes.sum(axis=0), slopes)

        start = np.zeros((1 + actions) * (rows.shape[-1] + 1))
        with threadpool_limits(1, "blas"):  # Its idle threads spin for longer than these sums take.
            best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-5)
        shape = examples.observations.shape[1:]
        return linear_graph(shape, *weights_and_biases(best.x))
