"""Muon for the convolutions and AdamW for the rest: far fewer steps than AdamW alone.

PyTorch's own Muon takes only matrices and always works in bfloat16, which most processors emulate slowly.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MUON_RATE = 0.012
_ADAM_RATE = 0.003
_MOMENTUM = 0.92
_DECAY = 0.03


def _orthogonalised(update: Tensor, precision: torch.dtype) -> Tensor:
    """Newton-Schulz iteration, which brings every singular value near 1."""
    matrix: Tensor = (update.reshape(len(update), -1) / (update.norm() + 1e-7)).to(precision)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix.reshape(update.shape)


class Optimiser:
    def __init__(self, network: nn.Module, precision: torch.dtype) -> None:
        self._precision = precision
        named = list(network.named_parameters())
        self._filters = [weight for name, weight in named if weight.ndim == 4 and "head" not in name]
        self._momenta = [torch.zeros_like(weight) for weight in self._filters]
        others = [weight for name, weight in named if weight.ndim != 4 or "head" in name]
        self._adam = torch.optim.AdamW(others, _ADAM_RATE, weight_decay=0.01, fused=False, foreach=True)

    def step(self, pace: float) -> None:
        """`pace` scales the learning rates, from 0 to 1."""
        self._adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            for weight, momentum in zip(self._filters, self._momenta, strict=True):
                assert weight.grad is not None
                momentum.mul_(_MOMENTUM).add_(weight.grad)
                update = _orthogonalised(weight.grad.add_(momentum, alpha=_MOMENTUM), self._precision)
                weight.mul_(1 - _MUON_RATE * pace * _DECAY).sub_(update, alpha=_MUON_RATE * pace)
                weight.grad = None

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        for momentum, saved in zip(self._momenta, state["momenta"], strict=True):
            momentum.copy_(saved)
        self._adam.load_state_dict(state["adam"])
