"""The optimiser: Adam or SGD, or Muon for the hidden layers' matrices with Adam for the rest."""

from collections.abc import Iterable

import torch
from torch import Tensor

from training.dqn.config import Learning

_MOMENTUM = 0.95
_BOOST = 5  # Multiplies the learning rate, for Muon's matrices.
_NARROWEST = 8  # A matrix with fewer rows or columns is a head, which Adam suits better.
# Each step maps a singular value x to ax + bx^3 + cx^5. The first lifts small ones most steeply,
# as in Amsel et al. (2025), so that three steps will do in place of the usual five.
_STEPS = (8.2, -23.0, 17.0), (4.1, -2.95, 0.545), (3.95, -2.9, 0.55)


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought towards 1, by Newton-Schulz steps."""
    tall = len(matrix) > matrix.shape[1]
    wide = (matrix.T if tall else matrix) / matrix.norm().clamp(min=1e-12)
    for a, b, c in _STEPS:
        gram = wide @ wide.T
        polynomial = torch.addmm(gram, gram, gram, beta=b, alpha=c)
        wide = torch.addmm(wide, polynomial, wide, beta=a)
    wide *= 0.9 * len(wide) ** 0.5 / wide.norm().clamp(min=1e-12)
    return wide.T if tall else wide


class Optimizer:
    """Muon (Jordan et al., 2024) steps about as far along every direction of a matrix's momentum,
    so rare situations are learned as fast as common ones.

    `torch.optim.Muon` cannot do its slow part apart from its step, and always uses bfloat16.
    """

    def __init__(self, weights: Iterable[Tensor], learning: Learning, dtype: torch.dtype) -> None:
        weights, muon = list(weights), learning.optimizer == "muon"
        self.matrices = [each for each in weights if muon and _is_hidden_matrix(each)]
        self.momenta = [torch.zeros_like(each) for each in self.matrices]
        self._dtype, self._weight_decay = dtype, learning.weight_decay
        rest = [each for each in weights if not (muon and _is_hidden_matrix(each))]
        kind = torch.optim.SGD if learning.optimizer == "sgd" else torch.optim.Adam
        self.plain = kind([{"params": rest}], fused=True)

    def zero_grad(self) -> None:
        self.plain.zero_grad()
        for matrix in self.matrices:
            matrix.grad = None

    def step(self, learning_rate: float) -> None:
        pairs = zip(self.momenta, self.gradients(), strict=True)
        self.move([self.direction(*pair) for pair in pairs], learning_rate)

    def gradients(self) -> list[Tensor]:
        """Of the matrices."""
        return [
            torch.zeros_like(each) if each.grad is None else each.grad for each in self.matrices
        ]

    def direction(self, momentum: Tensor, gradient: Tensor) -> Tensor:
        """The way that one matrix is to go. This is the slow part, and it changes no weight."""
        momentum.lerp_(gradient, 1 - _MOMENTUM)
        ahead = gradient.lerp(momentum, _MOMENTUM)  # Nesterov's look ahead.
        return orthogonalised(ahead.flatten(1).to(self._dtype))

    @torch.no_grad()
    def move(self, directions: list[Tensor], learning_rate: float) -> None:
        self.plain.param_groups[0]["lr"] = learning_rate
        self.plain.step()
        for matrix, direction in zip(self.matrices, directions, strict=True):
            tallness = max(1, len(direction) / direction.shape[1]) ** 0.5
            rate = learning_rate * _BOOST * tallness
            matrix.mul_(1 - rate * self._weight_decay)
            matrix.sub_(direction.reshape(matrix.shape), alpha=rate)


def _is_hidden_matrix(weight: Tensor) -> bool:
    return weight.requires_grad and weight.ndim > 1 and min(weight.flatten(1).shape) > _NARROWEST
