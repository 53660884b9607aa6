"""The optimiser: Adam or SGD, or Muon for the hidden layers' matrices with Adam for the rest."""

from collections.abc import Iterable

import torch
from torch import Tensor

from training.dqn.config import Learning

_MOMENTUM = 0.95
_BOOST = 5  # Multiplies the learning rate, for Muon's matrices.
_NARROWEST = 8  # A matrix with fewer rows or columns is a head, which Adam suits better.


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought near 1, by five Newton-Schulz steps."""
    tall = len(matrix) > matrix.shape[1]
    wide = (matrix.T if tall else matrix) / matrix.norm().clamp(min=1e-12)
    for _ in range(5):
        gram = wide @ wide.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        wide = torch.addmm(wide, polynomial, wide, beta=3.4445)
    return wide.T if tall else wide


class Optimizer:
    """Muon (Jordan et al., 2024) steps equally far along every direction of a matrix's momentum,
    so rare situations are learned as fast as common ones.

    `torch.optim.Muon` cannot do its slow part apart from its step, and always uses bfloat16.
    """

    def __init__(self, weights: Iterable[Tensor], learning: Learning, dtype: torch.dtype) -> None:
        weights, muon = list(weights), learning.optimizer == "muon"
        self.matrices = [each for each in weights if muon and _is_hidden_matrix(each)]
        self.momenta = [torch.zeros_like(each) for each in self.matrices]
        self._dtype = dtype
        rest = [each for each in weights if not (muon and _is_hidden_matrix(each))]
        kind = torch.optim.SGD if learning.optimizer == "sgd" else torch.optim.Adam
        self.plain = kind([{"params": rest}], fused=True)

    def zero_grad(self) -> None:
        self.plain.zero_grad()
        for matrix in self.matrices:
            matrix.grad = None

    def step(self, learning_rate: float) -> None:
        self.move(self.find_directions(), learning_rate)

    @torch.no_grad()
    def find_directions(self) -> list[Tensor]:
        """The way that each matrix is to go."""
        directions = []
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            gradient = momentum if matrix.grad is None else matrix.grad
            momentum.lerp_(gradient, 1 - _MOMENTUM)
            ahead = gradient.lerp(momentum, _MOMENTUM)  # Nesterov's look ahead.
            directions.append(orthogonalised(ahead.flatten(1).to(self._dtype)))
        return directions

    @torch.no_grad()
    def move(self, directions: list[Tensor], learning_rate: float) -> None:
        self.plain.param_groups[0]["lr"] = learning_rate
        self.plain.step()
        for matrix, direction in zip(self.matrices, directions, strict=True):
            tallness = max(1, len(direction) / direction.shape[1]) ** 0.5
            matrix.sub_(direction.reshape(matrix.shape), alpha=learning_rate * _BOOST * tallness)


def _is_hidden_matrix(weight: Tensor) -> bool:
    return weight.requires_grad and weight.ndim > 1 and min(weight.flatten(1).shape) > _NARROWEST
