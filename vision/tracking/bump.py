"""A bumped camera moves every die in the picture by the same step, though nobody has touched them."""

import math
from collections.abc import Sequence

from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point
from vision.tracking.track import is_same_place


def step_of_a_bump(lying: Sequence[SeenDie], finds: Sequence[SeenDie]) -> Point | None:
    """The short step that takes most of the dice onto finds of the same faces, and more than stay where they were.

    One die alone shows no bump, since it may have been slid.
    """

    def found_after(step: Point) -> int:
        places = ((die, (die.centre[0] + step[0], die.centre[1] + step[1])) for die in lying)
        return sum(any(find.value == die.value and is_same_place(find, at) for find in finds) for die, at in places)

    if 2 * (stayed := found_after((0, 0))) > len(lying):
        return None
    steps = [
        (find.centre[0] - die.centre[0], find.centre[1] - die.centre[1])
        for die in lying
        for find in finds
        if find.value == die.value and math.dist(find.centre, die.centre) < numbers.NEAR / 2 * die.width
    ]
    best = max(steps, key=found_after, default=None)
    return best if best and found_after(best) > max(stayed, len(lying) / 2, 1) else None
