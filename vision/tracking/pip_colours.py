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


class PipColours:
    def __init__(self) -> None:
        self.seen: deque[float] = deque(maxlen=numbers.COLOURS_KEPT)
        self.taught: float | None = None  # the redness of this set's reds

    def learn(self, dice: Iterable[SeenDie]) -> None:
        self.seen.extend(die.redness for die in dice)

    def teach(self, dice: Sequence[SeenDie]) -> float:
        """`dice` are the set's six reds, face up."""
        if sorted(die.value for die in dice) != [1, 2, 3, 4, 5, 6]:
            raise VisionError(say("Lay all six dice in view with their red faces up, one of each from 1 to 6."))
        if any(die.redness < numbers.SURELY_PLAIN for die in dice):
            raise VisionError(say("Some look just like plain pips, so this set's red has not been learnt."))
        self.taught = median(die.redness for die in dice)
        return self.taught

    def judge(self, dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
        seen = sorted([*self.seen, *(die.redness for die in dice if die.presence > 0)])
        enough = len(seen) >= numbers.ENOUGH_FOR_PLAIN
        plain = seen[round(0.4 * (len(seen) - 1))] if enough else None  # under the median, since a third may be red
        return tuple(_as_judged(die, self._redness(die, plain, max(seen, default=0))) for die in dice)

    def _redness(self, die: SeenDie, plain: float | None, reddest: float) -> float:
        if Doubt.NO_RED_LIGHT in die.doubts or plain is None:
            return die.redness
        if self.taught is not None:
            # Half way between the set's two colours. Reds that are all there is to see are no guide to plain.
            plain = plain if plain < self.taught - numbers.REDDER else min(self.taught, 0) - 2 * numbers.REDDER
            return die.redness - min((plain + self.taught) / 2, 0)
        if not numbers.SURELY_PLAIN < die.redness < numbers.SURE:
            return die.redness
        if die.redness - plain < numbers.AS_THE_REST:
            return min(die.redness, -2 * numbers.SURE)
        # Standing out does not make pips red: among mixed dice, one's plain pips may be browner than the others'.
        stands_out = die.redness - plain > max(numbers.REDDER, reddest - die.redness - numbers.AS_THE_REST)
        return max(die.redness, -numbers.SURE / 2) if stands_out else die.redness


def _as_judged(die: SeenDie, redness: float) -> SeenDie:
    doubt = {Doubt.COLOUR} if abs(redness) < numbers.SURE_OF_COLOUR else set()
    return replace(die, red=redness > 0, redness=redness, doubts=die.doubts - {Doubt.COLOUR} | doubt)
