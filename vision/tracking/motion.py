"""Sees change, hands and rolling things in a thumbnail, far more cheaply than dice are read."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.pictures import resized
from vision.seen import Doubt, Reading, SeenDie
from vision.tracking.sight import Point, Sight

_THUMBNAIL = 256
# In logarithms, a change of exposure adds the same to every pixel. The 24 tames the noise in shadows.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)
_MOVED = 0.13
_ROLLED = 0.26  # a rolling die changes pixels more sharply than a passing shadow
_OTHER_HUE = 0.14
_BRIGHTER, _DARKER = 0.22, -0.8  # a shadow darkens a little and keeps the hue
_SETTLES_IN = 2.0  # seconds after which a large thing that lies still is part of the table
_A_WHILE = 1.5  # seconds: longer than a throw takes to land and be read
_HAND_AREA = 5  # in dice


def _difference(now: Array, before: Array) -> Array:
    """The change in each channel, less what the whole picture shares."""
    change = cv2.subtract(now, before)
    shared = np.median(change[::6, ::6].reshape(-1, 3), axis=0).tolist()
    return cv2.subtract(change, np.array([*shared, 0.0]))


def _change(now: Array, before: Array) -> Array:
    blue, green, red = cv2.split(np.abs(_difference(now, before)))
    return cv2.max(cv2.max(blue, green), red)


def _square(side: float) -> Array:
    return np.ones((max(1, round(side)) | 1,) * 2, np.uint8)


class Motion:
    def __init__(self, first: Picture) -> None:
        self._scale = min(1, _THUMBNAIL / max(first.shape[:2]))
        self._now = self._before = self._table = self._thumbnail(first)
        self._hand_moved_at = 0.0
        self._earlier_tables = deque([(-_A_WHILE, self._table)])

    def _thumbnail(self, frame: Picture) -> Array:
        return cv2.LUT(cv2.blur(resized(frame, self._scale), (2, 2)), _LOGARITHM)

    def changed(self, frame: Picture) -> bool:
        """Takes in a frame, and says whether it differs from the last one described."""
        self._now = self._thumbnail(frame)
        return bool(np.count_nonzero(_change(self._now, self._before) > _MOVED) > 3)

    def describe(self, t: float, reading: Reading, die_width: float | None) -> Sight:
        die = max(3.0, die_width * self._scale if die_width else _THUMBNAIL / 20)
        change = _change(self._now, self._before)
        moving = (change > _MOVED).astype(np.uint8)
        self._before = self._now
        hand = self._hand(reading.dice, die)
        if cv2.countNonZero(hand & moving) > die:
            self._hand_moved_at = t
        elif t - self._hand_moved_at > _SETTLES_IN:
            hand[:] = 0
        near_hand = cv2.dilate(hand, _square(1.5 * die))
        self._table = np.where(cv2.max(near_hand, cv2.dilate(moving, _square(die)))[..., None], self._table, self._now)
        finds = reading.dice + reading.maybe_dice
        touched = frozenset(seen for seen in finds if self._window(hand, seen, 0.3).mean() > 0.06)
        return Sight(
            t, reading, bool(hand.any()), touched, self._old(t, reading), self._rolling(change, near_hand, die)
        )

    def _old(self, t: float, reading: Reading) -> frozenset[SeenDie]:
        tables = self._earlier_tables
        if t - tables[-1][0] > _A_WHILE / 4:
            tables.append((t, self._table))
        while len(tables) > 1 and tables[1][0] <= t - _A_WHILE:
            tables.popleft()
        doubtful = [seen for seen in reading.dice + reading.maybe_dice if Doubt.MAYBE_DIE in seen.doubts]
        if not doubtful:
            return frozenset()
        differs = _change(self._now, tables[0][1]) > _MOVED
        return frozenset(seen for seen in doubtful if self._window(differs, seen, -0.2).mean() < 0.4)

    def _window(self, mask: Array, die: SeenDie, margin: float) -> Array:
        x0, y0, x1, y1 = (np.array(die.box) + np.array([-1, -1, 1, 1]) * margin * die.width) * self._scale
        top, left = min(max(0, int(y0)), mask.shape[0] - 1), min(max(0, int(x0)), mask.shape[1] - 1)
        return mask[top : max(top, int(y1)) + 1, left : max(left, int(x1)) + 1]

    def _hand(self, dice: tuple[SeenDie, ...], die: float) -> Array:
        """Large things that are not the table or a shadow, and reach in from the edge."""
        blue, green, red = cv2.split(_difference(self._now, self._table))
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        new: Array = ((most - least > _OTHER_HUE) | (least > _BRIGHTER) | (most < _DARKER)).astype(np.uint8)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _square(3))
        for seen in dice:
            self._window(new, seen, 0)[:] = 0
        new = cv2.morphologyEx(new, cv2.MORPH_OPEN, _square(min(0.35 * die, 7)))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(new)
        x, y, across, down, area = stats.T
        at_edge = (x == 0) | (y == 0) | (x + across == new.shape[1]) | (y + down == new.shape[0])
        is_hand = at_edge & (area > min(_HAND_AREA * die**2, new.size / 25))
        is_hand[0] = False
        hand: Array = is_hand.astype(np.uint8)[labels]
        return hand

    def _rolling(self, change: Array, near_hand: Array, die: float) -> tuple[Point, ...]:
        moving = (change > _ROLLED).astype(np.uint8)
        if cv2.countNonZero(moving) > moving.size / 4:  # the camera or the lamp, not the dice
            return ()
        count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, _square(3)))
        by_hand = np.bincount(labels[near_hand > 0], minlength=count)
        area = stats[:, cv2.CC_STAT_AREA]
        free = (area > max(16, 0.4 * die**2)) & (area < 12 * die**2) & (by_hand < area / 4)
        return tuple((x / self._scale, y / self._scale) for x, y in centres[1:][free[1:]].tolist())
