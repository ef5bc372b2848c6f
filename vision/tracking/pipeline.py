"""Frames in, throws out: joins motion, the reader and the tracker, and reads only when it must."""

from dataclasses import replace
from statistics import median

from vision.arrays import Box, Picture
from vision.capture.pictures import close_up
from vision.reader.reader import Reader
from vision.reader.seen import Reading, Throw, ThrowKind
from vision.tracking.motion import Motion
from vision.tracking.pip_colours import PipColours
from vision.tracking.sight import Sight
from vision.tracking.tracker import Tracker

_BUSY_GAP = 0.06  # least seconds between frames looked at, while anything is happening
_IDLE_GAP = 0.09
_LINGER = 0.7  # seconds that tracking goes on after the last change
_SEARCH_GAP = 5.0  # seconds with no dice in sight


def with_picture(throw: Throw, frame: Picture) -> Throw:
    picture, box = close_up(frame, [die.box for die in throw.dice + throw.maybe_dice])
    return replace(throw, picture=picture, picture_box=box)


class Pipeline:
    """Not to be shared between threads."""

    def __init__(self, reader: Reader) -> None:
        self.area: Box | None = None  # in fractions of the frame
        self.sight = Sight(0.0, Reading(()))
        self.active = False
        self._reader = reader
        self._frame: Picture | None = None
        self._glimpsed: Picture | None = None
        self._die_width: float | None = None
        self._pip_colours = PipColours()
        self.forget()

    def forget(self) -> None:
        """Starts afresh: whatever now lies on the table is no roll."""
        self._tracker = Tracker()
        self._motion: Motion | None = None
        self._looked_at = self._changed_at = self._read_at = self._searched_at = self._dice_at = -1e9

    def wants(self, t: float) -> bool:
        return t - self._looked_at >= (_BUSY_GAP if self.active else _IDLE_GAP)

    def see(self, t: float, frame: Picture) -> Throw | None:
        if self._frame is not None and (frame.shape != self._frame.shape or t < self._looked_at):
            self.forget()
            self._die_width = None
        if not self.wants(t):
            return None
        self._frame, self._looked_at = frame, t
        if self._motion is None:
            self._motion, self._changed_at = Motion(frame), t
        changed = self._motion.changed(frame)
        self._changed_at = t if changed else self._changed_at
        self.active = t - self._changed_at < _LINGER or self._tracker.busy or self.sight.hand
        if not self.active:
            return None
        self.sight = self._motion.describe(t, self._read(t, frame, self._motion, still=not changed), self._die_width)
        self._tracker.area = self._area_in(frame)
        throw = self._tracker.see(self.sight)
        glimpse = self._tracker.glimpse
        if glimpse and glimpse.t == t:
            self._glimpsed = frame
        if throw and throw.kind is ThrowKind.MISSED and self._glimpsed is not None:
            frame = self._glimpsed
        if throw is None:
            return None
        self._pip_colours.learn(throw)
        return with_picture(throw, frame)

    def read_now(self, t: float, frame: Picture) -> Throw:
        reading = self._pip_colours.judge(self._reader.read(frame))
        self._tracker.area = self._area_in(frame)
        dice, maybe_dice = (tuple(filter(self._tracker.in_area, each)) for each in (reading.dice, reading.maybe_dice))
        self._tracker.adopt(dice)
        self._changed_at = t
        return with_picture(Throw(dice, maybe_dice, t=t, kind=ThrowKind.ASKED_FOR), frame)

    def _area_in(self, frame: Picture) -> Box | None:
        height, width = frame.shape[:2]
        area = self.area
        return area and (area[0] * width, area[1] * height, area[2] * width, area[3] * height)

    def _read(self, t: float, frame: Picture, motion: Motion, still: bool) -> Reading:
        if still and not self.sight.reading.dice and t - max(self._searched_at, self._dice_at) > _SEARCH_GAP:
            self._searched_at = t  # the camera may have been moved, so dice of any size are looked for
            reading = self._reader.read(frame)
        elif still and not self._tracker.busy and self._read_at > self._changed_at:
            return self.sight.reading  # of a still frame, since the glance at a moving one may miss every die
        else:
            reading = self._reader.read(frame, self._die_width, still and self._die_width is not None, motion.fresh)
        self._read_at = t
        if widths := [die.width for die in reading.dice if die.confidence > 0.9]:
            width, self._dice_at = median(widths), t
            # Changed only when it is well off, so that a resting die is read the same way each time.
            if self._die_width is None or not 0.8 < width / self._die_width < 1.25:
                self._die_width = width
        return self._pip_colours.judge(reading)
