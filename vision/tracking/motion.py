"""Sees change, hands and rolling things in a thumbnail, far more cheaply than dice are read.

Thumbnails hold logarithms, so that a change of exposure adds the same to every pixel.
"""

from functools import reduce

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Hand, Point, Sight

_SIDE = 224
_BLURS = (0.4, 0.55, 0.8, 1.2, 1.8, 2.6, 3.8, 5.5)  # in its pixels
_SHARP = 0.04
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)  # the 24 tames the noise in shadows


def _square(side: float) -> Array:
    return np.ones((max(1, round(side)) | 1,) * 2, np.uint8)


def _shared(now: Array, before: Array) -> Array:
    """The change of light that the whole picture has had."""
    changes = np.sort((now[::8, ::8] - before[::8, ::8]).reshape(-1, 3), axis=0)
    shared: Array = changes[len(changes) // 2]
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


def _sharpness_round(thumbnail: Array, shapes: Array, labels: Array, count: int) -> Array:
    """The mean contrast along the outline of each labelled shape."""
    outline = cv2.morphologyEx(shapes, cv2.MORPH_GRADIENT, _square(3)) & shapes > 0
    contrast = cv2.morphologyEx(cv2.extractChannel(thumbnail, 2), cv2.MORPH_GRADIENT, _square(5))
    sums: Array = np.bincount(labels[outline], contrast[outline], count)
    return sums / np.maximum(np.bincount(labels[outline], minlength=count), 1)


class Motion:
    def __init__(self, t: float, first: Picture) -> None:
        self.usable = True  # not black, and not in the midst of a change of light
        self._size = first.shape[1], first.shape[0]
        self.scale = min(1, _SIDE / max(self._size))
        self.thumbnail = self._before = self._first = self._shrunk(first)
        # The table as it is, and as it was before something came to lie on it, so that its leaving is no hand.
        self._table, self._older_table = self.thumbnail, self.thumbnail.copy()
        self._changes = np.zeros(self.thumbnail.shape[:2], np.float32)
        self._changed_at: Array = np.full(self.thumbnail.shape[:2], -np.inf)
        self._t = t

    def _shrunk(self, frame: Picture) -> Array:
        size = round(self._size[0] * self.scale), round(self._size[1] * self.scale)
        double = cv2.resize(frame, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR)
        return cv2.LUT(cv2.blur(cv2.resize(double, size, interpolation=cv2.INTER_AREA), (2, 2)), _LOGARITHM)

    def take(self, t: float, frame: Picture) -> bool:
        """Takes in a frame, and says whether it differs from the last one that did."""
        last, self.thumbnail, self._t = self.thumbnail, self._shrunk(frame), t
        lit = self.thumbnail.max() > _LOGARITHM[numbers.DARK]
        self.usable = bool(lit and np.abs(_shared(self.thumbnail, last)).min() < numbers.LIGHT_CHANGING)
        self._changes = _difference(self.thumbnail, self._before, slack=False)
        moved = self._changes > numbers.MOVED
        if changed := np.count_nonzero(moved) > 3:
            self._changed_at[moved] = t
            self._before = self.thumbnail
        return bool(changed)

    def has_come_into_focus(self) -> bool:
        """Whether the first frame looks far more like a blurred copy of this one than like this one."""
        first, now = (cv2.exp(cv2.extractChannel(each, 1)) for each in (self._first, self.thumbnail))
        now *= first.mean() / now.mean()
        misfit, spread = min((cv2.norm(first, cv2.GaussianBlur(now, (0, 0), each)), each) for each in _BLURS)
        detail = cv2.norm(first, cv2.GaussianBlur(first, (0, 0), 2 * spread + 3))  # a bare table has none to blur
        return misfit < 0.5 * min(cv2.norm(first, now), detail)

    def die_size(self, die_width: float | None) -> float:
        """In the thumbnail."""
        return max(3.0, die_width * self.scale if die_width else _SIDE / 24)

    def describe(self, finds: tuple[SeenDie, ...], die_width: float | None) -> Sight:
        die = self.die_size(die_width)
        cover = self._cover(finds, die)
        outlines, _ = cv2.findContours(cover, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        rolling = self._rolling(cv2.dilate(cover, _square(0.5 * die)), die)
        return Sight(self._t, finds, tuple(map(self._hand, outlines)), rolling, self._size)

    def _hand(self, outline: Array) -> Hand:
        (height, width), (x, y) = self._changed_at.shape, outline[:, 0].T
        at_edge = (x == 0) | (y == 0) | (x == width - 1) | (y == height - 1)
        moving = at_edge & (self._changed_at[y, x] > self._t - numbers.SETTLES)
        edge = moving if moving.any() else at_edge
        entry = (float(x[edge].mean()) / self.scale, float(y[edge].mean()) / self.scale) if edge.any() else None
        return Hand(((cv2.approxPolyDP(outline, 1, closed=True) + 0.5) / self.scale).astype(np.float32), entry)

    def _cover(self, finds: tuple[SeenDie, ...], die: float) -> Array:
        """Large things that move, and are not the table or dice. Their shadows count too."""
        differs: Array = _difference(self.thumbnail, self._table, slack=True) > numbers.MOVED
        new = differs.astype(np.uint8)
        if differs.any():
            new &= _difference(self.thumbnail, self._older_table, slack=True) > numbers.MOVED
        for find in finds:
            if find.presence > 0:
                x0, y0, x1, y1 = (max(round(each * self.scale), 1) for each in find.box)
                new[y0 - 1 : y1 + 1, x0 - 1 : x1 + 1] = 0
        closed = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _square(0.5 * die))
        opened = cv2.morphologyEx(closed, cv2.MORPH_OPEN, _square(min(0.45 * die, 7)))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(opened)
        x, y, across, down, area = stats.T
        at_edge = (x == 0) | (y == 0) | (x + across == new.shape[1]) | (y + down == new.shape[0])
        is_cover = area > np.minimum(numbers.HAND_AREA * die**2 * np.where(at_edge, 1, 3), new.size / 25)
        now, before = (_sharpness_round(each, opened, labels, count) for each in (self.thumbnail, self._table))
        is_cover &= before < 1.5 * now + _SHARP  # else it is the place that something has left
        can_rest = at_edge & (now > 1.5 * before + _SHARP)  # a change in the light has no sharp outline
        moving, resting = (self._changed_at > self._t - wait for wait in (numbers.SETTLES, numbers.HAND_RESTS))
        moved = [np.bincount(labels[lately], minlength=count) for lately in (resting, moving)]
        is_cover &= np.where(can_rest, *moved) > die
        is_cover[0] = False
        cover: Array = is_cover.astype(np.uint8)[labels]
        self._remember_table(1 - cv2.dilate(cv2.max(cover, moving.astype(np.uint8)), _square(7)), differs)
        return cover

    def _remember_table(self, settled: Array, differs: Array) -> None:
        cv2.copyTo(self._table, settled * differs, self._older_table)
        table = cv2.add(self._table, np.array([*_shared(self.thumbnail, self._table).tolist(), 0.0]))
        self._table = cv2.copyTo(self.thumbnail, settled, table)

    def _rolling(self, cover: Array, die: float) -> tuple[Point, ...]:
        moving = (self._changes > numbers.ROLLED).astype(np.uint8)
        if cv2.countNonZero(moving) > moving.size / 4:  # the camera or the lamp, not the dice
            return ()
        count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, _square(3)))
        by_hand = np.bincount(labels[cover > 0], minlength=count)
        area = stats[:, cv2.CC_STAT_AREA]
        free = (area > max(16, 0.4 * die**2)) & (area < 12 * die**2) & (by_hand < area / 4)
        return tuple((x / self.scale, y / self.scale) for x, y in centres[1:][free[1:]].tolist())
