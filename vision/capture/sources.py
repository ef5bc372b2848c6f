"""Where frames come from: a webcam, a video file or a stream."""

import re
import sys
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture
from vision.capture.pictures import to_jpeg
from vision.errors import VisionError

Frame = tuple[float, Picture]  # the time in seconds, and the picture

SCHEMES = ("http", "https", "rtsp", "rtsps")
_TIMEOUT_MS = 5000
_FROZEN_AFTER = 4.0  # seconds; a working sensor never gives the same frame twice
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
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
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
        self._can_freeze = is_webcam(source)
        if is_webcam(source):
            self._capture, self._first = _open_webcam(int(source))
        else:
            self._capture, self._first = _open_stream(source) if is_url(source) else _open_file(source)

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        """Until the source ends, drops or freezes. Frames that are not `wanted` are not converted."""
        try:
            t = fresh_at = time.monotonic() if self.live else 0.0
            last = self._first
            if not self._can_freeze:  # a frozen webcam must not seem to recover each time it is reopened
                yield t, last
            while self._capture.grab():
                t = time.monotonic() if self.live else self._file_time(t)
                ok, frame = self._capture.retrieve() if wanted(t) else (False, last)
                if not ok:
                    continue
                if not (self._can_freeze and np.array_equal(frame[::8, ::8], last[::8, ::8])):
                    fresh_at, last = t, frame
                    yield t, frame
                elif t - fresh_at > _FROZEN_AFTER:
                    return
        finally:
            self.close()

    def _file_time(self, before: float) -> float:
        stamp, rate = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, self._capture.get(cv2.CAP_PROP_FPS)
        return stamp if stamp > before else before + 1 / (rate if 1 <= rate <= 240 else 30)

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
