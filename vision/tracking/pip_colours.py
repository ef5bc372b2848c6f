"""Judges red against the rest of the set, and against the set's own red where that has been shown.

Alone, a thin red under a dim lamp looks like the brown of another set's plain pips. Within one set the two lie well
apart, and most dice show plain ones.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median

from vision.errors import VisionError
from vision.messages import say
from vision.reader.seen import Doubt, SeenDie
from vision.tracking import numbers

# Redness is the log odds of red.
_SURE_OF_COLOUR, _SURELY_PLAIN, _USUAL_RED = 1.4, -5.0, 6.0
_APART = 4.0  # the least between a set's two colours
_KEPT, _ENOUGH_FOR_PLAIN = 30, 4  # dice


class PipColours:
    def __init__(self) -> None:
        self.seen: deque[float] = deque(maxlen=_KEPT)
        self.taught: float | None = None  # the redness of this set's reds

    def learn(self, dice: Iterable[SeenDie]) -> None:
        self.seen.extend(die.redness for die in dice)

    def teach(self, dice: Sequence[SeenDie]) -> float:
        """`dice` are the set's six reds, face up."""
        if sorted(die.value for die in dice) != [1, 2, 3, 4, 5, 6]:
            raise VisionError(say("Lay all six dice in view with their red faces up, one of each from 1 to 6."))
        if any(die.redness < _SURELY_PLAIN for die in dice):
            raise VisionError(say("Some look just like plain pips, so this set's red has not been learnt."))
        self.taught = median(die.redness for die in dice)
        return self.taught

    def judge(self, dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
        seen = [*self.seen, *(die.redness for die in dice if die.presence > 0)]
        plains = [redness for redness in seen if redness < (self.taught or numbers.SURE + _APART) - _APART]
        if len(plains) < _ENOUGH_FOR_PLAIN and self.taught is None:
            return tuple(_as_judged(die, die.redness) for die in dice)
        plain = median(plains or [min(self.taught or 0, 0) - 2 * _APART])
        return tuple(_as_judged(die, self._redness(die, plain, max(seen, default=0))) for die in dice)

    def _redness(self, die: SeenDie, plain: float, reddest: float) -> float:
        """From half way between the set's two colours."""
        if Doubt.NO_RED_LIGHT in die.doubts:
            return die.redness
        if self.taught is not None:
            return die.redness - (plain + self.taught) / 2
        redness = die.redness - max((plain + max(reddest, _USUAL_RED)) / 2, 0)
        # Standing out does not make pips red: among mixed dice, one's plain pips may be browner than the others'.
        stands_out = die.redness > max(plain + _APART, (plain + reddest) / 2 - _SURE_OF_COLOUR, _SURELY_PLAIN)
        return max(redness, -_SURE_OF_COLOUR / 2) if stands_out else redness


def _as_judged(die: SeenDie, redness: float) -> SeenDie:
    doubt = {Doubt.COLOUR} if abs(redness) < _SURE_OF_COLOUR else set()
    return replace(die, red=redness > 0, redness=redness, doubts=die.doubts - {Doubt.COLOUR} | doubt)
