"""What one frame shows, as the tracker needs it."""

import math
from dataclasses import dataclass

import cv2

from vision.arrays import Array
from vision.reader.seen import SeenDie

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Hand:
    """A part of the table that cannot be seen: a hand with its shadow, a cup, or any other large thing that moves."""

    outline: Array  # a polygon, as float32 points
    entry: Point | None = None  # where it crosses the picture's edge

    def widths_from(self, die: SeenDie) -> float:
        return max(-cv2.pointPolygonTest(self.outline, die.centre, measureDist=True), 0) / die.width


@dataclass(frozen=True)
class Sight:
    t: float
    finds: tuple[SeenDie, ...] = ()  # the `age` of each is the time since its place last moved
    hands: tuple[Hand, ...] = ()
    rolling: tuple[Point, ...] = ()  # where small things move by themselves
    size: tuple[int, int] = (1, 1)

    def widths_clear(self, die: SeenDie) -> float:
        return min((hand.widths_from(die) for hand in self.hands), default=math.inf)
