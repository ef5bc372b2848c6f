"""How a die came to be where it is, from the moments before it came to rest."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point, Sight

WEIGHTS_FILE = Path(__file__).parents[1] / "weights" / "tumbled.json"
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
_MOST_TUMBLED = 4.0


class Signs(NamedTuple):
    """That a die fell freely, and was not put down or uncovered. Each is from 0 to 1."""

    always: float
    no_hand_over_it: float
    far_from_hands: float
    share_of_time_covered: float
    touches_no_die: float
    things_rolled: float
    things_rolled_near: float
    rolled_into_place: float
    dice_turned_over: float


def signs(die: SeenDie, since: float, history: Sequence[Sight], turned_at: Sequence[float]) -> Signs:
    """`turned_at` are the times at which dice were found that had moved on by the next frame."""
    run_up = [sight for sight in history if since - numbers.RUN_UP <= sight.t <= since] or [history[-1]]
    clear = [sight.widths_clear(die) for sight in run_up]
    rolled = [min(map(die.widths_from, sight.rolling), default=math.inf) for sight in run_up]
    others = [die.widths_from(other.centre) for other in history[-1].finds if other is not die and other.presence > 0]
    return Signs(
        always=1.0,
        no_hand_over_it=float(min(clear) > 0),
        far_from_hands=min(clear[-1] / numbers.NEAR, 1),
        share_of_time_covered=fmean(each == 0 for each in clear),
        touches_no_die=min(max(min(others, default=numbers.NEAR) - 1, 0), 1),
        things_rolled=fmean(each < math.inf for each in rolled),
        things_rolled_near=fmean(each < numbers.NEAR for each in rolled),
        rolled_into_place=fmean(each < 1 for each in rolled[-2:]),
        dice_turned_over=min(sum(t > since - numbers.RUN_UP for t in turned_at) / 2, 1),
    )


def tumbled(signs: Sequence[float]) -> float:
    """As log odds."""
    evidence = sum(WEIGHTS[name] * sign for name, sign in zip(Signs._fields, signs, strict=True))
    return min(max(evidence, -_MOST_TUMBLED), _MOST_TUMBLED)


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
    """The bearing from the picture's middle of the arm that brought these dice or, with no arm, of their way in."""
    before = [sight for sight in history if came_at - numbers.ARM_BEFORE < sight.t <= came_at]
    width, height = history[-1].size
    arms = sorted(
        (min(map(hand.widths_from, dice)), hand.entry) for sight in before for hand in sight.hands if hand.entry
    )
    if arms:
        entries = [entry for apart, entry in arms[: (len(arms) + 1) // 2] if apart < arms[0][0] + numbers.NEAR]
        return math.atan2(median(y for _, y in entries) / height - 0.5, median(x for x, _ in entries) / width - 0.5)
    way_in: list[Point] = [point for sight in before for point in sight.rolling]
    if not way_in:
        return None
    start, end = np.mean(way_in[: len(dice)], axis=0), np.mean([die.centre for die in dice], axis=0)
    if math.dist(start, end) < numbers.NEAR * dice[0].width:
        return None
    return math.atan2((start[1] - end[1]) / height, (start[0] - end[0]) / width)
