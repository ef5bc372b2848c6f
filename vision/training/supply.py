"""An endless supply of scenes and crops, drawn in as many processes as there are cores to spare."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from vision.drawing.paint import log_uniform
from vision.training.face_crops import Crop, crops_of
from vision.training.finder_maps import targets
from vision.training.learner import Learner
from vision.training.networks import Finder
from vision.training.photos import Photo
from vision.training.plans import Plan
from vision.training.scenes import Scenes

SIDE = 160
_SCENES_A_FINDER = 3000  # after these the finder is loaded again, for the mistakes that it makes now


class Delivery(NamedTuple):
    pictures: Tensor
    maps: Tensor
    crops: Tensor
    marks: Tensor
    answers: Tensor


def _die_width(rng: Generator) -> float:
    return log_uniform(rng, 24, 54) if rng.random() < 0.6 else log_uniform(rng, 9, 80)


class Supply(IterableDataset[Delivery]):
    def __init__(self, plan: Plan, seed: list[int], photos: list[Photo], finder_checkpoint: Path) -> None:
        self._plan, self._seed, self._photos, self._finder_checkpoint = plan, seed, photos, finder_checkpoint

    def start(self, workers: int) -> Iterator[Delivery]:
        return iter(DataLoader(self, batch_size=None, num_workers=workers, pin_memory=self._plan.device == "cuda"))

    def __iter__(self) -> Iterator[Delivery]:
        cv2.setNumThreads(1)
        worker, size = get_worker_info(), self._plan.scenes_a_delivery
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        stock = Scenes(rng, self._photos, SIDE, uses=3)
        for number in count():
            if number % (_SCENES_A_FINDER // size) == 0:
                finder = Learner(Finder(), self._finder_checkpoint).average
            pictures, maps, crops = [], [], list[Crop]()
            for scene in (stock.draw(_die_width(rng)) for _ in range(size)):
                pictures.append(scene.picture)
                maps.append(targets(scene).astype(np.float16))
                crops += crops_of(rng, scene, finder)
            yield Delivery(*(torch.from_numpy(np.stack(part)) for part in (pictures, maps, *zip(*crops, strict=True))))
