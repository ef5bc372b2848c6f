"""Who threw, by the side of the table that the dice came from. Sides are learnt in play."""

import math
from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.game.sighting import Learnt
from scorekeeper.referee import costs
from scorekeeper.referee.features import FREE, Cost, cost_of


def _usual(sides: Sequence[float]) -> float:
    return math.atan2(sum(map(math.sin, sides)), sum(map(math.cos, sides)))


def _apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def _likeness(side: float, earlier: Sequence[float]) -> float:
    """The log odds of this bearing's being from where these came, against its being from anywhere."""
    spread = costs.SIDE_SPREAD * math.sqrt(1 + 1 / len(earlier))
    return math.log(math.sqrt(math.tau) / spread) - 0.5 * (_apart(side, _usual(earlier)) / spread) ** 2


def is_from(seat: int, side: float | None, habits: Learnt) -> bool:
    return side is not None and seat in habits.sides and _likeness(side, habits.sides[seat]) > 0


def fit_of(seat: int, side: float | None, habits: Learnt) -> float:
    """How many times likelier this bearing is for a throw by this seat than for one from anywhere."""
    if side is None or seat not in habits.sides:
        return 1.0
    return (1 - costs.STRAY_SIDES) * math.exp(_likeness(side, habits.sides[seat])) + costs.STRAY_SIDES


def thrower(side: float | None, habits: Learnt, expected: int) -> int:
    """The expected seat, unless the dice came from another's side and not from its own."""
    seats = [seat for seat in habits.sides if is_from(seat, side, habits)]
    return seats[0] if seats and expected in habits.sides and expected not in seats else expected


def thrown_by(seat: int, side: float | None, habits: Learnt) -> Iterator[tuple[Cost, Learnt]]:
    """Each way in which this seat can have thrown from this side: its cost, and what is then known."""
    if side is None:
        yield FREE, habits
        return
    own = habits.sides.get(seat, ())
    learnt = structs.replace(habits, sides=habits.sides | {seat: (*own, round(side, 2))[-costs.SIDES_KEPT :]})
    if not own:
        yield cost_of(side_already_taken=any(is_from(other, side, habits) for other in habits.sides)), learnt
        return
    # Between two players on one side, which of them this is nearer to is chance.
    shared = (each for each in habits.sides.values() if _apart(_usual(each), _usual(own)) < 1.5 * costs.SIDE_SPREAD)
    likeness = _likeness(side, [bearing for each in shared for bearing in each])
    fitting, odd = cost_of(own_side=max(likeness, 0), off_own_side=max(-likeness, 0)), cost_of(odd_side=1)
    yield (fitting, learnt) if fitting < odd else (odd, habits)
    if likeness < 0:
        yield cost_of(seats_moved=1), structs.replace(habits, sides={seat: (round(side, 2),)})
