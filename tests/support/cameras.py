"""Stand-ins for cameras. All they fake is the picture: the reader and the tracker are the real ones."""

import base64
import queue
import random
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any

import numpy as np

from vision.arrays import Picture
from vision.capture.pictures import decode_picture, to_jpeg
from vision.drawing.film import Film
from vision.drawing.habits import Act
from vision.drawing.stage import kitchen

RATE = 15
SIZE = (640, 360)


def film_of(*acts: Act, rate: int = RATE) -> Film:
    return Film(acts, 1, kitchen(np.random.default_rng(1), SIZE), rate=rate)


@cache
def throw_of(dice: str) -> list[Picture]:
    """An empty table, then these dice rolling in and coming to rest in the right three quarters of it."""
    frames = iter(film_of(Act(tuple(dice.split()))))
    return [next(frames)[1] for _ in range(round(2.2 * RATE))]


def photo_of(dice: str) -> bytes:
    return to_jpeg(throw_of(dice)[-1], 640, 90)


def empty_table() -> Picture:
    return throw_of("1")[0]


def eventually(check: Callable[[], Any], seconds: float = 20) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class DrawnTable:
    """A film that lies still until it is told to throw."""

    def __init__(self) -> None:
        self._coming: queue.Queue[Picture] = queue.Queue()

    def throw(self, dice: str) -> None:
        """Returns once the camera has looked at every frame of it."""
        pictures = throw_of(dice)
        for picture in [*pictures, *pictures[-1:] * RATE]:
            self._coming.put(picture)
        eventually(self._coming.empty)

    def __iter__(self) -> Iterator[tuple[float, Picture]]:
        picture = empty_table()
        for number in count():
            with suppress(queue.Empty):
                picture = self._coming.get(timeout=0.05)
            yield number / RATE, picture


class FakeWebcam:
    """Takes the place of OpenCV's capture. `plugged_in` maps each index to what that webcam sees."""

    def __init__(self, plugged_in: dict[int, Picture], index: int) -> None:
        self._plugged_in, self._index, self._flicker = plugged_in, index, count()

    def isOpened(self) -> bool:
        return self._index in self._plugged_in

    def grab(self) -> bool:
        time.sleep(1 / RATE)
        return self.isOpened()

    def retrieve(self) -> tuple[bool, Picture | None]:
        picture = self._plugged_in.get(self._index)
        return (False, None) if picture is None else (True, picture ^ (next(self._flicker) % 2))

    def get(self, _: int) -> float:
        return 0

    def set(self, *_: object) -> bool:
        return True

    def release(self) -> None:
        pass


def plug_in_webcams(monkeypatch: Any) -> dict[int, Picture]:
    """No test may switch on a real webcam. Add to the result to plug in a fake one."""
    import cv2

    plugged_in: dict[int, Picture] = {}
    real = cv2.VideoCapture

    def capture(source: int | str, *settings: Any) -> Any:
        return FakeWebcam(plugged_in, source) if isinstance(source, int) else real(source, *settings)

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr("vision.capture.webcams.plugged_in", lambda back_end=None: [])
    return plugged_in


class NetworkCamera:
    """A motion-JPEG stream on this machine, behind a password."""

    PASSWORD = "hunter2"

    def __init__(self, jpeg: bytes, tls: ssl.SSLContext | None = None) -> None:
        self.on = True
        camera = self
        login = "Basic " + base64.b64encode(f"ann:{self.PASSWORD}".encode()).decode()
        self.frozen = False
        jpegs = jpeg, to_jpeg(decode_picture(jpeg) ^ 1, 4000, 90)  # a sensor never gives the same frame twice
        parts = [
            b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(j), j) for j in jpegs
        ]

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                let_in = self.headers["Authorization"] == login
                self.send_response(503 if not camera.on else 200 if let_in else 401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while let_in and camera.on:
                        self.wfile.write(parts[not camera.frozen and random.random() < 0.5])
                        time.sleep(1 / 30)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://ann:{self.PASSWORD}@127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        self.on = False
        self._server.shutdown()
        self._server.server_close()
