"""What one frame shows, as the tracker needs it."""

import math
from dataclasses import dataclass

from vision.reader.seen import Reading, SeenDie

Point = tuple[float, float]
SIDE_FACE = 0.85  # widths from a die within which a faint find may be part of it


@dataclass(frozen=True)
class Sight:
    t: float
    reading: Reading
    hand: bool = False  # something large has come into view
    touched: frozenset[SeenDie] = frozenset()  # the dice that it is on or against
    old: frozenset[SeenDie] = frozenset()  # finds whose place looked just the same a while ago
    arrived: frozenset[SeenDie] = frozenset()  # faint finds where something has just come to lie
    rolling: tuple[Point, ...] = ()  # where small things move by themselves, readable or not


def widths_apart(one: SeenDie, other: SeenDie) -> float:
    return math.dist(one.centre, other.centre) / max(one.width, other.width)
