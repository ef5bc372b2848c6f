"""Where frames come from: a webcam, a video file or a stream."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.capture.captures import SHORTEST_WAIT, Capture, are_same
from vision.capture.names import is_url, is_webcam, shown
from vision.capture.pictures import is_strip
from vision.capture.stream_clock import StreamClock
from vision.capture.streams import NO_FFMPEG, has_ffmpeg, open_stream
from vision.capture.webcams import open_webcam
from vision.errors import VisionError
from vision.messages import say

Frame = tuple[float, Picture]  # the time in seconds, and the picture

_FROZEN_AFTER = 6.0  # seconds of the very same picture; compression can repeat one until the next key frame
_MAY_BE_SHORT = 1.0  # seconds by which a whole file may fall short of the length that it states


def _open_file(name: str) -> tuple[Capture, Picture]:
    try:
        found = Path(name).is_file()
    except OSError:
        found = False
    if not found:
        raise VisionError(say("There is no video file called {name}.", name=name))
    whole_path = str(Path(name).resolve())  # so that no name is taken for a protocol
    capture = Capture(cv2.VideoCapture(whole_path))
    if (frame := capture.first_frame()) is None:
        raise VisionError(say("{name} is not a video that can be played.", name=name) if has_ffmpeg() else NO_FFMPEG)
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
        if is_strip(self._first):
            self.close()
            raise VisionError(say("The picture from {camera} is too narrow to show dice.", camera=shown(source)))
        if self.is_stream:
            self._capture.take_jpegs(cv2.CAP_PROP_FORMAT, -1)  # so that only the wanted ones are decoded
        self._get = self._capture.opencv.get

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
                    time.sleep(max(0.0, asked_at + SHORTEST_WAIT - time.monotonic()))
                t = self._live_time(clock, asked_at) if clock else self._file_time(t)
                frame = self._capture.retrieve() if wanted(t) else None
                if frame is not None and not (self.live and are_same(frame, last)):
                    fresh_at, last, proven = t, frame, True
                if frame is not None and proven and t - fresh_at <= _FROZEN_AFTER:
                    yield t, frame
                elif self._is_webcam and t - fresh_at > _FROZEN_AFTER:  # its frames are all the same, or all damaged
                    return
            if not self.live:
                self._refuse_if_cut_off(t)
        finally:
            self.close()

    def _live_time(self, clock: StreamClock, asked_at: float) -> float:
        if self._is_webcam:
            return time.monotonic()
        stamp = None if self._capture.has_jpegs else self._get(cv2.CAP_PROP_POS_MSEC) / 1000  # JPEGs carry no times
        return clock.next(asked_at, time.monotonic(), stamp)

    def _file_time(self, before: float) -> float:
        stamp, rate = self._get(cv2.CAP_PROP_POS_MSEC) / 1000, self._get(cv2.CAP_PROP_FPS)
        return stamp if stamp > before else before + 1 / (rate if 1 <= rate <= 240 else 30)

    def _refuse_if_cut_off(self, t: float) -> None:
        count, rate, read = map(self._get, (cv2.CAP_PROP_FRAME_COUNT, cv2.CAP_PROP_FPS, cv2.CAP_PROP_POS_FRAMES))
        if 0 < count < 1e8 and rate > 0 and min(count / rate - t - 1 / rate, (count - read) / rate) > _MAY_BE_SHORT:
            raise VisionError(
                say(
                    "{name} is cut off: it stops after {played} of its {whole} seconds.",
                    name=self._name,
                    played=f"{t:.1f}",
                    whole=f"{count / rate:.1f}",
                )
            )

    def close(self) -> None:
        self._capture.close()
