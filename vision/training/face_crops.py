"""Labelled crops for the face network, whose hardest "no die" ones are the finder's own false finds."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from vision.arrays import Array, Picture
from vision.drawing.paint import log_uniform, pick
from vision.reader.crops import cut, finder_input
from vision.reader.finds import finds_in
from vision.training.scenes import Scene, Truth

ROOMY = 64  # wider than the network's view, which is cut from it afresh each time
UNKNOWN = -1
FADED = 2
_NO_MARKS = np.zeros((ROOMY // 2, ROOMY // 2, 2), np.uint8)


class Crop(NamedTuple):
    picture: Picture
    marks: Picture
    answers: tuple[int, int, int, int, int]  # die, value from 0, red, unclear, real


def crops_of(rng: Generator, scene: Scene, finder: nn.Module) -> Iterator[Crop]:
    for index in rng.permutation(len(scene.dice))[:5]:
        yield from _of_die(rng, scene, scene.dice[index])
    if rng.random() < (0.3 if scene.real else 0.5):
        yield from _of_false_finds(rng, scene, finder)
    if rng.random() < 0.3:
        yield from _of_near_miss(rng, scene)


def _known(answer: bool | None) -> int:
    return UNKNOWN if answer is None else int(answer)


def _is_no_die(scene: Scene, x: float, y: float, width: float) -> bool:
    """Whether a crop is clearly off every die, or far too small or large for the one it is on."""
    return all(
        die.covered > 0.9 or math.dist((x, y), die.centre) > 0.48 * die.width or not 0.48 < width / die.width < 2.2
        for die in scene.dice
    )


def _marks(scene: Scene, x: float, y: float, width: float) -> Array:
    marks = cv2.resize(cut(scene.marks, x, y, width, ROOMY), _NO_MARKS.shape[:2], interpolation=cv2.INTER_AREA)
    return cv2.convertScaleAbs(marks, alpha=255)


def _of_die(rng: Generator, scene: Scene, die: Truth) -> Iterator[Crop]:
    x0, y0, x1, y1 = die.box
    whole = min(x0, y0, len(scene.picture) - x1, len(scene.picture) - y1) > -0.1 * die.width
    least_width = 19 if die.real else rng.uniform(12, 26)  # small dice crowd a scene, and would crowd the lessons
    if not (die.value and whole and least_width < die.width < 110 and die.recognisable):
        return
    place = *die.centre, die.width * (0.95 if die.real else 1)  # people draw boxes loosely
    legible = die.covered < 0.06 and not die.cocked
    value, red = (die.value - 1, FADED if die.faded else _known(die.red)) if legible else (UNKNOWN, UNKNOWN)
    marks = _NO_MARKS if die.real else _marks(scene, *place)
    yield Crop(cut(scene.picture, *place, ROOMY), marks, (1, value, red, _known(die.unclear), die.real))


def _no_die(scene: Scene, x: float, y: float, width: float) -> Iterator[Crop]:
    if _is_no_die(scene, x, y, width):
        yield Crop(cut(scene.picture, x, y, width, ROOMY), _NO_MARKS, (0, UNKNOWN, UNKNOWN, UNKNOWN, scene.real))


def _of_false_finds(rng: Generator, scene: Scene, finder: nn.Module) -> Iterator[Crop]:
    scale = pick(rng, (0.4, 0.6, 0.8, 0.8, 1.0))
    small = cv2.resize(scene.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    with torch.no_grad():
        maps = finder(torch.from_numpy(finder_input(small[None])))[0].numpy()
    finds = [find for find in finds_in(maps, 0.025, 16, scale) if _is_no_die(scene, find.x, find.y, find.width)]
    # In a photo, a strong find with no label is more often an unlabelled die than a mistake.
    for find in [find for find in finds if not (scene.real and find.score > 0.5)][:3]:
        yield from _no_die(scene, find.x, find.y, find.width)


def _of_near_miss(rng: Generator, scene: Scene) -> Iterator[Crop]:
    """A part of a die, the gap between two, or any spot at all."""
    if scene.dice and rng.random() < 0.7:
        die = pick(rng, scene.dice)
        part = rng.random() < 0.5
        x, y = rng.normal(die.centre, die.width * (0.22 if part else 0.5))
        width = die.width * (rng.uniform(0.2, 0.47) if part else log_uniform(rng, 0.6, 2.8))
    else:
        (x, y), width = rng.uniform(20, len(scene.picture) - 20, 2), log_uniform(rng, 7, 70)
    yield from _no_die(scene, x, y, width)
