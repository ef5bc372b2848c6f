"""What the moments before dice came to rest show of hands: how long they hid the place, and whose they were."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point, Sight

_ONE_SIDE = 0.55  # radians
_AT_THE_EDGE = 0.47  # of the picture, from its middle


def hidden_for(die: SeenDie, since: float, history: Sequence[Sight]) -> float:
    """For how long before `since` a hand was over its place, with no break long enough for the die to be found."""
    covered_at = since
    for sight in reversed(history):
        if sight.t < covered_at - numbers.BLINK:
            break
        if sight.t < since and sight.widths_clear(die) < numbers.UNDER_A_HAND:
            covered_at = sight.t
    return since - covered_at


def side(dice: Sequence[SeenDie], came_at: float, history: Sequence[Sight]) -> float | None:
    """The bearing from the picture's middle at which these dice came in: the one with the most votes about it."""
    votes = list(_votes_of_arms(dice, came_at, history))
    if way_in := _way_in(dice, [sight for sight in history if came_at - numbers.ARM_BEFORE < sight.t <= came_at]):
        votes.append((_from_the_middle(way_in, history[-1]), 1.0))
    if not votes:
        return None
    ways, weights = np.array([way / abs(way) for way, _ in votes]), np.array([weight for _, weight in votes])
    support = np.exp(-((np.abs(ways[:, None] - ways) / _ONE_SIDE) ** 2)) * weights
    return float(np.angle(support[support.sum(1).argmax()] @ ways))


def _from_the_middle(point: Point, sight: Sight) -> complex:
    return complex(point[0] / sight.size[0] - 0.5, point[1] / sight.size[1] - 0.5)


def _votes_of_arms(
    dice: Sequence[SeenDie], came_at: float, history: Sequence[Sight]
) -> Iterator[tuple[complex, float]]:
    """An arm counts for more the larger it is, and the nearer to the dice in place and time.

    What keeps quite still is no arm, and one whose `entry` is not at the picture's edge has crossed it twice.
    """
    for before, sight in pairwise(history):
        for hand in sight.hands:
            if hand.entry and all(hand.entry != other.entry for other in before.hands):
                way = _from_the_middle(hand.entry, sight)
                far = min(map(hand.widths_from, dice)) / numbers.NEAR + abs(came_at - sight.t) / numbers.HISTORY * 2
                if max(abs(way.real), abs(way.imag)) > _AT_THE_EDGE:
                    yield way, math.sqrt(cv2.contourArea(hand.outline)) / dice[0].width * math.exp(-far)


def _way_in(dice: Sequence[SeenDie], sights: Sequence[Sight]) -> Point | None:
    """Where the line along which they rolled meets the picture's edge. More moving things than dice are a shake."""
    shaken_at = max((sight.t for sight in sights if len(sight.rolling) > len(dice) + 1), default=-math.inf)
    if not (first := next((sight for sight in sights if sight.rolling and sight.t > shaken_at), None)):
        return None
    end = np.mean([die.centre for die in dice], axis=0)
    back = np.mean(first.rolling, axis=0) - end
    if math.hypot(*back) < numbers.NEAR / 2 * dice[0].width:
        return None
    room = np.where(back > 0, first.size - end, end) / (np.abs(back) + 1e-9)
    x, y = (end + back * room.min()).tolist()
    return x, y
