"""Who threw, by the side of the table that the dice came from. Sides are learnt in play."""

import math
from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.game.sighting import Learnt
from scorekeeper.referee import costs


def _usual(sides: Sequence[float]) -> float:
    return math.atan2(sum(map(math.sin, sides)), sum(map(math.cos, sides)))


def _apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def _likeness(side: float, earlier: Sequence[float]) -> float:
    """How much likelier this bearing is from where these came than from anywhere."""
    spread = costs.SIDE_SPREAD * math.sqrt(1 + 1 / len(earlier))
    return math.sqrt(math.tau) / spread * math.exp(-0.5 * (_apart(side, _usual(earlier)) / spread) ** 2)


def thrown_by(seat: int, side: float | None, habits: Learnt) -> Iterator[tuple[float, Learnt]]:
    """Each way in which this seat can have thrown from this side: its cost, and what is then known."""
    if side is None:
        yield 0.0, habits
        return
    own = habits.sides.get(seat, ())
    learnt = structs.replace(habits, sides=habits.sides | {seat: (*own, round(side, 2))[-costs.SIDES_KEPT :]})
    if not own:
        taken = max((_likeness(side, others) for others in habits.sides.values()), default=0.0)
        yield -math.log(costs.SHARES_A_SIDE * taken + (taken < 1)), learnt
        return
    # Between two players on one side, which of them this is nearer to is chance.
    shared = (each for each in habits.sides.values() if _apart(_usual(each), _usual(own)) < costs.ONE_SIDE)
    cost = -math.log(_likeness(side, [bearing for each in shared for bearing in each]) + 1e-9)
    if cost < costs.ODD_SIDE:
        yield cost, learnt
    else:
        yield costs.ODD_SIDE, habits
    if cost > 0:
        yield costs.MOVED_SEATS, structs.replace(habits, sides={seat: (round(side, 2),)})


def least_cost(seat: int, side: float | None, habits: Learnt) -> float:
    return min(cost for cost, _ in thrown_by(seat, side, habits))
