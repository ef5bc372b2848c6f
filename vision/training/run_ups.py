"""Trains the network that tells a thrown die from one that was put down, slid or uncovered."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from vision.arrays import Array
from vision.tracking.run_up import BEFORE, changes_in
from vision.training.networks import run_up_network

_BATCH, _PACE = 64, 4e-3
_WRONG_LABELS = 0.004


def _varied(rng: Generator, clips: Array) -> Tensor:
    """As from another side, in other light, with noise, and at fewer frames a second."""
    views = torch.from_numpy(clips).float()
    dropped = np.arange(rng.integers(3, 5), len(BEFORE) - 1, 2)
    views[: len(views) // 4, dropped] = views[: len(views) // 4, dropped + 1]
    views *= (0.35 * torch.randn(len(views), 1, 1, 1, 1)).exp()
    views += 0.012 * torch.randn(*views.shape[:2], 1, 1, 1)
    views.addcmul_(torch.randn(views.shape[1:]), 0.02 * torch.rand(len(views), 1, 1, 1, 1))
    changes = torch.from_numpy(changes_in(views.numpy())).rot90(int(rng.integers(4)), (2, 3))
    return (changes.flip(3) if rng.random() < 0.5 else changes).contiguous(memory_format=torch.channels_last)


def trained(clips: Array, were_thrown: Array, worths: Array, steps: int = 2500) -> nn.Module:
    """Each clip is shown as often as it is worth."""
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), run_up_network(3 * len(BEFORE))
    optimiser = torch.optim.AdamW(network.parameters(), _PACE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _PACE, total_steps=steps)
    for chosen in rng.choice(len(clips), (steps, _BATCH), p=worths / worths.sum()):
        odds = network(_varied(rng, clips[chosen]))[:, 0]
        right = torch.sigmoid(torch.where(torch.from_numpy(were_thrown[chosen]), odds, -odds))
        optimiser.zero_grad()
        (-(right + _WRONG_LABELS).log().mean()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return network.eval()


def odds_of(network: nn.Module, clips: Array) -> Array:
    with torch.no_grad():
        batches = (changes_in(clips[at : at + _BATCH].astype(np.float32)) for at in range(0, len(clips), _BATCH))
        return np.concatenate([network(torch.from_numpy(batch))[:, 0].numpy() for batch in batches])
