"""Judges red against the rest of the set, and against the set's own red where that has been shown.

Alone, a thin red under a dim lamp looks like the brown of another set's plain pips. Within one set the two lie well
apart, and most dice show plain ones.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.errors import VisionError
from vision.messages import say
from vision.reader.seen import Doubt, SeenDie
from vision.tracking.change import Change

# Redness is the reader's log odds of red, from -9 to 9. A set has one usual redness for plain pips and one for red.
_PLAIN, _RED = np.array([(plain, red) for plain in range(-9, 1) for red in range(plain + 4, 10)], float).T
_PRIOR = np.exp(-(_PLAIN + 9) / 2.5) * (0.02 * np.exp(np.minimum(_RED + 1, 0)) + 0.5 * np.exp(_RED - 9))
_PLAIN_SPREAD, _RED_SPREAD, _STRAY = 0.9, 1.4, 0.0002
_SURE_OF_COLOUR, _SURELY_PLAIN = 1.4, -5.0
_KEPT = 60  # dice


def _likelihood(rednesses: Sequence[float], usual: Array, spread: float) -> Array:
    """A row for each die, and a column for each set."""
    bell: Array = 1 / (4 * spread * np.cosh(np.subtract.outer(rednesses, usual) / (2 * spread)) ** 2)
    return bell + _STRAY


def _as_plain_and_red(rednesses: Sequence[float]) -> tuple[Array, Array]:
    return 5 / 6 * _likelihood(rednesses, _PLAIN, _PLAIN_SPREAD), 1 / 6 * _likelihood(rednesses, _RED, _RED_SPREAD)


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

    def judged(self, change: Change) -> Change:
        """Its new dice are learnt from as well."""
        dice, left = self.judge(change.dice), self.judge(change.left)
        self.learn(die for die in change.arrived if die.presence > 0)
        return replace(change, dice=dice, left=left)

    def judge(self, dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
        """Each die's redness becomes its log odds of red, over all the sets that these dice could be."""
        seen = [*self.seen, *(die.redness for die in dice if die.presence > 0 and not die.stayed)]
        prior = np.log(_PRIOR) if self.taught is None else -(_PLAIN + 9) / 2.5 - (_RED - self.taught) ** 2
        evidence = prior + np.log(np.add(*_as_plain_and_red(seen))).sum(0)
        sets = np.exp(evidence - evidence.max())
        plain, red = _as_plain_and_red([die.redness for die in dice])
        odds = np.log((red / (plain + red)) @ sets / ((plain / (plain + red)) @ sets)).tolist()
        pairs = zip(dice, odds, strict=True)
        return tuple(_as_judged(die, die.redness if Doubt.NO_RED_LIGHT in die.doubts else each) for die, each in pairs)


def _as_judged(die: SeenDie, redness: float) -> SeenDie:
    doubt = {Doubt.COLOUR} if abs(redness) < _SURE_OF_COLOUR else set()
    return replace(die, red=redness > 0, redness=redness, doubts=die.doubts - {Doubt.COLOUR} | doubt)
