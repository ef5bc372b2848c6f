"""How a die came to be where it is, from the moments before it was first seen there."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point, Sight


class Moment(NamedTuple):
    sight: Sight
    glimpsed: list[SeenDie]  # dice that were found in the frame before, and had turned over by this one
    rolling: list[Point]  # where other small things moved, clear of any hand

    @property
    def passing(self) -> list[Point]:
        return [*(die.centre for die in self.glimpsed), *self.rolling]


def signs(die: SeenDie, history: Sequence[Moment]) -> tuple[float, ...] | None:
    """Each from 0 to 1. None if nothing came near its place, so that it must have been there already."""
    now = history[-1].sight
    run_up = [moment for moment in history if now.t - moment.sight.t <= numbers.RUN_UP]
    trail = [far for moment in run_up for point in moment.passing if (far := die.widths_from(point)) < numbers.REACH]
    stirred = any(die.widths_from(point) > numbers.SAME_PLACE for moment in run_up for point in moment.passing)
    ever_near = min(moment.sight.widths_clear(die) for moment in history) < numbers.REACH
    if now.changed_at(die) < history[0].sight.t or not (ever_near or stirred):
        return None
    others = [die.widths_from(other.centre) for other in now.finds if other is not die and other.presence > 0]
    turning = [other for moment in run_up for other in moment.glimpsed if other.presence > 0]
    frames = max(len(run_up), 3)
    return (
        float(min(moment.sight.widths_clear(die) for moment in run_up) > 0),  # no hand has been over its place
        min(max(min(others, default=numbers.REACH) - 1, 0), 1),  # it touches no other die
        min(2 * len(turning) / frames, 1),  # dice were seen turning over
        min(2 * sum(len(moment.rolling) for moment in run_up) / frames, 1),  # small things moved by themselves
        min(2 * len(trail) / frames, 1),  # and some of that was near it
    )


def hidden_for(die: SeenDie, history: Sequence[Moment]) -> float:
    """The time since its place was last in clear view."""
    now = history[-1].sight.t
    clear = (
        moment.sight.t
        for moment in reversed(history)
        if now - moment.sight.t > numbers.BLINK and moment.sight.widths_clear(die) > 0.7
    )
    return now - next(clear, history[0].sight.t)


def tumbled(signs: Sequence[float]) -> float:
    constant, *weights = numbers.TUMBLED
    evidence = constant + sum(weight * sign for weight, sign in zip(weights, signs, strict=True))
    return min(evidence, numbers.MOST_TUMBLED)


def side(dice: Sequence[SeenDie], first_at: float, history: Sequence[Moment]) -> float | None:
    """The bearing from the picture's middle of the arm that brought these dice or, with no arm, of their way in."""
    before = [moment for moment in history if moment.sight.t <= first_at]
    width, height = history[-1].sight.size

    def bearing(points: Sequence[Point]) -> float:
        return math.atan2(median(y for _, y in points) / height - 0.5, median(x for x, _ in points) / width - 0.5)

    def nearness(moment: Moment) -> float:
        return min(moment.sight.widths_clear(die) for die in dice)

    if arms := [moment for moment in before if moment.sight.entry and first_at - moment.sight.t < numbers.ARM_BEFORE]:
        nearest = sorted(arms, key=nearness)[: (len(arms) + 1) // 2]
        return bearing([moment.sight.entry for moment in nearest if moment.sight.entry])
    way_in = [point for moment in before if first_at - moment.sight.t < numbers.ARM_BEFORE for point in moment.passing]
    if not way_in:
        return None
    start, end = np.mean(way_in[: len(dice)], axis=0), np.mean([die.centre for die in dice], axis=0)
    if math.dist(start, end) < numbers.REACH * dice[0].width:
        return None
    return math.atan2((start[1] - end[1]) / height, (start[0] - end[0]) / width)
