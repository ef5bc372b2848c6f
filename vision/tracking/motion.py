"""Sees change, hands and rolling things in a thumbnail, far more cheaply than dice are read."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reader.seen import Reading, SeenDie
from vision.tracking.hands import hands_in, without_ghosts
from vision.tracking.sifting import Sifter
from vision.tracking.sight import Point, Sight
from vision.tracking.thumbnails import MOVED, SIDE, change, mask_of, share, square, thumbnail

_ROLLED = 0.26  # a rolling die changes pixels more sharply than a passing shadow
_MAY_BE_GHOST = 0.12  # seconds for which a seeming hand has not moved
_SETTLES_IN = 2.0  # seconds after which a large thing that lies still is part of the table
_MOST_HAND = 0.6  # of the view: anything larger that lies still is the table, as a nudged camera sees it
_A_WHILE = 1.5  # seconds: longer than a throw takes to land and be read


class Motion:
    def __init__(self, first: Picture) -> None:
        self._scale = min(1, SIDE / max(first.shape[:2]))
        self._now = self._before = self._table = thumbnail(first, self._scale)
        self._hand_moved_at = 0.0
        self._earlier_tables = deque([(-_A_WHILE, self._table)])
        self._sifter = Sifter(self._scale)

    def changed(self, frame: Picture) -> bool:
        """Takes in a frame, and says whether it differs from the last one described."""
        self._now = thumbnail(frame, self._scale)
        return bool(np.count_nonzero(change(self._now, self._before) > MOVED) > 3)

    def fresh(self, x: float, y: float) -> bool:
        """Whether this point of the frame looks other than it did a while ago."""
        column, row = (max(0, round(along * self._scale) - 2) for along in (x, y))
        place = np.s_[row : row + 5, column : column + 5]
        return bool((np.abs(self._now[place] - self._earlier_tables[0][1][place]) > MOVED).any(2).sum() > 8)

    def describe(self, t: float, reading: Reading, die_width: float | None) -> Sight:
        die = max(3.0, die_width * self._scale if die_width else SIDE / 20)
        changes = change(self._now, self._before)
        moving = (changes > MOVED).astype(np.uint8)
        self._before = self._now
        reading = self._sifter.with_overlooked(reading, self._now)
        hand = self._hand(t, reading.dice, moving, die)
        near_hand = cv2.dilate(hand, square(1.5 * die))
        self._remember_table(t, unsettled=cv2.max(near_hand, cv2.dilate(moving, square(die))))
        finds = reading.dice + reading.maybe_dice
        touched = frozenset(seen for seen in finds if share(hand, seen, self._scale, 0.3) > 0.06)
        sight = Sight(t, reading, bool(hand.any()), touched, rolling=self._rolling(changes, near_hand, die))
        return self._sifter.sifted(sight, self._now, [table for _, table in self._earlier_tables])

    def _hand(self, t: float, dice: tuple[SeenDie, ...], moving: Array, die: float) -> Array:
        hand = hands_in(self._now, self._table, mask_of(self._now, dice, self._scale, 0), die)
        if np.count_nonzero(hand & moving) > die:
            self._hand_moved_at = t
        still_for = t - self._hand_moved_at
        if still_for > _SETTLES_IN or (still_for > 0 and hand.mean() > _MOST_HAND):
            return np.zeros_like(hand)
        if still_for > _MAY_BE_GHOST and hand.any():
            return without_ghosts(hand, self._now, self._table, die)
        return hand

    def _remember_table(self, t: float, unsettled: Array) -> None:
        self._table = np.where(unsettled[..., None], self._table, self._now)
        tables = self._earlier_tables
        if t - tables[-1][0] > _A_WHILE / 4:
            tables.append((t, self._table))
        while len(tables) > 1 and tables[1][0] <= t - _A_WHILE:
            tables.popleft()

    def _rolling(self, changes: Array, near_hand: Array, die: float) -> tuple[Point, ...]:
        moving = (changes > _ROLLED).astype(np.uint8)
        if cv2.countNonZero(moving) > moving.size / 4:  # the camera or the lamp, not the dice
            return ()
        count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, square(3)))
        by_hand = np.bincount(labels[near_hand > 0], minlength=count)
        area = stats[:, cv2.CC_STAT_AREA]
        free = (area > max(16, 0.4 * die**2)) & (area < 12 * die**2) & (by_hand < area / 4)
        return tuple((x / self._scale, y / self._scale) for x, y in centres[1:][free[1:]].tolist())
