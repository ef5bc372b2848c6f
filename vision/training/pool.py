"""Recent examples, kept where they are learnt from, and shown again the more often the harder they are."""

import torch
from torch import Tensor

_EASIEST, _HARDEST = 0.06, 0.4  # capped, so that what nobody could read is not shown for ever


class Pool:
    def __init__(self, size: int, device: str) -> None:
        self._hardness = torch.zeros(size, device=device)
        self._parts: list[Tensor] = []
        self._added = 0

    def add(self, *parts: Tensor) -> None:
        """Each part has a row for each example. They take the places of the oldest."""
        size, device = len(self._hardness), self._hardness.device
        self._parts = self._parts or [part.new_empty(size, *part.shape[1:], device=device) for part in parts]
        places = torch.arange(self._added, self._added + len(parts[0]), device=device) % size
        for kept, part in zip(self._parts, parts, strict=True):
            kept[places] = part.to(device, non_blocking=True)
        self._hardness.index_fill_(0, places, _HARDEST)
        self._added += len(places)

    def choose(self, count: int) -> tuple[Tensor, list[Tensor]]:
        """The places of some examples, and their parts."""
        odds = (self._hardness[: self._added] + _EASIEST).cumsum(0)
        places = torch.searchsorted(odds, torch.rand(count, device=odds.device) * odds[-1]).clamp(max=len(odds) - 1)
        return places, [part[places] for part in self._parts]

    def note(self, places: Tensor, losses: Tensor) -> None:
        self._hardness[places] = (self._hardness[places] + losses.detach().clamp(max=_HARDEST)) / 2
