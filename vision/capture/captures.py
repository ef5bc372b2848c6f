"""OpenCV's video capture, made safe: a bad frame is skipped, and raises and prints nothing."""

import time

import cv2

from vision.arrays import Picture
from vision.capture.pictures import decode_picture
from vision.errors import VisionError

MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG")
SHORTEST_WAIT = 1 / 90  # seconds between two looks at a webcam that does not wait for a new frame

_FIRST_FRAME_TRIES = 10  # a webcam's first few frames can be empty
_END_OF_JPEG = b"\xff\xd9"  # some cameras leave it out


def are_same(one: Picture, other: Picture) -> bool:
    return one.shape == other.shape and cv2.norm(one, other, cv2.NORM_INF) == 0


class Capture:
    def __init__(self, opened: cv2.VideoCapture) -> None:
        self.opencv = opened
        self._gives_jpegs = False

    def take_jpegs(self, setting: int, value: int) -> None:
        """Where frames are JPEGs, has OpenCV hand them over undecoded, by this setting of its back end.

        OpenCV's decoder prints a warning for every frame of some webcams. Pillow's is silent.
        """
        if self.has_jpegs:
            self._gives_jpegs = self.opencv.set(setting, value)

    @property
    def has_jpegs(self) -> bool:
        return self.opencv.get(cv2.CAP_PROP_FOURCC) in (MOTION_JPEG, cv2.VideoWriter.fourcc(*"mjpe"))

    def grab(self) -> bool:
        """Moves on to the next frame. False if there is none."""
        try:
            return self.opencv.grab()
        except cv2.error:
            return False

    def retrieve(self) -> Picture | None:
        """The frame that was grabbed, or None if it is damaged."""
        try:
            ok, frame = self.opencv.retrieve()
            if not ok or frame is None:
                return None
            return decode_picture(frame.tobytes() + _END_OF_JPEG) if self._gives_jpegs else frame
        except (cv2.error, VisionError):
            return None

    def first_frame(self) -> Picture | None:
        """OpenCV raises nothing for a source that is not there, so only a frame proves one. With none, it is closed."""
        for _ in range(_FIRST_FRAME_TRIES):
            if not self.grab():
                break
            if (frame := self.retrieve()) is not None:
                return frame
        self.close()
        return None

    def close(self) -> None:
        self.opencv.release()


class DirectShowCapture(Capture):
    """DirectShow's `grab` does not wait for a new frame, so this one reads until the picture changes."""

    _frame: Picture | None = None

    def grab(self) -> bool:
        last, give_up_at = self._frame, time.monotonic() + 1
        while super().grab():
            self._frame = super().retrieve()
            if self._frame is None or last is None or not are_same(self._frame, last) or time.monotonic() > give_up_at:
                return True
            time.sleep(SHORTEST_WAIT)
        return False

    def retrieve(self) -> Picture | None:
        return self._frame
