"""Frames in, changes out: joins motion, the reader and the tracker, and reads only when it must."""

import math
from collections import deque
from dataclasses import dataclass, replace
from statistics import median

from vision.arrays import Picture
from vision.boxes import Box
from vision.capture.pictures import close_up
from vision.reader.reader import Reader
from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.change import Change
from vision.tracking.motion import Motion
from vision.tracking.pip_colours import PipColours
from vision.tracking.tracker import Tracker


def with_picture(change: Change, frame: Picture) -> Change:
    if not change.arrived:
        return change
    picture, box = close_up(frame, [die.box for die in change.arrived])
    return replace(change, picture=picture, picture_box=box)


@dataclass(frozen=True)
class Checkpoint:
    """What has been learnt by a quiet moment, so that a recording can be followed from there as it was at the time."""

    area: Box | None
    die_width: float | None
    rednesses: tuple[float, ...]
    taught_red: float | None
    tracks: tuple[tuple[int, Box], ...]


class Pipeline:
    """Not to be shared between threads, but for `wants`."""

    def __init__(self, reader: Reader) -> None:
        self.area: Box | None = None  # in fractions of the frame
        self.pip_colours = PipColours()
        self.active = self.hand = False
        self._reader = reader
        self._die_width: float | None = None
        self._shape: tuple[int, ...] = ()
        self._wanted_at = -math.inf
        self.forget()

    def forget(self) -> None:
        """Starts afresh: whatever now lies on the table is no throw."""
        self._tracker = Tracker()
        self._motion: Motion | None = None
        self._finds: tuple[SeenDie, ...] = ()
        self._clearest: Picture | None = None
        self._gaps: deque[float] = deque(maxlen=5)
        self._frame_at = self._looked_at = self._changed_at = self._read_at = self._searched_at = -math.inf

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        return self.pip_colours.judge(self._tracker.dice)

    @property
    def too_slow(self) -> bool:
        return len(self._gaps) > 2 and median(self._gaps) > numbers.UNSEEN_GAP

    @property
    def is_fresh(self) -> bool:
        return self._motion is None

    def checkpoint(self) -> Checkpoint:
        tracks = tuple((die.track, die.box) for die in self._tracker.dice)
        return Checkpoint(self.area, self._die_width, tuple(self.pip_colours.seen), self.pip_colours.taught, tracks)

    def resume(self, checkpoint: Checkpoint) -> None:
        self.area, self._die_width, self.pip_colours.taught = (
            checkpoint.area,
            checkpoint.die_width,
            checkpoint.taught_red,
        )
        self.pip_colours.seen.extend(checkpoint.rednesses)
        self._tracker.known = list(checkpoint.tracks)

    def wants(self, t: float) -> bool:
        """The one place that thins frames. Ask once for each, and `see` those that it wants."""
        if 0 <= t - self._wanted_at < (numbers.BUSY_GAP if self.active else numbers.IDLE_GAP):
            return False
        self._wanted_at = t
        return True

    def see(self, t: float, frame: Picture) -> Change | None:
        if self._shape and (frame.shape != self._shape or t < self._frame_at):
            self.forget()
            self._die_width = None
        self._shape = frame.shape
        if self._motion is None:
            self._motion, self._frame_at, self._looked_at, self._changed_at = Motion(t, frame), t, t, t
        self._gaps.append(t - self._frame_at)
        self._frame_at = t
        changed = self._motion.take(t, frame)
        if changed or not self._motion.usable:
            self._changed_at = t
        if not self._motion.usable:
            return None
        if t - self._looked_at > numbers.UNSEEN_GAP:
            self._tracker.miss(t - self._looked_at)
        self._looked_at = t
        self.active = t - self._changed_at < numbers.LINGER or self._tracker.busy or self.hand
        if not self.active:
            return self._judged(self._tracker.remind(t))
        sight = self._motion.describe(self._read(t, frame, self._motion, still=not changed), self._die_width)
        self.hand, self._tracker.area = sight.clearance is not None, self._area_in(frame)
        change = self._tracker.see(sight)
        if self._tracker.shows_new_dice_best:
            self._clearest = frame
        return self._judged(change)

    def teach_reds(self) -> float:
        return self.pip_colours.teach(self._tracker.dice)

    def finish(self) -> Change | None:
        return self._judged(self._tracker.finish())

    def read_now(self, t: float, frame: Picture) -> Change:
        reading, self._tracker.area = self._reader.read(frame), self._area_in(frame)
        dice = self._tracker.adopt(reading.dice + reading.maybe_dice, t)
        return with_picture(Change(t, self.pip_colours.judge(dice), asked_for=True), frame)

    def _judged(self, change: Change | None) -> Change | None:
        if change is None:
            return None
        self.pip_colours.learn(die for die in change.arrived if die.presence > 0)
        change = replace(change, dice=self.pip_colours.judge(change.dice))
        return change if self._clearest is None else with_picture(change, self._clearest)

    def _area_in(self, frame: Picture) -> Box | None:
        height, width = frame.shape[:2]
        area = self.area
        return area and (area[0] * width, area[1] * height, area[2] * width, area[3] * height)

    def _read(self, t: float, frame: Picture, motion: Motion, still: bool) -> tuple[SeenDie, ...]:
        if still and self._read_at > self._changed_at + numbers.REST:
            return self._finds
        if still and not self._tracker.dice and t - self._searched_at > numbers.SEARCH_GAP:
            self._searched_at = t  # the camera may have been moved, so dice of any size are looked for
            reading = self._reader.read(frame)
        else:
            reading = self._reader.read(frame, self._die_width, self._die_width is not None, motion.fresh)
        self._read_at, self._finds = t, reading.dice + reading.maybe_dice
        if widths := [die.width for die in reading.dice if die.confidence > 0.9]:
            width, self._searched_at = median(widths), t
            # Changed only when it is well off, so that a resting die is read the same way each time.
            if self._die_width is None or not 0.8 < width / self._die_width < 1.25:
                self._die_width = width
        return self._finds
