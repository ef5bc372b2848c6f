"""Batches and losses for the finder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.reader.crops import FINDER_GAIN, FINDER_OFFSET
from vision.reader.finds import STRIDE
from vision.training.learner import Losses
from vision.training.plans import Plan
from vision.training.pool import Pool
from vision.training.supply import SIDE, Delivery
from vision.training.variety import as_floats, either, recoloured, relit, some_of

_WINDOW = SIDE - 16


def _varied(pictures: Tensor, maps: Tensor) -> tuple[Tensor, Tensor]:
    top, left = torch.randint((SIDE - _WINDOW) // STRIDE + 1, (2,)).tolist()
    pictures = as_floats(pictures[:, top * STRIDE :, left * STRIDE :][:, :_WINDOW, :_WINDOW])
    maps = maps[..., top:, left:][..., : _WINDOW // STRIDE, : _WINDOW // STRIDE].float()
    mirrored, mirrored_maps = some_of(pictures, 0.5), maps.flip(3)
    mirrored_maps[:, 1] *= -1
    pictures = relit(recoloured(either(mirrored, pictures.flip(3), pictures), some_of(pictures, 0.4)))
    return pictures, either(mirrored, mirrored_maps, maps)


class FinderLessons:
    def __init__(self, plan: Plan) -> None:
        self._pool, self._batch = Pool(plan.scenes_kept, plan.device), plan.scenes_a_step

    def take(self, delivery: Delivery) -> None:
        self._pool.add(delivery.pictures, delivery.maps)

    def __call__(self, network: nn.Module) -> Losses:
        places, parts = self._pool.choose(self._batch)
        pictures, wanted = _varied(*parts)
        got = network(pictures * FINDER_GAIN - FINDER_OFFSET)
        logit, heat = got[:, 0].contiguous(), wanted[:, 0]
        chance, centres = logit.sigmoid(), heat == 1
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
        imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * wanted[:, 5]
        each = torch.where(centres, missed, imagined).sum((1, 2))
        self._pool.note(places, each / 4)
        dice = centres.sum().clamp(min=self._batch)
        error = (got[:, 1:] - wanted[:, 1:5]).abs() * wanted[:, 6:]
        return {
            "heat": each.sum() / dice,
            "offset": 0.3 * error[:, :2].sum() / dice,
            "size": 1.5 * error[:, 2:].sum() / dice,
        }
