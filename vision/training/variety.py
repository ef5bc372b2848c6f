"""Makes a batch of kept pictures a little different each time that it is shown."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.reader.crops import CROP, MARGIN
from vision.training.face_crops import ROOMY


def _normal(like: Tensor, spread: float, *shape: int) -> Tensor:
    return torch.randn(len(like), *shape, device=like.device) * spread


def some_of(batch: Tensor, share: float) -> Tensor:
    return torch.rand(len(batch), device=batch.device) < share


def either(chosen: Tensor, changed: Tensor, others: Tensor) -> Tensor:
    return torch.where(chosen[:, None, None, None], changed, others)


def as_floats(pictures: Tensor) -> Tensor:
    """With the channels before the rows, as the networks take them."""
    return pictures.permute(0, 3, 1, 2).float()


def recoloured(pictures: Tensor, chosen: Tensor) -> Tensor:
    """The chosen pictures with their colour channels in another order."""
    return either(chosen, pictures.roll(int(torch.randint(3, ())), 1).flip(1), pictures)


def relit(pictures: Tensor) -> Tensor:
    gains = (_normal(pictures, 0.12, 1, 1, 1) + _normal(pictures, 0.03, 3, 1, 1) - 0.05).exp()
    grain = torch.randn_like(pictures) * _normal(pictures, 2, 1, 1, 1).clamp(min=0)
    return torch.addcmul(grain, pictures, gains).clamp(0, 255)


def views(crops: Tensor) -> Tensor:
    """A slightly wrong idea of each die's place and size, as the finder has, turned a little and perhaps mirrored."""
    angle, zoom = _normal(crops, 0.09), _normal(crops, 0.09).exp()
    stretch = (_normal(crops, 0.13) * some_of(crops, 0.15)).exp()  # a picture squeezed out of its proportions
    across, down = zoom * stretch * (1 - 2 * some_of(crops, 0.5)), zoom / stretch
    x, y = _normal(crops, 0.045 * 2 / MARGIN, 2).T
    rows = across * angle.cos(), -down * angle.sin(), x, across * angle.sin(), down * angle.cos(), y
    return torch.stack(rows, 1).reshape(-1, 2, 3) * (CROP / ROOMY)


def seen_in(view: Tensor, crops: Tensor, side: int, mode: str) -> Tensor:
    grid = functional.affine_grid(view, [len(crops), 1, side, side], align_corners=False)
    return functional.grid_sample(crops, grid, mode, "border", align_corners=False)
