"""Weighs the reader's finds by what one frame cannot tell it: what has changed, and what these dice look like."""

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.reader.seen import Doubt, Reading, SeenDie
from vision.tracking.bodies import Bodies
from vision.tracking.sight import SIDE_FACE, Sight, widths_apart
from vision.tracking.thumbnails import MOVED, change, contrast, mask_of, share

# Shares of a find's place.
_UNCHANGED = 0.02  # less than one pip
_BRUSHED = 0.4  # by a shadow or a neighbour
_FILLED = 0.7  # by something that has come to lie there
# Confidences.
_FAINTEST = 0.04  # below this, a find counts only if it is new and of the dice's colour
_FAINTEST_TO_ARRIVE = 0.08
_PLAIN_TO_SEE = 0.9  # above this, it counts whatever its colour
_CLEAR = 0.97
_MARK_LASTS = 0.375  # seconds
_SHADOW = 1.15  # widths from a clear die within which its shadow has its colour


def _beside_a_die(seen: SeenDie, reading: Reading, widths: float = SIDE_FACE) -> bool:
    return any(widths_apart(seen, other) < widths for other in reading.dice)


class Sifter:
    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._bodies = Bodies(scale)
        self._marks: dict[SeenDie, float] = {}  # doubtful finds that were old, and when
        self._last_read: dict[SeenDie, Array] = {}  # each die, and the thumbnail in which it was read

    def with_overlooked(self, reading: Reading, now: Array) -> Reading:
        """A die is still there while its place looks as it did. Only one in doubt gives way to a fainter reading."""
        overlooked = {
            seen: then
            for seen, then in self._last_read.items()
            if all(widths_apart(seen, other) > 0.5 for other in reading.dice + reading.maybe_dice * bool(seen.doubts))
            and share(change(now, then) > MOVED, seen, self._scale, 0.1) < _UNCHANGED
        }
        self._last_read = overlooked | dict.fromkeys(reading.dice, now)
        maybe = (seen for seen in reading.maybe_dice if all(widths_apart(seen, other) > 0.5 for other in overlooked))
        return Reading((*reading.dice, *overlooked), tuple(maybe))

    def sifted(self, sight: Sight, now: Array, earlier_tables: list[Array]) -> Sight:
        """Drops what is no die, and says which of the rest are old and which have arrived. Oldest table first."""
        finds = sight.reading.dice + sight.reading.maybe_dice
        if not finds:
            return sight
        changes = [change(now, table) > MOVED for table in earlier_tables]
        filled = {seen for seen in finds if share(changes[0], seen, self._scale, -0.2) > _FILLED}
        # Against each table, since a die may land just where another lay a moment ago.
        old = self._old(sight.t, finds, np.any(changes, axis=0))
        self._bodies.look(now, finds)
        for seen in sight.reading.dice:
            if seen.confidence >= _CLEAR and seen not in old | sight.touched:
                self._bodies.learn(seen)
        reading = self._by_colour(sight.reading, filled, old)
        old |= {seen for seen in finds if seen.confidence < _FAINTEST and seen not in filled}
        arrived = frozenset(
            seen
            for seen in set(reading.maybe_dice) - sight.touched - old
            if self._arrived(seen, reading, seen in filled, now, earlier_tables[0])
        )
        return replace(sight, reading=reading, old=frozenset(old), arrived=arrived)

    def _old(self, t: float, finds: tuple[SeenDie, ...], differs: Array) -> set[SeenDie]:
        """A pale die on a pale table changes little, so a clear find is old only if nothing there has changed."""
        old = {seen for seen in finds if share(differs, seen, self._scale, 0.1) < _UNCHANGED}
        self._marks = {mark: when for mark, when in self._marks.items() if t - when < _MARK_LASTS}
        for seen in finds:
            doubted = Doubt.MAYBE_DIE in seen.doubts or any(widths_apart(seen, mark) < 0.2 for mark in self._marks)
            if doubted and share(differs, seen, self._scale, -0.2) < _BRUSHED:
                old.add(seen)
        self._marks |= {seen: t for seen in old if Doubt.MAYBE_DIE in seen.doubts}
        return old

    def _by_colour(self, reading: Reading, filled: set[SeenDie], old: set[SeenDie]) -> Reading:
        """An unclear find of a colour that no die has is at most a maybe, and then only if it is new."""
        finds = reading.dice + reading.maybe_dice
        strange = {seen for seen in finds if seen.confidence < _PLAIN_TO_SEE and self._bodies.unlike(seen)}
        dice = Reading(tuple(seen for seen in reading.dice if seen not in strange))
        maybe = (seen for seen in finds if seen not in dice.dice and seen not in strange - filled)
        counting = (
            seen for seen in maybe if seen.confidence >= _FAINTEST or (seen not in old and self._like_a_die(seen, dice))
        )
        return replace(dice, maybe_dice=tuple(counting))

    def _like_a_die(self, seen: SeenDie, reading: Reading) -> bool:
        sized = all(0.7 < seen.width / other.width < 1.4 for other in reading.dice if not other.doubts)
        return sized and self._bodies.alike(seen) and not _beside_a_die(seen, reading, _SHADOW)

    def _arrived(self, seen: SeenDie, reading: Reading, filled: bool, now: Array, before: Array) -> bool:
        """A place also changes when a die leaves it, but then it stands out less than before."""
        likely = filled and self._like_a_die(seen, reading)
        possible = seen.confidence >= _FAINTEST_TO_ARRIVE and not self._bodies.unlike(seen)
        if not (likely or possible) or _beside_a_die(seen, reading) or Doubt.CUT_OFF in seen.doubts:
            return False
        part, reach = mask_of(now, (seen,), self._scale, -0.15), seen.width * self._scale
        return contrast(now, part, reach) > (1 if likely else 1.5) * contrast(before, part, reach)
