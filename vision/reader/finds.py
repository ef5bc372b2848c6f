"""Turns the finder's maps into places where a die may be."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.boxes import Box

STRIDE = 4
USUAL_WIDTH = 32  # the finder gives sizes as the logarithm of their ratio to this


@dataclass(frozen=True)
class Find:
    x: float
    y: float
    across: float
    down: float
    score: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def width(self) -> float:
        return (self.across + self.down) / 2

    @property
    def box(self) -> Box:
        return self.x - self.across / 2, self.y - self.down / 2, self.x + self.across / 2, self.y + self.down / 2


def finds_in(maps: Array, least_score: float, most: int, scale: float = 1.0) -> list[Find]:
    """`maps` holds heat, offset (2) and size (2) for a picture that was resized by `scale`. Best first."""
    heat = np.ascontiguousarray(maps[0])
    threshold = np.log(least_score / (1 - least_score))
    rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > threshold))
    finds = []
    for index in np.argsort(-heat[rows, columns])[:most]:
        row, column = rows[index], columns[index]
        logit, dx, dy, across, down = maps[:, row, column].tolist()
        x, y = (column + 0.5 + dx) * STRIDE / scale, (row + 0.5 + dy) * STRIDE / scale
        sizes = (USUAL_WIDTH * np.exp(np.clip([across, down], -2, 2)) / scale).tolist()
        finds.append(Find(float(x), float(y), sizes[0], sizes[1], float(1 / (1 + np.exp(-logit)))))
    return finds
