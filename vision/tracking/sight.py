"""What one frame shows, as the tracker needs it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from vision.reader.seen import SeenDie

Point = tuple[float, float]


@dataclass(frozen=True)
class Sight:
    t: float
    finds: tuple[SeenDie, ...] = ()
    # How far a point is from any hand, or other large thing that has reached in, in pixels. None when there is none.
    clearance: Callable[[Point], float] | None = None
    entry: Point | None = None  # where that thing crosses the picture's edge
    rolling: tuple[Point, ...] = ()  # where small things move by themselves, readable or not
    changed_at: Callable[[SeenDie], float] = lambda die: math.inf  # when a die's place last looked any different
    size: tuple[int, int] = (1, 1)

    def widths_clear(self, die: SeenDie, point: Point | None = None) -> float:
        return self.clearance(point or die.centre) / die.width if self.clearance else math.inf
