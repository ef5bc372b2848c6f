"""The dice in each frame of a stream, with as little use of the networks as possible.

A die that has been read is known for as long as its pips look the same. Only parts that have changed and stopped are
read, and the whole picture once each time that everything has stopped.
"""

import math
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.boxes import Box
from vision.reader.crops import cut
from vision.reader.finds import Find
from vision.reader.reader import Reader, reading_of
from vision.reader.seen import SeenDie
from vision.reader.verdicts import Candidate, distinct, same_die
from vision.tracking import numbers
from vision.tracking.motion import Motion
from vision.tracking.stillness import Stillness
from vision.tracking.track import is_same_place

_PATCH, _SLACK = 16, 2  # pixels across the middle of a die, and by which it may shift
_SAME_LOOK = 0.75  # the correlation of two views of one die
_LOOK_AGAIN_AFTER = (0.05, 0.25, 0.6)  # seconds: the first for any die, since it may tip over, and all for one in doubt
_NO_DIE = -3.5  # evidence under which a find is forgotten
_MARGIN = 0.5  # die widths round a part, so that the finder sees whole dice
_MOST_FINDS = 12  # judged in one frame
_QUIET = 0.3  # seconds with no change, after which the whole picture is read
_FIRST_SEARCH_GAP, _SEARCH_GAP = 0.1, 5.0  # between searches for dice of any size: before any is seen, and after


def _patch(frame: Picture, find: Find) -> Array:
    """The middle of a die, with its pips weighing more than its outline or the light on it."""
    grey = cv2.cvtColor(cut(frame, find.x, find.y, 1.8 * find.width, _PATCH + 2 * _SLACK), cv2.COLOR_BGR2GRAY)
    detail: Array = grey - 0.7 * cv2.blur(grey, (5, 5)).astype(np.float32)
    return detail


@dataclass(frozen=True)
class _Known:
    candidate: Candidate
    patch: Array
    since: float  # when its place last moved before it was first read
    looks_due: tuple[float, ...]

    @property
    def is_settled(self) -> bool:
        return self.candidate.settled and not self.looks_due

    def is_in(self, frame: Picture) -> bool:
        middle = self.patch[_SLACK:-_SLACK, _SLACK:-_SLACK]
        likeness = cv2.matchTemplate(_patch(frame, self.candidate.find), middle, cv2.TM_CCOEFF_NORMED)
        return bool(likeness.max() > _SAME_LOOK)


class TableReader:
    def __init__(self, reader: Reader, motion: Motion, die_width: float | None) -> None:
        self.die_width = die_width
        self._reader, self._motion = reader, motion
        self._stillness = Stillness(motion.thumbnail, motion.scale)
        self._known: list[_Known] = []
        self._dice: list[tuple[SeenDie, float]] = []
        self._t = self._read_whole_at = self._searched_at = -math.inf

    def read(self, t: float, frame: Picture, changed_at: float) -> tuple[SeenDie, ...]:
        """`changed_at` is when anything in the picture last changed."""
        before, after_a_gap, self._t = self._known, t - self._t > numbers.LINGER, t
        parts = self._stillness.parts_to_read(t, self._motion.thumbnail, self._motion.die_size(self.die_width))
        if changed_at == t:
            self._known = [each for each in before if self._is_still_there(each, frame)]
        is_quiet = self._read_whole_at < changed_at + _QUIET <= t
        if self._should_search(bool(parts), is_quiet):
            self._searched_at = t
            self._learn(frame, self._reader.candidates(frame, thorough=is_quiet))
        elif self.die_width and (is_quiet or (after_a_gap and not self._known)):
            self._read_parts(frame, [(0, 0, frame.shape[1], frame.shape[0])], self.die_width, again=True)
        elif self.die_width:
            self._read_parts(frame, parts + self._doubtful_places(), self.die_width, again=False)
        self._read_whole_at = t if is_quiet else self._read_whole_at
        if list(map(id, before)) != list(map(id, self._known)):
            self._weigh(frame)
        return tuple(replace(die, age=min(t - since, numbers.HISTORY)) for die, since in self._dice)

    def _is_still_there(self, known: _Known, frame: Picture) -> bool:
        if not (is_there := known.is_in(frame)):
            self._stillness.read_again(known.candidate.find.box)
        return is_there

    def _should_search(self, has_changed: bool, is_quiet: bool) -> bool:
        """For dice of any size, since the camera may have been moved."""
        waited = self._t - self._searched_at
        if self.die_width is None:
            return is_quiet or waited == math.inf or (has_changed and waited > _FIRST_SEARCH_GAP)
        return is_quiet and waited > _SEARCH_GAP and not any(each.candidate.convincing for each in self._known)

    def _doubtful_places(self) -> list[Box]:
        due = [each for each in self._known if each.looks_due and each.looks_due[0] <= self._t]
        self._known = [
            replace(each, looks_due=each.looks_due[1:]) if any(each is other for other in due) else each
            for each in self._known
        ]
        return [each.candidate.find.box for each in due]

    def _read_parts(self, frame: Picture, parts: list[Box], die_width: float, *, again: bool) -> None:
        """With `again`, dice that were read clearly are read once more."""
        margin, finds = _MARGIN * die_width, list[Find]()
        for x0, y0, x1, y1 in parts:
            found = self._reader.finds_within(frame, (x0 - margin, y0 - margin, x1 + margin, y1 + margin), die_width)
            finds += [find for find in found if x0 <= find.x <= x1 and y0 <= find.y <= y1]
        clear = [] if again else [each.candidate.find for each in self._known if each.is_settled]
        finds = [
            find
            for find in sorted(finds, key=lambda find: -find.score)
            if self._stillness.is_readable(find.x, find.y) and not any(same_die(find, old) for old in clear)
        ]
        self._learn(frame, self._reader.judge(frame, finds[:_MOST_FINDS]))

    def _learn(self, frame: Picture, candidates: list[Candidate]) -> None:
        for new in distinct([each for each in candidates if each.evidence > _NO_DIE]):
            find = new.find
            olds = [each for each in self._known if same_die(each.candidate.find, find)]
            same = [old for old in olds if is_same_place(find, old.candidate.find.centre)]
            if not same and any(old.candidate.evidence > new.evidence for old in olds):
                continue
            since, looks_due = (
                self._stillness.moved_at(find.x, find.y),
                tuple(self._t + wait for wait in _LOOK_AGAIN_AFTER),
            )
            if same and same[0].candidate.face.value == new.face.value:
                since, looks_due = same[0].since, () if new.settled else same[0].looks_due
            elif new.convincing:
                self._stillness.note_die(find.x, find.y)
            others = [each for each in self._known if not any(each is old for old in olds)]
            self._known = [*others, _Known(new, _patch(frame, find), since, looks_due * (new.evidence > _NO_DIE / 2))]

    def _weigh(self, frame: Picture) -> None:
        reading = reading_of(frame, [each.candidate for each in self._known], live=True)

        def since(die: SeenDie) -> float:
            return min(self._known, key=lambda each: die.widths_from(each.candidate.find.centre)).since

        self._dice = [(die, since(die)) for die in reading.dice + reading.maybe_dice]
        if widths := [die.width for die in reading.dice if die.confidence > 0.9]:
            width, self._searched_at = median(widths), self._t
            # Changed only when it is well off, so that a resting die is read the same way each time.
            if self.die_width is None or not 0.8 < width / self.die_width < 1.25:
                self.die_width = width
