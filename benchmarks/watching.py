"""What watching costs: a real `farklecam` process on drawn video. It reads /proc, so it needs Linux."""

import itertools
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import cv2
import numpy as np

from benchmarks.serving import FARKLECAM, served
from vision.capture.pictures import to_jpeg
from vision.drawing.film import Film
from vision.drawing.habits import Act, Habits
from vision.drawing.stage import kitchen

_TURN = [Act(("1", "5r", "3", "3", "4", "6"), keep=(0, 1)), Act(("2", "3", "4", "6"))]
_RATE = 30


def _jpegs(size: tuple[int, int], edge: float, acts: list[Act], thinking: float) -> list[bytes]:
    setting = replace(kitchen(np.random.default_rng(1), size), edge=edge)
    return [to_jpeg(frame, max(size)) for _, frame in Film(acts, 1, setting, Habits(thinking=thinking), _RATE)]


@contextmanager
def _table_watching(jpegs: Iterable[bytes]) -> Iterator[int]:
    """Serves the frames as a network camera does, and gives the process id of a table that watches them."""

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            started = time.monotonic()
            for index, jpeg in enumerate(jpegs):
                time.sleep(max(0, started + index / _RATE - time.monotonic()))
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                try:
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
                except ConnectionError:
                    return

        def log_message(self, *arguments: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Stream) as camera, tempfile.TemporaryDirectory() as data:
        threading.Thread(target=camera.handle_request, daemon=True).start()
        with served(Path(data), "--camera", f"http://127.0.0.1:{camera.server_port}/") as (table, _):
            yield table.pid


def _megabytes(process: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024 / 1e6


def _cpu_seconds(process: int) -> float:
    return sum(map(int, Path(f"/proc/{process}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def _resting_share_of_a_core() -> float:
    jpegs = _jpegs((1280, 720), 50, _TURN[:1], thinking=2)
    with _table_watching(itertools.chain(jpegs[:60], itertools.cycle(jpegs[60:90]))) as table:
        time.sleep(12)
        before = _cpu_seconds(table)
        time.sleep(20)
        return (_cpu_seconds(table) - before) / 20


def _peak_at_1080p() -> float:
    with _table_watching(itertools.cycle(_jpegs((1920, 1080), 30, _TURN, thinking=1))) as table:
        time.sleep(30)
        return _megabytes(table, "VmHWM")


def _memory_over_an_hour() -> tuple[float, float, int]:
    """An hour of 720p with a turn each minute, as fast as it decodes: memory after the third turn, and the last."""
    frames = _jpegs((1280, 720), 50, _TURN, thinking=1)[::3]
    with tempfile.TemporaryDirectory() as folder:
        minute, hour = Path(folder) / "minute.m2v", Path(folder) / "hour.m2v"
        writer = cv2.VideoWriter(str(minute), cv2.VideoWriter.fourcc(*"MPG2"), 10, (1280, 720))
        for jpeg in frames + frames[-1:] * (600 - len(frames)):
            writer.write(np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)))
        writer.release()
        with hour.open("wb") as file:  # a raw stream can simply be repeated
            for _ in range(61):
                file.write(minute.read_bytes())
        with subprocess.Popen([*FARKLECAM, "watch", "--json", hour], stdout=subprocess.PIPE) as watch:
            sizes = [_megabytes(watch.pid, "VmRSS") for _ in itertools.islice(watch.stdout or (), 120)]
            watch.terminate()
    return sizes[5], sizes[-1], len(sizes)


def run() -> dict[str, str]:
    early, late, throws = _memory_over_an_hour()
    return {
        "A resting table at 720p, 30 frames a second": f"{_resting_share_of_a_core():.0%} of one core",
        "Peak memory on a 1080p stream": f"{_peak_at_1080p():.0f} MB",
        "Memory over an hour of 720p": f"{early:.0f} MB after 3 minutes, {late:.0f} MB after {throws} throws",
    }
