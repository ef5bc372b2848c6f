"""Sees change, hands and rolling things in a thumbnail, far more cheaply than dice are read.

Thumbnails hold logarithms, so that a change of exposure adds the same to every pixel.
"""

import math
from functools import reduce

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point, Sight

_SIDE = 224
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)  # the 24 tames the noise in shadows


def _square(side: float) -> Array:
    return np.ones((max(1, round(side)) | 1,) * 2, np.uint8)


def _shared(now: Array, before: Array) -> Array:
    """The change of light that the whole picture has had."""
    shared: Array = np.median((now[::8, ::8] - before[::8, ::8]).reshape(-1, 3), axis=0)
    return shared


def _difference(now: Array, before: Array, *, slack: bool) -> Array:
    """With `slack`, a shift of one pixel is no change, since the camera shakes, and a change of hue counts for more."""
    now = cv2.subtract(now, np.array([*_shared(now, before).tolist(), 0.0]))
    if slack:
        apart = cv2.max(now - cv2.dilate(before, _square(3)), cv2.erode(before, _square(3)) - now)
        hues = cv2.split(cv2.blur(now - before, (3, 3)))
        others = [numbers.HUE * cv2.absdiff(hues[one], hues[other]) for one, other in ((0, 1), (1, 2), (0, 2))]
    else:
        apart, others = cv2.absdiff(now, before), []
    return reduce(cv2.max, [*cv2.split(apart), *others])


class Motion:
    def __init__(self, t: float, first: Picture) -> None:
        self.usable = True  # not black, and not in the midst of a change of light
        self._size = first.shape[1], first.shape[0]
        self._scale = min(1, _SIDE / max(self._size))
        self._now = self._before = self._thumbnail(first)
        # The table as it is, and as it was before something came to lie on it, so that its leaving is no hand.
        self._table, self._older_table = self._now, self._now.copy()
        self._changes = np.zeros(self._now.shape[:2], np.float32)
        self._changed_at = np.full(self._now.shape[:2], -np.inf)
        self._t = t

    def _thumbnail(self, frame: Picture) -> Array:
        step = max(1, int(0.5 / self._scale))
        size = round(self._size[0] * self._scale), round(self._size[1] * self._scale)
        small = cv2.resize(frame, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR) if step > 1 else frame
        return cv2.LUT(cv2.blur(cv2.resize(small, size, interpolation=cv2.INTER_AREA), (2, 2)), _LOGARITHM)

    def take(self, t: float, frame: Picture) -> bool:
        """Takes in a frame, and says whether it differs from the last one that did."""
        last, self._now, self._t = self._now, self._thumbnail(frame), t
        lit = self._now.max() > _LOGARITHM[numbers.DARK]
        self.usable = bool(lit and np.abs(_shared(self._now, last)).min() < numbers.LIGHT_CHANGING)
        self._changes = _difference(self._now, self._before, slack=False)
        moved = self._changes > numbers.MOVED
        if changed := np.count_nonzero(moved) > 3:
            self._changed_at[moved] = t
            self._before = self._now
        return bool(changed)

    def fresh(self, x: float, y: float) -> bool:
        """Whether this point of the frame has changed of late."""
        return bool(self._changed_at[self._pixel((x, y))] > self._t - numbers.HISTORY)

    def describe(self, finds: tuple[SeenDie, ...], die_width: float | None) -> Sight:
        die = max(3.0, die_width * self._scale if die_width else _SIDE / 24)
        cover = self._cover(finds, die)
        if not cover.any():
            return Sight(self._t, finds, None, None, self._rolling(cover, die), self._place_changed_at, self._size)
        distance = cv2.distanceTransform(1 - cover, cv2.DIST_L2, 3) / self._scale
        rolling = self._rolling(cv2.dilate(cover, _square(0.5 * die)), die)
        return Sight(
            self._t,
            finds,
            lambda point: float(distance[self._pixel(point)]),
            self._entry(cover),
            rolling,
            self._place_changed_at,
            self._size,
        )

    def _pixel(self, point: Point) -> tuple[int, int]:
        height, width = self._now.shape[:2]
        return min(max(int(point[1] * self._scale), 0), height - 1), min(max(int(point[0] * self._scale), 0), width - 1)

    def _window(self, die: SeenDie, margin: float) -> tuple[slice, slice]:
        x0, y0, x1, y1 = die.box
        grown = margin * die.width
        (top, left), (bottom, right) = self._pixel((x0 - grown, y0 - grown)), self._pixel((x1 + grown, y1 + grown))
        return slice(top, bottom + 1), slice(left, right + 1)

    def _place_changed_at(self, die: SeenDie) -> float:
        times = np.sort(self._changed_at[self._window(die, -0.15)], axis=None)
        return float(times[len(times) * 3 // 4]) if len(times) else math.inf

    def _cover(self, finds: tuple[SeenDie, ...], die: float) -> Array:
        """Large things that move, and are not the table or dice. Their shadows count too."""
        differs = _difference(self._now, self._table, slack=True) > numbers.MOVED
        new: Array = (differs & (_difference(self._now, self._older_table, slack=True) > numbers.MOVED)).astype(
            np.uint8
        )
        for find in finds:
            if find.presence > 0:
                new[self._window(find, 0.1)] = 0
        new = cv2.morphologyEx(
            cv2.morphologyEx(new, cv2.MORPH_CLOSE, _square(0.5 * die)), cv2.MORPH_OPEN, _square(min(0.45 * die, 7))
        )
        count, labels, stats, _ = cv2.connectedComponentsWithStats(new)
        x, y, across, down, area = stats.T
        moving: Array = self._changed_at > self._t - numbers.SETTLES
        at_edge = (x == 0) | (y == 0) | (x + across == new.shape[1]) | (y + down == new.shape[0])
        is_cover = area > np.minimum(numbers.COVER_AREA * die**2 * np.where(at_edge, 1, 3), new.size / 25)
        is_cover &= np.bincount(labels[moving], minlength=count) > die
        is_cover[0] = False
        cover: Array = is_cover.astype(np.uint8)[labels]
        self._remember_table(1 - cv2.dilate((cover | moving).astype(np.uint8), _square(7)), differs)
        return cover

    def _remember_table(self, settled: Array, differs: Array) -> None:
        cv2.copyTo(self._table, (settled & differs).astype(np.uint8), self._older_table)
        table = cv2.add(self._table, np.array([*_shared(self._now, self._table).tolist(), 0.0]))
        self._table = cv2.copyTo(self._now, settled, table)

    def _entry(self, cover: Array) -> Point | None:
        edge = cover.astype(bool) & (self._changed_at > self._t - numbers.SETTLES)
        edge[1:-1, 1:-1] = False
        rows, columns = np.nonzero(edge)
        return (float(columns.mean()) / self._scale, float(rows.mean()) / self._scale) if len(rows) else None

    def _rolling(self, cover: Array, die: float) -> tuple[Point, ...]:
        moving = (self._changes > numbers.ROLLED).astype(np.uint8)
        if cv2.countNonZero(moving) > moving.size / 4:  # the camera or the lamp, not the dice
            return ()
        count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, _square(3)))
        by_hand = np.bincount(labels[cover > 0], minlength=count)
        area = stats[:, cv2.CC_STAT_AREA]
        free = (area > max(16, 0.4 * die**2)) & (area < 12 * die**2) & (by_hand < area / 4)
        return tuple((x / self._scale, y / self._scale) for x, y in centres[1:][free[1:]].tolist())
