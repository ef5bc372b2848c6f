"""Finding and opening webcams. Numbers move when cameras are plugged in, so each is known by its name and model."""

import sys
from collections.abc import Collection
from typing import NamedTuple

import cv2

from vision.arrays import Picture
from vision.capture.names import is_webcam, shown
from vision.capture.pictures import to_jpeg
from vision.errors import VisionError

_NUMBERS_TRIED = 6
_BACK_ENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}


class Webcam(NamedTuple):
    number: int
    name: str
    model: str
    path: str  # tells two of one model apart, though on Linux it moves with the number


def _back_ends() -> tuple[int, ...]:
    return _BACK_ENDS.get(sys.platform, (cv2.CAP_V4L2,))


def plugged_in(back_end: int | None = None) -> list[Webcam]:
    """Empty where the system will not say, and webcams then go by their numbers."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = enumerate_cameras(back_end or _back_ends()[0])
    except Exception:  # each system has its own ways to fail
        return []
    return [
        Webcam(each.index, " ".join(str(each.name).split()), f"{each.vid}:{each.pid}", str(each.path)) for each in found
    ]


def identified(source: str) -> str:
    """A webcam's number becomes that very webcam. Any other source is left as it is."""
    webcam = next((each for each in plugged_in() if str(each.number) == source), None) if is_webcam(source) else None
    return "\n".join(map(str, webcam)) if webcam else source


def number_of(source: str, back_end: int | None = None) -> int | None:
    """None if it is not plugged in. Each back end numbers them in its own way."""
    number, *identity = source.split("\n")
    if not identity:
        return int(number)
    alike = [each for each in plugged_in(back_end) if [each.name, each.model] == identity[:2]]
    return max(alike, key=lambda each: each.path == identity[2]).number if alike else None


def first_frame(capture: cv2.VideoCapture) -> Picture | None:
    """OpenCV raises nothing for a source that is not there, so only a frame proves one."""
    ok, frame = capture.read() if capture.isOpened() else (False, None)
    if not ok:
        capture.release()
    return frame if ok else None


def open_webcam(source: str) -> tuple[cv2.VideoCapture, Picture]:
    source = identified(source)
    for back_end in _back_ends():
        if (number := number_of(source, back_end)) is None:
            continue
        capture = cv2.VideoCapture(number, back_end)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # without it, 720p may be 10 frames a second
        if (frame := first_frame(capture)) is not None:
            return capture, frame
    raise VisionError(
        f"No picture from camera {shown(source)}. Check that it is plugged in, that no other program is using it, "
        "and that this one is allowed to."
    )


def list_webcams(skip: Collection[int] = ()) -> dict[int, bytes]:
    """A still from each camera that works."""
    stills = {}
    for number in sorted({*range(_NUMBERS_TRIED), *(each.number for each in plugged_in())} - set(skip)):
        try:
            capture, frame = open_webcam(str(number))
        except VisionError:
            continue
        for _ in range(5):  # the first frames are dark while the exposure settles
            ok, later = capture.read()
            frame = later if ok else frame
        capture.release()
        stills[number] = to_jpeg(frame, 480)
    return stills
