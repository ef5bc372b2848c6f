"""Batches and losses for the face network, whose hardest "no die" crops are the finder's own false finds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Array, Picture
from vision.crops import CROP, cut, face_input, finder_input
from vision.drawing.paint import log_uniform, pick
from vision.finds import finds_in
from vision.training.loop import Losses, Training, tensor
from vision.training.networks import Finder
from vision.training.photos import Photo
from vision.training.scenes import Scene, Scenes, Truth

_SIDE = 160
_BATCH = 96
_FRESH = 44  # the rest of a batch is drawn from recent crops, the harder ones more often
_RECENT = 30_000
_MARKS = CROP // 4
_UNKNOWN = -1
_FADED = 2
_WRONG_LABELS = 0.02  # the share of real dice whose label is taken to be wrong
_Answers = tuple[int, int, int, int, int]  # die, value from 0, red, unclear, real


@dataclass
class _Crop:
    picture: Picture
    marks: Array | None
    answers: _Answers


def _known(answer: bool | None) -> int:
    return _UNKNOWN if answer is None else int(answer)


def _is_no_die(scene: Scene, x: float, y: float, width: float) -> bool:
    """Whether a crop is clearly off every die, or far too small or large for the one it is on."""
    return all(
        die.covered > 0.9 or math.dist((x, y), die.centre) > 0.48 * die.width or not 0.48 < width / die.width < 2.2
        for die in scene.dice
    )


class FaceLessons:
    def __init__(self, rng: Generator, photos: list[Photo], finder_checkpoint: Path) -> None:
        self._rng = rng
        self._scenes = Scenes(rng, photos, _SIDE, uses=4)
        self._finder_checkpoint = finder_checkpoint
        self._crops = self._endless_crops()
        self._recent: list[_Crop] = []
        self._hardness = np.zeros(_RECENT)
        self._made = 0

    def _endless_crops(self) -> Iterator[_Crop]:
        rng = self._rng
        while True:
            finder = Training(Finder(), self._finder_checkpoint).average  # it may be training alongside
            for _ in range(4000):
                scene = self._scenes.draw(log_uniform(rng, 15, 32) if rng.random() < 0.3 else rng.uniform(32, 58))
                for index in rng.permutation(len(scene.dice))[:5]:
                    yield from self._of_die(scene, scene.dice[index])
                if rng.random() < (0.3 if scene.real else 0.6):
                    yield from self._of_false_finds(scene, finder)
                if rng.random() < 0.25:
                    yield from self._of_near_miss(scene)

    def _of_die(self, scene: Scene, die: Truth) -> Iterator[_Crop]:
        rng = self._rng
        x0, y0, x1, y1 = die.box
        whole = min(x0, y0, _SIDE - x1, _SIDE - y1) > -0.1 * die.width
        if not (die.value and whole and (19 if die.real else 13) < die.width < 110 and die.recognisable):
            return
        x, y = rng.normal(die.centre, 0.045 * die.width)
        width = die.width * math.exp(rng.normal(-0.05 if die.real else 0, 0.1))
        marks = None if scene.real else cv2.resize(cut(scene.marks, x, y, width), (_MARKS,) * 2, None, 0, 0, 3)
        legible = die.covered < 0.06 and not die.cocked
        value, red = (die.value - 1, _FADED if die.faded else _known(die.red)) if legible else (_UNKNOWN, _UNKNOWN)
        yield _Crop(cut(scene.picture, x, y, width), marks, (1, value, red, _known(die.unclear), die.real))

    def _no_die(self, scene: Scene, x: float, y: float, width: float) -> Iterator[_Crop]:
        if _is_no_die(scene, x, y, width):
            yield _Crop(cut(scene.picture, x, y, width), None, (0, _UNKNOWN, _UNKNOWN, _UNKNOWN, scene.real))

    def _of_false_finds(self, scene: Scene, finder: nn.Module) -> Iterator[_Crop]:
        scale = pick(self._rng, (0.4, 0.6, 0.8, 0.8, 1.0))
        small = cv2.resize(scene.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        with torch.no_grad():
            maps = finder(tensor(finder_input(small[None])))[0].numpy()
        finds = [find for find in finds_in(maps, 0.05, 16, scale) if _is_no_die(scene, find.x, find.y, find.width)]
        # In a photo, a strong find with no label is more often an unlabelled die than a mistake.
        for find in [find for find in finds if not (scene.real and find.score > 0.5)][:3]:
            yield from self._no_die(scene, find.x, find.y, find.width * math.exp(self._rng.normal(0, 0.08)))

    def _of_near_miss(self, scene: Scene) -> Iterator[_Crop]:
        """A part of a die, the gap between two, or any spot at all."""
        rng = self._rng
        if scene.dice and rng.random() < 0.7:
            die = pick(rng, scene.dice)
            part = rng.random() < 0.5
            x, y = rng.normal(die.centre, die.width * (0.22 if part else 0.5))
            width = die.width * (rng.uniform(0.2, 0.47) if part else log_uniform(rng, 0.6, 2.8))
        else:
            (x, y), width = rng.uniform(20, _SIDE - 20, 2), log_uniform(rng, 7, 70)
        yield from self._no_die(scene, x, y, width)

    def _choose(self) -> list[int]:
        fresh = []
        for _ in range(_FRESH):
            fresh.append(self._made % _RECENT)
            self._recent[fresh[-1] : fresh[-1] + 1] = [next(self._crops)]
            self._made += 1
        odds = np.cumsum(self._hardness[: len(self._recent)] + 0.1)
        again: list[int] = np.searchsorted(odds, self._rng.random(_BATCH - _FRESH) * odds[-1]).tolist()
        return fresh + again

    def _varied(self, crop: _Crop) -> tuple[Picture, Array]:
        rng = self._rng
        turn: Array = cv2.getRotationMatrix2D((CROP / 2 - 0.5,) * 2, rng.normal(0, 4), rng.uniform(0.98, 1.05))
        picture, marks, kind = crop.picture, crop.marks, rng.random()
        if kind < 0.15:  # a picture squeezed out of its proportions
            stretch = np.exp(np.array([[1], [-1]]) * rng.uniform(-0.22, 0.22))
            turn, marks = turn * stretch + (1 - stretch) * (0, 0, CROP / 2), None
        if kind < 0.55:
            picture = cv2.warpAffine(picture, turn, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)
        if marks is None:
            marks = np.full((_MARKS, _MARKS, 2), _UNKNOWN, np.float32)
        return (picture[:, ::-1], marks[:, ::-1]) if rng.random() < 0.5 else (picture, marks)

    def __call__(self, network: nn.Module) -> Losses:
        chosen = self._choose()
        pictures, marks = zip(*(self._varied(self._recent[index]) for index in chosen), strict=True)
        die, value, red, unclear, real = torch.tensor([self._recent[index].answers for index in chosen]).T
        logits, got_marks = network(tensor(face_input(np.stack(pictures))))
        doubt = real * _WRONG_LABELS + 1e-6
        right = logits[:, 1:7].softmax(1).gather(1, value.clamp(min=0)[:, None])[:, 0]
        each = {
            # A die that it cannot read counts for little, or it would learn that any blob may be a die.
            "die": _yes_or_no(logits[:, 0], die) * torch.where(value >= 0, 0.1 + 0.9 * right.detach(), 1),
            "value": -(right * (1 - doubt) + doubt / 6).log() * (value >= 0),
            "red": torch.where(red == _FADED, _not_surely_no(logits[:, 7]), _yes_or_no(logits[:, 7], red)),
            "unclear": 0.4 * _yes_or_no(logits[:, 8], unclear),
        }
        # Capped, so that a crop that nobody could read is not shown for ever.
        self._hardness[chosen] = torch.stack(list(each.values())).sum(0).clamp(max=0.4).detach().numpy()
        wanted_marks = tensor(np.stack(marks).transpose(0, 3, 1, 2))
        outlines = _yes_or_no(got_marks, wanted_marks).mean((0, 2, 3)) @ torch.tensor([1.0, 4.0])
        return {name: loss.mean() for name, loss in each.items()} | {"marks": outlines}


def _not_surely_no(logits: Tensor) -> Tensor:
    """Calling a faded red red would teach that black may be red, and calling it black would be silently wrong."""
    return (-logits / 2).clamp(0, 20).cosh().log()


def _yes_or_no(logits: Tensor, answers: Tensor) -> Tensor:
    loss = functional.binary_cross_entropy_with_logits(logits, answers.float().clamp(0, 1), reduction="none")
    return loss * (answers > _UNKNOWN / 2)
