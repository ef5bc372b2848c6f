"""Judges red against the set's own plain pips.

Alone, a thin red under a dim lamp looks like the brown of another set's plain pips. Within one set the two lie well
apart, and most dice show plain ones.
"""

from collections import deque
from dataclasses import replace
from functools import partial

from vision.reader.seen import Doubt, Reading, SeenDie, Throw

_REMEMBERED = 30
_ENOUGH_FOR_PLAIN = 4
_ENOUGH_FOR_RED = 18  # dice, among which a Spicy set has almost surely shown a red
# All in the log odds of red.
_SURELY_PLAIN, _SURELY_RED = -5.0, 2.2
_AS_THE_REST, _AS_THE_REDDEST = 2.0, 3.0
_REDDER = 4.0


class PipColours:
    def __init__(self) -> None:
        self._thrown: deque[float] = deque(maxlen=_REMEMBERED)

    def learn(self, throw: Throw) -> None:
        self._thrown.extend(_redness(tuple(die for die in throw.dice if Doubt.PLACED not in die.doubts)))

    def judge(self, reading: Reading) -> Reading:
        seen = sorted([*self._thrown, *_redness(reading.dice)])
        if len(seen) < _ENOUGH_FOR_PLAIN:
            return reading
        plain = seen[round(0.4 * (len(seen) - 1))]  # under the median, since up to a third may be red
        judged = partial(_judged, plain=plain, reddest=seen[-1], knows_red=len(seen) >= _ENOUGH_FOR_RED)
        return Reading(tuple(map(judged, reading.dice)), tuple(map(judged, reading.maybe_dice)))


def _redness(dice: tuple[SeenDie, ...]) -> list[float]:
    return [die.redness for die in dice if die.redness is not None]


def _judged(die: SeenDie, plain: float, reddest: float, knows_red: bool) -> SeenDie:
    """Standing out does not make pips red: among mixed dice, one's plain pips may be browner than the others'."""
    if die.redness is None or not _SURELY_PLAIN < die.redness < _SURELY_RED:
        return die
    over_plain, under_reddest = die.redness - plain, reddest - die.redness
    if over_plain < _AS_THE_REST:
        return replace(die, red=False, doubts=die.doubts - {Doubt.COLOUR})
    if over_plain > _REDDER and not die.red and over_plain > under_reddest - _AS_THE_REST:
        return replace(die, doubts=die.doubts | {Doubt.COLOUR})
    if over_plain > _REDDER and die.red and knows_red and under_reddest < _AS_THE_REDDEST:
        return replace(die, doubts=die.doubts - {Doubt.COLOUR})
    return die
