"""Remembers the colours of the dice in play, which tell a faintly read die from a patch of table."""

from collections import deque

import numpy as np

from vision.arrays import Array
from vision.reader.seen import SeenDie
from vision.tracking.thumbnails import usual_colour, window

_SAME, _ALIKE, _UNLIKE = 0.04, 0.12, 0.25  # in the channel that differs most
_REMEMBERED = 48  # a set may be of six colours, each in light and shade


class Bodies:
    """Until it has learnt a die, nothing is like or unlike one."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._known: deque[Array] = deque(maxlen=_REMEMBERED)
        self._in_view: dict[SeenDie, Array] = {}

    def look(self, now: Array, finds: tuple[SeenDie, ...]) -> None:
        table = usual_colour(now)  # against the table, exposure drops out
        self._in_view = {seen: np.median(window(now, seen, self._scale, -0.2), axis=(0, 1)) - table for seen in finds}

    def learn(self, die: SeenDie) -> None:
        if not self._within(_SAME, die):
            self._known.append(self._in_view[die])

    def alike(self, seen: SeenDie) -> bool:
        return self._within(_ALIKE, seen)

    def unlike(self, seen: SeenDie) -> bool:
        return bool(self._known) and not self._within(_UNLIKE, seen)

    def _within(self, distance: float, seen: SeenDie) -> bool:
        return bool(self._known and np.abs(np.array(self._known) - self._in_view[seen]).max(1).min() < distance)
