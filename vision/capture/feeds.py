"""Brings a source's frames to the camera's watching thread."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing

from vision.capture.sources import Frame, Video
from vision.errors import VisionError

_RETRY_AFTER = 1.5
_MOST_BEHIND = 20.0  # seconds of a stream's backlog that are worked through

Wanted = Callable[[float], bool]  # whether the frame of this time is to be looked at


class Feed:
    """Holds the newest frame. On its own it is fed from outside, as by a phone."""

    ended = False
    fault = ""  # why it ended, if not for being over

    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._arrival = threading.Condition()
        self._closed = threading.Event()

    def put(self, frame: Frame) -> None:
        with self._arrival:
            self._frame = frame
            self._arrival.notify_all()

    def take(self, timeout: float) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._frame is not None or self._closed.is_set(), timeout)
            frame, self._frame = self._frame, None
            self._arrival.notify_all()
            return frame

    def close(self) -> None:
        self._closed.set()
        with self._arrival:
            self._arrival.notify_all()


class LiveFeed(Feed):
    """A webcam or stream, drained by its own thread so that frames are never stale, and reopened when it is lost."""

    def __init__(self, video: Video, reopen: Callable[[], Video], wanted: Wanted = lambda t: True) -> None:
        super().__init__()
        self._wanted = wanted
        self._thread = threading.Thread(target=self._drain, args=(video, reopen), name="camera-feed", daemon=True)
        self._thread.start()

    def _wait_until_taken(self, t: float) -> None:
        """The network holds a stream's frames meanwhile, so none of a backlog is lost."""
        with self._arrival:
            patience = t + _MOST_BEHIND - time.monotonic()
            self._arrival.wait_for(lambda: self._frame is None or self._closed.is_set(), max(patience, 0))

    def _drain(self, video: Video | None, reopen: Callable[[], Video]) -> None:
        while True:
            try:
                self._pass_on(video or reopen())
            except VisionError:
                pass  # it is still unplugged or off, and the table shows it as lost
            except Exception:  # whatever a driver does, the camera is tried again
                logging.getLogger(__name__).exception("The camera failed, and will be opened again")
            video = None
            if self._closed.wait(_RETRY_AFTER):
                return

    def _pass_on(self, video: Video) -> None:
        with closing(video):
            for frame in video.frames(self._wanted):
                if self._closed.is_set():
                    return
                if video.is_stream:
                    self._wait_until_taken(frame[0])
                self.put(frame)

    def close(self) -> None:
        super().close()
        self._thread.join(0.5)  # so that the same webcam can be opened again at once


class Playback(Feed):
    """A file or film in real time. A slow machine plays it slowly, and skips nothing."""

    def __init__(self, frames: Iterable[Frame], wanted: Wanted, speed: float = 1.0) -> None:
        super().__init__()
        self._frames, self._speed = (frame for frame in frames if wanted(frame[0])), speed
        self._last: tuple[float, float] | None = None  # the last frame's own time, and when it was shown

    def take(self, timeout: float) -> Frame | None:
        try:
            frame = next(self._frames, None)
        except VisionError as error:
            frame, self.fault = None, error.args[0]
        if frame is None:
            self.ended = True
            self._closed.wait(timeout)
            return None
        if self._last:
            self._closed.wait(self._last[1] + (frame[0] - self._last[0]) / self._speed - time.monotonic())
        self._last = frame[0], time.monotonic()
        return frame
