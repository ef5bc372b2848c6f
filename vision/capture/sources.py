"""Where frames come from: a webcam, a video file or a stream."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.capture.names import is_url, is_webcam
from vision.capture.stream_clock import StreamClock
from vision.capture.streams import NO_FFMPEG, has_ffmpeg, open_stream
from vision.capture.webcams import first_frame, open_webcam
from vision.errors import VisionError

Frame = tuple[float, Picture]  # the time in seconds, and the picture

_FROZEN_AFTER = 6.0  # seconds of the very same picture; compression can repeat one until the next key frame
_MAY_BE_SHORT = 1.0  # seconds by which a whole file may fall short of the length that it states
_MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG"), cv2.VideoWriter.fourcc(*"mjpe")
_SHORTEST_WAIT = 1 / 90  # DirectShow does not wait for a new frame, so without this its loop would spin


def _open_file(name: str) -> tuple[cv2.VideoCapture, Picture]:
    try:
        found = Path(name).is_file()
    except OSError:
        found = False
    if not found:
        raise VisionError(f"There is no video file called {name}.")
    capture = cv2.VideoCapture(str(Path(name).resolve()))  # a whole path, so that no name is taken for a protocol
    if (frame := first_frame(capture)) is None:
        raise VisionError(f"{name} is not a video that can be played.{'' if has_ffmpeg() else f' {NO_FFMPEG}'}")
    return capture, frame


class Video:
    """An open source. Raises VisionError if it gives no picture."""

    def __init__(self, source: str) -> None:
        self.live = is_webcam(source) or is_url(source)
        self._name, self._is_webcam, self.is_stream = source, is_webcam(source), is_url(source)
        if self._is_webcam:
            self._capture, self._first = open_webcam(source)
        else:
            self._capture, self._first = open_stream(source) if is_url(source) else _open_file(source)
        # Motion JPEG has no times of its own, and its frames need not be decoded unless they are wanted.
        self._is_jpegs = is_url(source) and self._capture.get(cv2.CAP_PROP_FOURCC) in _MOTION_JPEG
        self._undecoded = self._is_jpegs and self._capture.set(cv2.CAP_PROP_FORMAT, -1)

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        """Until the source ends or drops. Only `wanted` frames are converted, and a frozen camera gives none.

        Raises VisionError at the end of a file that has been cut off.
        """
        try:
            clock = StreamClock(time.monotonic()) if self.live else None
            t = fresh_at = clock.t if clock else 0.0
            # A frozen webcam must not seem to recover when it is reopened.
            last, proven = self._first, not self._is_webcam
            if proven and wanted(t):
                yield t, last
            while True:
                asked_at = time.monotonic()
                if not self._capture.grab():
                    break
                if self._is_webcam:
                    time.sleep(max(0.0, asked_at + _SHORTEST_WAIT - time.monotonic()))
                t = self._live_time(clock, asked_at) if clock else self._file_time(t)
                if (frame := self._retrieve() if wanted(t) else None) is None:
                    continue
                if not (self.live and frame.shape == last.shape and cv2.norm(frame, last, cv2.NORM_INF) == 0):
                    fresh_at, last, proven = t, frame, True
                if proven and t - fresh_at <= _FROZEN_AFTER:
                    yield t, frame
                elif self._is_webcam and t - fresh_at > _FROZEN_AFTER:
                    return
            if not self.live:
                self._refuse_if_cut_off(t)
        finally:
            self.close()

    def _retrieve(self) -> Picture | None:
        ok, frame = self._capture.retrieve()
        return None if not ok else cv2.imdecode(frame, cv2.IMREAD_COLOR) if self._undecoded else frame

    def _live_time(self, clock: StreamClock, asked_at: float) -> float:
        if self._is_webcam:
            return time.monotonic()
        stamp = None if self._is_jpegs else self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return clock.next(asked_at, time.monotonic(), stamp)

    def _file_time(self, before: float) -> float:
        stamp, rate = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, self._capture.get(cv2.CAP_PROP_FPS)
        return stamp if stamp > before else before + 1 / (rate if 1 <= rate <= 240 else 30)

    def _refuse_if_cut_off(self, t: float) -> None:
        count, rate, read = map(
            self._capture.get, (cv2.CAP_PROP_FRAME_COUNT, cv2.CAP_PROP_FPS, cv2.CAP_PROP_POS_FRAMES)
        )
        if 0 < count < 1e8 and rate > 0 and min(count / rate - t - 1 / rate, (count - read) / rate) > _MAY_BE_SHORT:
            raise VisionError(f"{self._name} is cut off: it stops after {t:.1f} of its {count / rate:.1f} seconds.")

    def close(self) -> None:
        self._capture.release()
