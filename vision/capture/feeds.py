"""Brings a source's frames to the camera's watching thread."""

import threading
import time
from collections.abc import Callable, Iterable

from vision.capture.sources import Frame, Video
from vision.errors import VisionError

_RETRY_AFTER = 1.5
_BUSY_GAP, _IDLE_GAP = 0.06, 0.12  # least seconds between the frames that are passed on


class Feed:
    """Holds the newest frame. On its own it is fed from outside, as by a phone."""

    ended = False
    idle = False  # set by whoever takes the frames, when fewer will do

    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._arrival = threading.Condition()
        self._closed = threading.Event()

    def put(self, frame: Frame) -> None:
        with self._arrival:
            self._frame = frame
            self._arrival.notify()

    def take(self, timeout: float) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._frame is not None or self._closed.is_set(), timeout)
            frame, self._frame = self._frame, None
            return frame

    def close(self) -> None:
        self._closed.set()
        with self._arrival:
            self._arrival.notify()


class LiveFeed(Feed):
    """A webcam or stream, drained by its own thread so that frames are never stale, and reopened when it is lost."""

    def __init__(self, video: Video, reopen: Callable[[], Video]) -> None:
        super().__init__()
        self._sent_at = -1e9
        self._thread = threading.Thread(target=self._drain, args=(video, reopen), name="camera-feed", daemon=True)
        self._thread.start()

    def _wanted(self, t: float) -> bool:
        return t - self._sent_at >= (_IDLE_GAP if self.idle else _BUSY_GAP)

    def _drain(self, video: Video | None, reopen: Callable[[], Video]) -> None:
        while True:
            if video:
                for frame in video.frames(self._wanted):
                    if self._closed.is_set():
                        break
                    self._sent_at = frame[0]
                    self.put(frame)
                video.close()
            if self._closed.wait(_RETRY_AFTER):
                return
            try:
                video = reopen()
            except VisionError:
                video = None

    def close(self) -> None:
        super().close()
        self._thread.join(0.5)  # so that the same webcam can be opened again at once


class Playback(Feed):
    """A file or film in real time. A slow machine plays it slowly, and skips nothing."""

    def __init__(self, frames: Iterable[Frame], speed: float = 1.0) -> None:
        super().__init__()
        self._frames, self._speed = iter(frames), speed
        self._last: tuple[float, float] | None = None  # the last frame's own time, and when it was shown

    def take(self, timeout: float) -> Frame | None:
        frame = next(self._frames, None)
        if frame is None:
            self.ended = True
            self._closed.wait(timeout)
            return None
        if self._last:
            self._closed.wait(self._last[1] + (frame[0] - self._last[0]) / self._speed - time.monotonic())
        self._last = frame[0], time.monotonic()
        return frame
