"""Where frames come from: a webcam, a video file or a stream."""

import re
import sys
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.capture.pictures import to_jpeg
from vision.capture.stream_clock import StreamClock
from vision.errors import VisionError

Frame = tuple[float, Picture]  # the time in seconds, and the picture

SCHEMES = ("http", "https", "rtsp", "rtsps")
_OPEN_TIMEOUT_MS = 5000
_READ_TIMEOUT_MS = 15_000  # a stream that stalls may yet send what it has held back
_FROZEN_AFTER = 6.0  # seconds of the very same picture; compression can repeat one until the next key frame
_MAY_BE_SHORT = 1.0  # seconds by which a whole file may fall short of the length that it states
_MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG"), cv2.VideoWriter.fourcc(*"mjpe")
_WEBCAMS_TRIED = 6
_BACK_ENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}


def is_webcam(source: str) -> bool:
    return re.fullmatch(r"[0-9]{1,3}", source) is not None


def is_url(source: str) -> bool:
    return "://" in source


def shown(source: str) -> str:
    """The source with anything that may be a password hidden."""
    if not is_url(source):
        return source
    return re.sub(r"\?.*", "?…", re.sub(r"(?<=://).*@", "…@", source, flags=re.DOTALL), flags=re.DOTALL)


def _first_frame(capture: cv2.VideoCapture) -> Picture | None:
    """OpenCV raises nothing for a source that is not there, so only a frame proves one."""
    ok, frame = capture.read() if capture.isOpened() else (False, None)
    if not ok:
        capture.release()
    return frame if ok else None


def _open_webcam(index: int) -> tuple[cv2.VideoCapture, Picture]:
    for back_end in _BACK_ENDS.get(sys.platform, (cv2.CAP_V4L2,)):
        capture = cv2.VideoCapture(index, back_end)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # without it, 720p may be 10 frames a second
        if (frame := _first_frame(capture)) is not None:
            return capture, frame
    raise VisionError(
        f"No picture from camera {index}. Check that it is plugged in, that no other program is using it, "
        "and that this one is allowed to."
    )


def _open_stream(url: str) -> tuple[cv2.VideoCapture, Picture]:
    if url.partition("://")[0].lower() not in SCHEMES:
        raise VisionError("A stream's address starts with http://, https://, rtsp:// or rtsps://.")
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    if (frame := _first_frame(capture)) is None:
        raise VisionError(f"No picture from {shown(url)}. Check the address, and that the camera is on.")
    return capture, frame


def _open_file(name: str) -> tuple[cv2.VideoCapture, Picture]:
    try:
        found = Path(name).is_file()
    except OSError:
        found = False
    if not found:
        raise VisionError(f"There is no video file called {name}.")
    capture = cv2.VideoCapture(str(Path(name).resolve()))  # a whole path, so that no name is taken for a protocol
    if (frame := _first_frame(capture)) is None:
        raise VisionError(f"{name} is not a video that can be played.")
    return capture, frame


class Video:
    """An open source. Raises VisionError if it gives no picture."""

    def __init__(self, source: str) -> None:
        self.live = is_webcam(source) or is_url(source)
        self._name, self._is_webcam, self.is_stream = source, is_webcam(source), is_url(source)
        if self._is_webcam:
            self._capture, self._first = _open_webcam(int(source))
        else:
            self._capture, self._first = _open_stream(source) if is_url(source) else _open_file(source)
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


def list_webcams(skip: Collection[int] = ()) -> dict[int, bytes]:
    """A still from each camera that works. OpenCV cannot give their names."""
    stills = {}
    for index in (index for index in range(_WEBCAMS_TRIED) if index not in skip):
        try:
            capture, frame = _open_webcam(index)
        except VisionError:
            continue
        for _ in range(5):  # the first frames are dark while the exposure settles
            ok, later = capture.read()
            frame = later if ok else frame
        capture.release()
        stills[index] = to_jpeg(frame, 480)
    return stills
