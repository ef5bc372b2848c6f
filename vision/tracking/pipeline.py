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
from vision.tracking.run_up import RunUps
from vision.tracking.table_reader import TableReader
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

    def __init__(self, reader: Reader, run_ups: RunUps | None = None) -> None:
        self.area: Box | None = None  # in fractions of the frame
        self.pip_colours = PipColours()
        self.active = self.hand = False
        self._reader, self._run_ups = reader, run_ups or RunUps()
        self._die_width: float | None = None
        self._shape: tuple[int, ...] = ()
        self._wanted_at = -math.inf
        self.forget()

    def forget(self) -> None:
        """Starts afresh: whatever now lies on the table is no throw."""
        self._tracker = Tracker(self._run_ups.tumbled)
        self._watchers: tuple[Motion, TableReader] | None = None
        self._clearest: Picture | None = None
        self._gaps: deque[float] = deque(maxlen=5)
        self._frame_at = self._looked_at = self._changed_at = self._started = -math.inf

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        return self.pip_colours.judge(self._tracker.dice)

    @property
    def too_slow(self) -> bool:
        return len(self._gaps) > 2 and median(self._gaps) > numbers.UNSEEN_GAP

    @property
    def is_fresh(self) -> bool:
        return self._watchers is None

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
        if self._watchers is None:
            self._started = t
        motion, table = self._watchers or self._begin(t, frame)
        self._gaps.append(t - self._frame_at)
        self._frame_at = t
        changed = motion.take(t, frame)
        if changed and t - self._started < numbers.WAKING and motion.has_come_into_focus():
            motion, table = self._begin(t, frame)
        if changed or not motion.usable:
            self._changed_at = t
        if not motion.usable:
            return None
        if t - self._looked_at > numbers.UNSEEN_GAP:
            self._tracker.miss(t - self._looked_at)
        self._looked_at = t
        self._run_ups.take(t, motion.thumbnail, motion.scale)
        self.active = t - self._changed_at < numbers.LINGER or self._tracker.busy or self.hand
        if not self.active:
            return self._judged(self._tracker.remind(t))
        sight = motion.describe(table.read(t, frame, self._changed_at), table.die_width)
        self._die_width, self.hand, self._tracker.area = table.die_width, bool(sight.hands), self._area_in(frame)
        change = self._tracker.see(sight)
        if self._tracker.shows_new_dice_best:
            self._clearest = frame
        return self._judged(change)

    def _begin(self, t: float, frame: Picture) -> tuple[Motion, TableReader]:
        """With this frame as the first."""
        motion, known = Motion(t, frame), self._tracker.known
        self._watchers = motion, TableReader(self._reader, motion, self._die_width)
        self._tracker = Tracker(self._run_ups.tumbled)
        self._tracker.known = known
        self._frame_at = self._looked_at = self._changed_at = t
        return self._watchers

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
        change = self.pip_colours.judged(change)
        return change if self._clearest is None else with_picture(change, self._clearest)

    def _area_in(self, frame: Picture) -> Box | None:
        height, width = frame.shape[:2]
        area = self.area
        return area and (area[0] * width, area[1] * height, area[2] * width, area[3] * height)
