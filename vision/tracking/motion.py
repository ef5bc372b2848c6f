"""Sees change, hands and rolling things in a thumbnail, far more cheaply than dice are read."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.seen import Doubt, Reading, SeenDie
from vision.tracking.hands import hands_in, without_ghosts
from vision.tracking.sight import SIDE_FACE, Point, Sight, widths_apart
from vision.tracking.thumbnails import SIDE, change, contrast, square, thumbnail, window

_MOVED = 0.13
_ROLLED = 0.26  # a rolling die changes pixels more sharply than a passing shadow
_UNCHANGED = 0.02  # of a die's place: less than one pip
_MAY_BE_GHOST = 0.12  # seconds for which a seeming hand has not moved
_SETTLES_IN = 2.0  # seconds after which a large thing that lies still is part of the table
_A_WHILE = 1.5  # seconds: longer than a throw takes to land and be read
_FAINTEST = 0.08  # the confidence of a find that arriving can make into a die


class Motion:
    def __init__(self, first: Picture) -> None:
        self._scale = min(1, SIDE / max(first.shape[:2]))
        self._now = self._before = self._table = thumbnail(first, self._scale)
        self._hand_moved_at = 0.0
        self._earlier_tables = deque([(-_A_WHILE, self._table)])
        self._marks: dict[SeenDie, float] = {}  # doubtful finds that were old, and when
        self._last_read: dict[SeenDie, Array] = {}  # each clear die, and the thumbnail in which it was read

    def changed(self, frame: Picture) -> bool:
        """Takes in a frame, and says whether it differs from the last one described."""
        self._now = thumbnail(frame, self._scale)
        return bool(np.count_nonzero(change(self._now, self._before) > _MOVED) > 3)

    def fresh(self, x: float, y: float) -> bool:
        """Whether this point of the frame looks other than it did a while ago."""
        column, row = (max(0, round(along * self._scale) - 2) for along in (x, y))
        place = np.s_[row : row + 5, column : column + 5]
        return bool((np.abs(self._now[place] - self._earlier_tables[0][1][place]) > _MOVED).any(2).sum() > 8)

    def describe(self, t: float, reading: Reading, die_width: float | None) -> Sight:
        die = max(3.0, die_width * self._scale if die_width else SIDE / 20)
        changes = change(self._now, self._before)
        moving = (changes > _MOVED).astype(np.uint8)
        self._before = self._now
        reading = self._with_overlooked(reading)
        hand = self._hand(t, reading.dice, moving, die)
        near_hand = cv2.dilate(hand, square(1.5 * die))
        self._remember_table(t, unsettled=cv2.max(near_hand, cv2.dilate(moving, square(die))))
        finds = reading.dice + reading.maybe_dice
        touched = frozenset(seen for seen in finds if self._share(hand, seen, 0.3) > 0.06)
        old = self._old(t, finds)
        arrived = frozenset(seen for seen in set(reading.maybe_dice) - touched - old if self._arrived(seen, reading))
        return Sight(t, reading, bool(hand.any()), touched, old, arrived, self._rolling(changes, near_hand, die))

    def _with_overlooked(self, reading: Reading) -> Reading:
        """A die is still there while its place looks as it did, whatever the reader makes of this frame."""
        overlooked = {
            seen: then
            for seen, then in self._last_read.items()
            if all(widths_apart(seen, other) > 0.5 for other in reading.dice)
            and self._share(change(self._now, then) > _MOVED, seen, 0.1) < _UNCHANGED
        }
        self._last_read = overlooked | {seen: self._now for seen in reading.dice if not seen.doubts}
        maybe = (seen for seen in reading.maybe_dice if all(widths_apart(seen, other) > 0.5 for other in overlooked))
        return Reading((*reading.dice, *overlooked), tuple(maybe))

    def _share(self, mask: Array, die: SeenDie, margin: float) -> float:
        return float(window(mask, die, self._scale, margin).mean())

    def _mask_of(self, dice: tuple[SeenDie, ...], margin: float) -> Array:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        for seen in dice:
            window(mask, seen, self._scale, margin)[:] = 1
        return mask

    def _hand(self, t: float, dice: tuple[SeenDie, ...], moving: Array, die: float) -> Array:
        hand = hands_in(self._now, self._table, self._mask_of(dice, 0), die)
        if np.count_nonzero(hand & moving) > die:
            self._hand_moved_at = t
        still_for = t - self._hand_moved_at
        if still_for > _SETTLES_IN:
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

    def _old(self, t: float, finds: tuple[SeenDie, ...]) -> frozenset[SeenDie]:
        """A pale die on a pale table changes little, so a clear find is old only if nothing there has changed."""
        if not finds:
            return frozenset()
        # Against each, since a die may land just where another lay a moment ago.
        differs = np.max([change(self._now, table) for _, table in self._earlier_tables], axis=0) > _MOVED
        old = {seen for seen in finds if self._share(differs, seen, 0.1) < _UNCHANGED}
        self._marks = {mark: when for mark, when in self._marks.items() if t - when < _A_WHILE / 4}
        for seen in finds:
            doubted = Doubt.MAYBE_DIE in seen.doubts or any(widths_apart(seen, mark) < 0.2 for mark in self._marks)
            if doubted and self._share(differs, seen, -0.2) < 0.4:
                old.add(seen)
        self._marks |= {seen: t for seen in old if Doubt.MAYBE_DIE in seen.doubts}
        return frozenset(old)

    def _arrived(self, seen: SeenDie, reading: Reading) -> bool:
        """A place also changes when a die leaves it, but then it stands out less than before."""
        side_face = any(widths_apart(seen, other) < SIDE_FACE for other in reading.dice)
        if side_face or seen.confidence < _FAINTEST or Doubt.CUT_OFF in seen.doubts:
            return False
        part, reach = self._mask_of((seen,), -0.15), seen.width * self._scale
        return contrast(self._now, part, reach) > 1.5 * contrast(self._earlier_tables[0][1], part, reach)

    def _rolling(self, changes: Array, near_hand: Array, die: float) -> tuple[Point, ...]:
        moving = (changes > _ROLLED).astype(np.uint8)
        if cv2.countNonZero(moving) > moving.size / 4:  # the camera or the lamp, not the dice
            return ()
        count, labels, stats, centres = cv2.connectedComponentsWithStats(cv2.dilate(moving, square(3)))
        by_hand = np.bincount(labels[near_hand > 0], minlength=count)
        area = stats[:, cv2.CC_STAT_AREA]
        free = (area > max(16, 0.4 * die**2)) & (area < 12 * die**2) & (by_hand < area / 4)
        return tuple((x / self._scale, y / self._scale) for x, y in centres[1:][free[1:]].tolist())
