"""A phone as the camera. It takes over with its first frame, and only one phone feeds at a time."""

import threading
from collections import deque
from time import monotonic, sleep

from werkzeug.exceptions import Conflict, TooManyRequests

from scorekeeper.messages import say
from web import limits
from web.live.camera import TableCamera
from web.live.camera_news import source_kind
from web.live.camera_start import Opening

GONE_AFTER = 3.0  # seconds of silence, after which another phone or the camera before it may take over


class PhoneCamera:
    """Each run of a phone's camera has a name: the device's, a dot, and one that its page makes up as it starts."""

    def __init__(self, table_camera: TableCamera) -> None:
        self._table_camera = table_camera
        self._runs: deque[str] = deque(maxlen=100)  # those that have fed, the latest last
        self._arrivals: deque[float] = deque(maxlen=limits.FRAMES_A_SECOND)
        self._heard_at = 0.0
        self._displaced = "none"

    def receive(self, run: str, jpeg: bytes, t: float, pose: str = "") -> None:
        """`pose` changes when the phone is turned, or uses another lens."""
        with self._table_camera.switching:
            if self._feeding() != run:
                self._take_over(run, jpeg)
            now = self._heard_at = monotonic()
            if len(self._arrivals) == self._arrivals.maxlen and now - self._arrivals[0] < 1:
                raise TooManyRequests(
                    say("The table takes at most {most} pictures a second.", most=limits.FRAMES_A_SECOND)
                )
            self._arrivals.append(now)
            self._table_camera.note_pose(pose)
            self._table_camera.camera.push_frame(jpeg, t)

    def stop(self, run: str) -> None:
        """The table goes back to the webcam or stream that it had before, as soon as that answers."""
        with self._table_camera.switching:
            if self._feeding() != run:
                return
            self._table_camera.use("none")
            opening = Opening(self._table_camera, self._displaced, asked_for=True)
        if opening.source != "none":
            threading.Thread(target=opening.keep_trying, name="camera-start", daemon=True).start()

    def _feeding(self) -> str | None:
        return self._runs[-1] if self._runs and self._table_camera.source == "phone" else None

    def _take_over(self, run: str, jpeg: bytes) -> None:
        from vision.capture.pictures import decode_frame

        if run in self._runs:
            raise Conflict(say("The table has changed to another camera."))
        feeding = self._feeding()
        if feeding and _device(feeding) != _device(run) and monotonic() - self._heard_at < GONE_AFTER:
            raise Conflict(say("Another phone is the camera. Stop it there first."))
        decode_frame(jpeg)  # a bad frame must not displace a camera that works
        camera = self._table_camera
        if camera.source != "phone":
            source = camera.awaited if camera.source == "none" else camera.source
            self._displaced = source if source_kind(source) in ("webcam", "stream") else "none"
        camera.use("phone")
        self._runs.append(run)
        self._arrivals.clear()
        if self._displaced != "none":
            threading.Thread(target=self._stop_when_silent, args=[run], name="phone-silence", daemon=True).start()

    def _stop_when_silent(self, run: str) -> None:
        while self._feeding() == run and not self._table_camera.closed:
            sleep(GONE_AFTER / 6)
            with self._table_camera.switching:
                if self._feeding() == run and monotonic() - self._heard_at > GONE_AFTER:
                    self.stop(run)
                    self._runs.remove(run)  # it may take over again when it wakes


def _device(run: str) -> str:
    return run.partition(".")[0]
