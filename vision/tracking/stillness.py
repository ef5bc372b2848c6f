"""Which parts of the picture have changed since they were last read, and have now stopped.

It compares fine detail, about the size of pips, so a passing shadow or a change of light is no change.
"""

from collections import deque
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array
from vision.boxes import Box

_ALIKE = 0.45  # two views of a place differ by less than this share of its detail
_NOISE = 0.012  # in the logarithm of the light
_LEAST_CORNERS, _SHARE_OF_USUAL = 0.025, 0.33  # a die has corners and pips, where an arm or a grain has only lines
_LONGEST_UNREAD = 0.6  # seconds, after which a place is read though it has not stopped


class Stillness:
    def __init__(self, thumbnail: Array, scale: float) -> None:
        shape, self._scale = thumbnail.shape[:2], scale
        self._last = self._as_read = np.zeros(shape, np.float32)
        self._moved_at, self._unread_since = np.full(shape, -np.inf), np.full(shape, np.inf)
        self._readable: Array = np.ones(shape, bool)
        self._corners: Array = np.zeros(shape, np.float32)
        self._corners_of_dice: deque[float] = deque(maxlen=12)
        self._started = False

    def parts_to_read(self, t: float, thumbnail: Array, die: float) -> list[Box]:
        """In the frame's pixels. They then count as read. `die` is a die's width in the thumbnail."""
        window = (round(0.8 * die) | 1,) * 2
        grey = cv2.transform(thumbnail, np.full((1, 3), 1 / 3))
        grey = cv2.blur(grey, (int(die / 7) | 1,) * 2)  # so that large dice may rock as much as small ones
        detail = grey - cv2.blur(grey, window)
        if not self._started:
            self._last, self._as_read, self._started = detail, detail.copy(), True
        self._corners = cv2.cornerMinEigenVal(grey, window[0])
        could_be_dice = self._corners > max(
            _LEAST_CORNERS**2, _SHARE_OF_USUAL**2 * median(self._corners_of_dice or [0])
        )
        alike = _ALIKE * cv2.blur(np.abs(detail), window) + _NOISE
        moving = cv2.blur(cv2.absdiff(detail, self._last), window) > alike
        unread = (cv2.blur(cv2.absdiff(detail, self._as_read), window) > alike) & could_be_dice
        self._last, self._moved_at[moving] = detail, t
        self._unread_since = np.where(unread, np.minimum(self._unread_since, t), np.inf)
        self._readable = ~moving | (self._unread_since < t - _LONGEST_UNREAD)
        # A die is at least this large. Anything thinner is the edge of something else.
        due = cv2.erode((unread & self._readable).astype(np.uint8), np.ones((round(0.3 * die) | 1,) * 2, np.uint8))
        around = cv2.dilate(due, np.ones((round(1.3 * die) | 1,) * 2, np.uint8))
        done = self._readable & ((around > 0) | ~could_be_dice)
        np.copyto(self._as_read, detail, where=done)
        self._unread_since[done] = np.inf
        parts = map(cv2.boundingRect, cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        scale = self._scale
        return [(x / scale, y / scale, (x + across) / scale, (y + down) / scale) for x, y, across, down in parts]

    def note_die(self, x: float, y: float) -> None:
        """What is far plainer than these dice will not be read."""
        self._corners_of_dice.append(float(self._corners[self._pixel(x, y)]))

    def read_again(self, box: Box) -> None:
        """As soon as it is still, whatever it shows."""
        x0, y0, x1, y1 = (max(round(each * self._scale), 0) for each in box)
        self._as_read[y0:y1, x0:x1] = 0

    def is_readable(self, x: float, y: float) -> bool:
        return bool(self._readable[self._pixel(x, y)])

    def moved_at(self, x: float, y: float) -> float:
        return float(self._moved_at[self._pixel(x, y)])

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        height, width = self._readable.shape
        return min(max(int(y * self._scale), 0), height - 1), min(max(int(x * self._scale), 0), width - 1)
