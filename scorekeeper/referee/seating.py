"""Who sits where, for when there is no story to say whose turn it is."""

import math
from collections.abc import Mapping, Sequence

Sides = Mapping[int, Sequence[float]]  # the bearings of each seat's throws

_ONE_SIDE = 0.6  # radians


def seats_at(side: float, sides: Sides) -> list[int]:
    """Those whose throws have come from about there."""

    def is_near(bearings: Sequence[float]) -> bool:
        usual = math.atan2(sum(map(math.sin, bearings)), sum(map(math.cos, bearings)))
        return abs(math.remainder(side - usual, math.tau)) < _ONE_SIDE

    return [seat for seat, bearings in sides.items() if is_near(bearings)]


def thrower(side: float | None, sides: Sides, expected: int) -> int:
    """The expected seat, unless the dice came from another's side and not from its own."""
    seats = [] if side is None or expected not in sides else seats_at(side, sides)
    return seats[0] if seats and expected not in seats else expected
