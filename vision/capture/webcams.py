"""Finding and opening webcams. Numbers move when cameras are plugged in, so each is known by its name and model."""

import re
import sys
from collections.abc import Collection
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import cv2

from vision.arrays import Picture
from vision.capture.captures import MOTION_JPEG, Capture, DirectShowCapture
from vision.capture.names import is_webcam, shown
from vision.capture.pictures import to_jpeg
from vision.errors import VisionError
from vision.messages import say

_NUMBERS_TRIED = 6
_LINUX_VIDEO_DEVICES = Path("/sys/class/video4linux")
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


def _ask_for_720p(number: int, back_end: int) -> Capture:
    webcam = cv2.VideoCapture(number, back_end)
    size = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
    jpeg, rate = (cv2.CAP_PROP_FOURCC, MOTION_JPEG), (cv2.CAP_PROP_FPS, 30)  # uncompressed, USB carries only about 10
    # V4L2 keeps the rate of the format before, so the rate comes last. DirectShow forgets the format on a new rate.
    for setting in [rate, *size, jpeg] if back_end == cv2.CAP_DSHOW else [*size, jpeg, rate]:
        with suppress(cv2.error):
            webcam.set(*setting)
    capture = DirectShowCapture(webcam) if back_end == cv2.CAP_DSHOW else Capture(webcam)
    if back_end == cv2.CAP_V4L2:
        capture.take_jpegs(cv2.CAP_PROP_CONVERT_RGB, 0)
    return capture


def open_webcam(source: str) -> tuple[Capture, Picture]:
    source = identified(source)
    for back_end in _back_ends():
        if (number := number_of(source, back_end)) is None:
            continue
        capture = _ask_for_720p(number, back_end)
        if (frame := capture.first_frame()) is not None:
            return capture, frame
    raise VisionError(
        say(
            "No picture from camera {camera}. Check that it is plugged in, that no other program is using it, "
            "and that farklecam is allowed to.",
            camera=shown(source),
        )
    )


def _is_part_of_the_processor(number: int) -> bool:
    """Linux lists a Raspberry Pi's image processors and codecs as cameras. Each hangs for 10 s when it is read."""
    places = (_LINUX_VIDEO_DEVICES / f"video{number}").resolve().parts
    return "platform" in places and not any(re.fullmatch(r"usb[0-9]+", place) for place in places)


def list_webcams(skip: Collection[int] = ()) -> dict[int, bytes]:
    """A still from each camera that works."""
    stills = {}
    numbers = {*range(_NUMBERS_TRIED), *(each.number for each in plugged_in())} - set(skip)
    for number in sorted(filterfalse(_is_part_of_the_processor, numbers)):
        try:
            capture, frame = open_webcam(str(number))
        except VisionError:
            continue
        for _ in range(5):  # the first frames are dark while the exposure settles
            if not capture.grab():
                break
            frame = frame if (later := capture.retrieve()) is None else later
        capture.close()
        stills[number] = to_jpeg(frame, 480)
    return stills
