"""How many frames a second a source really gives, which is often fewer than it was asked for."""

from collections import deque
from statistics import median_high

LEAST_GOOD_RATE = 9  # simulated games are scored as well at 10 as at 15, and worse at 7

_SPAN = 2.0  # seconds in which frames are counted
_SPANS_KEPT = 3  # so that one stall does not show


class FrameRate:
    def __init__(self) -> None:
        self.per_second: int | None = None  # None until it has been measured
        self._rates: deque[float] = deque(maxlen=_SPANS_KEPT)
        self._since: float | None = None
        self._frames = 0

    @property
    def is_low(self) -> bool:
        return self.per_second is not None and self.per_second < LEAST_GOOD_RATE

    def count(self, t: float) -> None:
        """`t` is the frame's time by the source's own clock."""
        self._frames += 1
        if self._since is None or t < self._since:
            self._since, self._frames = t, 0
        elif t - self._since >= _SPAN:
            self._rates.append(self._frames / (t - self._since))
            self._since, self._frames = t, 0
            if len(self._rates) > 1:  # the first count alone includes the camera's start
                self.per_second = round(median_high(self._rates))
