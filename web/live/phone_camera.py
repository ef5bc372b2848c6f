"""A phone as the camera. It takes over with its first frame, and only one phone feeds at a time."""

from collections import deque
from contextlib import suppress
from time import monotonic

from werkzeug.exceptions import Conflict, TooManyRequests

from vision.errors import VisionError
from web import limits
from web.live.camera import TableCamera
from web.live.camera_news import source_kind

GONE_AFTER = 3.0  # seconds of silence, after which another phone may take over


class PhoneCamera:
    """A phone is known by a random name that its page makes up each time it starts."""

    def __init__(self, table_camera: TableCamera) -> None:
        self._table_camera = table_camera
        self._phones: deque[str] = deque(maxlen=100)  # those that have fed, the latest last
        self._arrivals: deque[float] = deque(maxlen=limits.FRAMES_A_SECOND)
        self._displaced = "none"

    def receive(self, phone: str, jpeg: bytes, t: float) -> None:
        with self._table_camera.switching:
            if self._feeding() != phone:
                self._take_over(phone, jpeg)
            now = monotonic()
            if len(self._arrivals) == self._arrivals.maxlen and now - self._arrivals[0] < 1:
                raise TooManyRequests(f"The table takes at most {limits.FRAMES_A_SECOND} frames a second.")
            self._arrivals.append(now)
            self._table_camera.camera.push_frame(jpeg, t)

    def stop(self, phone: str) -> None:
        """The table goes back to the webcam or stream that it had before."""
        with self._table_camera.switching:
            if self._feeding() == phone:
                self._table_camera.use("none")
                with suppress(VisionError):
                    self._table_camera.use(self._displaced)

    def _feeding(self) -> str | None:
        return self._phones[-1] if self._phones and self._table_camera.source == "phone" else None

    def _take_over(self, phone: str, jpeg: bytes) -> None:
        from vision.capture.pictures import decode_picture

        if phone in self._phones:
            raise Conflict("The table has changed to another camera.")
        if self._feeding() and monotonic() - self._arrivals[-1] < GONE_AFTER:
            raise Conflict("Another phone is the camera. Stop it there first.")
        decode_picture(jpeg, limits.FRAME_PIXELS)  # a bad frame must not displace a camera that works
        source = self._table_camera.source
        if source != "phone":
            self._displaced = source if source_kind(source) in ("webcam", "stream") else "none"
        self._table_camera.use("phone")
        self._phones.append(phone)
        self._arrivals.clear()
