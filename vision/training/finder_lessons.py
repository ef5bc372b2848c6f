"""Batches and losses for the finder."""

from collections import deque

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from vision.arrays import Array, Picture
from vision.crops import finder_input
from vision.drawing.paint import log_uniform, pick
from vision.finds import STRIDE, USUAL_WIDTH
from vision.training.loop import Losses, tensor
from vision.training.photos import Photo
from vision.training.scenes import Scene, Scenes

SIDE = 128
_BATCH = 24
_FRESH = 10  # the rest of a batch is drawn from recent scenes, mirrored
_CELLS = np.arange(SIDE // STRIDE, dtype=np.float32) + 0.5


def targets(scene: Scene) -> Array:
    """Maps of heat, offset (2), size (2), how much the heat counts, and how much the box counts."""
    maps = np.zeros((7, len(_CELLS), len(_CELLS)), np.float32)
    maps[5] = 1
    for die in scene.dice:
        dx, dy = die.centre[0] / STRIDE - _CELLS[None, :], die.centre[1] / STRIDE - _CELLS[:, None]
        spread = max(0.6, die.width / STRIDE * (0.15 if die.real else 0.12))
        bump = np.exp(-(dx**2 + dy**2) / (2 * spread**2))
        inside = all(0 <= along < SIDE for along in die.centre)
        if die.covered > 0.9:
            continue
        if not (inside and die.value and 8 <= die.width <= 84 and die.recognisable):
            maps[5][bump > 0.03] = 0
            continue
        bump /= bump.max()
        near = (bump > 0.35) & (bump > maps[0])
        maps[0] = np.maximum(maps[0], bump)
        across, down = np.log(np.maximum([die.box[2] - die.box[0], die.box[3] - die.box[1]], 2) / USUAL_WIDTH)
        for channel, value in zip((1, 2, 3, 4), (dx, dy, across, down), strict=True):
            maps[channel] = np.where(near, value, maps[channel])
        # People draw boxes loosely, so sizes are learnt mostly from drawn dice.
        maps[6] = np.where(near, bump / bump[near].sum() * (0.25 if die.real else 1), maps[6])
    return maps


class FinderLessons:
    def __init__(self, rng: Generator, photos: list[Photo]) -> None:
        self._rng = rng
        self._scenes = Scenes(rng, photos, SIDE, uses=14)
        self._recent: deque[tuple[Picture, Array]] = deque(maxlen=5000)

    def _fresh(self) -> tuple[Picture, Array]:
        rng = self._rng
        scene = self._scenes.draw(log_uniform(rng, 20, 46) if rng.random() < 0.4 else log_uniform(rng, 9, 80))
        self._recent.append((scene.picture, targets(scene)))
        return self._recent[-1]

    def _again(self) -> tuple[Picture, Array]:
        picture, maps = self._recent[int(self._rng.integers(len(self._recent)))]
        if self._rng.random() < 0.7:
            picture, maps = picture[:, ::-1], maps[:, :, ::-1].copy()
            maps[1] *= -1
        return picture[..., pick(self._rng, (slice(None), slice(None, None, -1)))], maps

    def __call__(self, network: nn.Module) -> Losses:
        batch = [self._fresh() if index < _FRESH else self._again() for index in range(_BATCH)]
        wanted = tensor(np.stack([maps for _, maps in batch]))
        got = network(tensor(finder_input(np.stack([picture for picture, _ in batch]))))
        logit, heat = got[:, 0].contiguous(), wanted[:, 0]
        chance, centres = logit.sigmoid(), heat == 1
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
        imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * wanted[:, 5]
        dice = centres.sum().clamp(min=_BATCH)
        error = (got[:, 1:] - wanted[:, 1:5]).abs() * wanted[:, 6:]
        return {
            "heat": torch.where(centres, missed, imagined).sum() / dice,
            "offset": 0.3 * error[:, :2].sum() / dice,
            "size": 1.5 * error[:, 2:].sum() / dice,
        }
