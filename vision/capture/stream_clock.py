"""When each frame of a stream was taken. Arrival will not do, since a stream can stall and then send its backlog."""

from collections import deque
from statistics import median

_LONGEST_STEP = 60.0  # seconds; a larger jump in a stream's own times is a restart of them
_STALL, _BACKLOG = 3.0, 0.3  # waits for a frame, in its usual intervals


class StreamClock:
    def __init__(self, now: float) -> None:
        self.t = now
        self._stamp: float | None = None
        self._arrived_at = now
        self._intervals: deque[float] = deque(maxlen=30)

    def next(self, asked_at: float, now: float, stamp: float | None) -> float:
        """`stamp` is the frame's own time, if it has one."""
        last, self._stamp = self._stamp, stamp
        interval, waited = now - self._arrived_at, now - asked_at
        self._arrived_at = now
        if stamp is not None and last is not None and 0 < stamp - last < _LONGEST_STEP:
            self.t += stamp - last
            return self.t
        usual = median(self._intervals) if self._intervals else interval
        if waited > _BACKLOG * usual or not self._intervals:
            self._intervals.append(interval)
        if _BACKLOG * usual < waited < _STALL * usual:
            self.t = max(self.t, now)  # it has caught up, so any time not accounted for had no frames
        else:
            self.t = max(self.t + 1e-3, min(self.t + usual, now))
        return self.t
