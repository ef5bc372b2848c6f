"""Colours, noise and layering, which everything drawn is made of."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array

T = TypeVar("T")
Window = tuple[slice, slice]


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.random() * len(options))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(degrees: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(degrees / 360 % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.45 else rng.uniform(0.2, 1)
    return hsv(rng.uniform(0, 360), saturation, rng.uniform(0.08, 1) ** 0.8)


def brightness(colour: Array) -> float:
    return float(0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2])


def ink_for(rng: Generator, paper: Array) -> Array:
    """Any colour that shows against `paper`."""
    for _ in range(6):
        ink = any_colour(rng)
        if abs(brightness(ink) - brightness(paper)) > 0.3:
            return ink
    return np.full(3, 0.05 if brightness(paper) > 0.5 else 0.95, np.float32)


def noise(rng: Generator, shape: Sequence[int], across: float, down: float | None = None) -> Array:
    """Smooth noise of spread about 1, with so many bumps across and down."""
    coarse = rng.standard_normal((max(2, int(down or across)), max(2, int(across))), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def in_colour(grey: Array) -> Array:
    # Three real channels multiply several times faster than a broadcast one.
    return cv2.cvtColor(grey.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)


def filled(shape: Sequence[int], colour: Array) -> Array:
    return cv2.repeat(colour.astype(np.float32).reshape(1, 1, 3), shape[0], shape[1])


def mix(under: Array, over: Array, share: Array) -> Array:
    """`over`, a colour or a layer, laid on `under` where `share` is high."""
    layer = filled(under.shape, over) if over.ndim == 1 else over
    mixed: Array = under + (layer - under) * in_colour(share)
    return mixed


def overlap(canvas: Array, layer: Array, left: int, top: int) -> tuple[Window, Window] | None:
    """The shared part of a canvas and of a layer set at (left, top), as a window on each."""
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + layer.shape[1], canvas.shape[1]), min(top + layer.shape[0], canvas.shape[0])
    if x0 >= x1 or y0 >= y1:
        return None
    return (slice(y0, y1), slice(x0, x1)), (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))


def lay(canvas: Array, colour: Array, cover: Array, left: int, top: int) -> None:
    """Lays a layer on the canvas. `colour` is already multiplied by `cover`."""
    if windows := overlap(canvas, cover, left, top):
        there, here = windows
        canvas[there] = canvas[there] * in_colour(1 - cover[here]) + colour[here]


def cast_shadow(
    canvas: Array, cover: Array, left: int, top: int, reach: tuple[float, float], softness: float, depth: float
) -> None:
    """Darkens the canvas under `cover`, swept along `reach` pixels."""
    margin = int(max(map(abs, reach)) + 2 * softness) + 1
    height, width = cover.shape
    shadow = np.zeros((height + 2 * margin, width + 2 * margin), np.float32)
    for step in (0.25, 0.5, 0.75, 1.0):
        x, y = margin + round(reach[0] * step), margin + round(reach[1] * step)
        part = shadow[y : y + height, x : x + width]
        np.maximum(part, cover, out=part)
    if windows := overlap(canvas, shadow, left - margin, top - margin):
        there, here = windows
        canvas[there] *= in_colour(1 - depth * cv2.GaussianBlur(shadow, (0, 0), max(softness, 0.4))[here])
