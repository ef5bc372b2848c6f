"""How long a move takes to reach every screen, while the camera reads a drawn 720p film."""

import itertools
import json
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from statistics import quantiles

import cv2

from benchmarks.client import call, open_stream
from benchmarks.serving import served
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from vision.drawing.film import Film
from vision.drawing.habits import Act

MOVES = 100
SECONDS_BETWEEN_MOVES = 0.2
FILM_RATE, FILM_SIZE, FILM_SECONDS = 15, (1280, 720), 60
USUAL_TURNS = 60
CASES = ((12, USUAL_TURNS), (120, USUAL_TURNS), (12, 10 * USUAL_TURNS))  # screens, and turns already played
VERSION = re.compile(rb'"version":(\d+)')


def write_film(path: Path) -> None:
    acts = [Act(("1", "5", "3", "3", "4", "6"), (0, 1)), Act(("1", "2", "2", "4"), ())]
    frames = [cv2.resize(picture, FILM_SIZE) for _, picture in Film(acts, seed=1, rate=FILM_RATE)]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FILM_RATE, FILM_SIZE)
    for frame in itertools.islice(itertools.cycle(frames), FILM_RATE * FILM_SECONDS):
        video.write(frame)
    video.release()


class Screen(threading.Thread):
    """Notes when each version of the game arrives."""

    def __init__(self, stream: HTTPResponse) -> None:
        super().__init__(daemon=True)
        self.arrivals: list[tuple[int, float]] = []
        self.camera_states: set[str] = set()
        self._stream = stream
        self.start()

    def run(self) -> None:
        for line in self._lines():
            if version := VERSION.search(line):
                self.arrivals.append((int(version[1]), time.perf_counter()))
            elif b'"advice"' in line:
                self.camera_states.add(json.loads(line.removeprefix(b"data: "))["state"])

    def first_showed(self, version: int) -> float:
        return min(when for shown, when in self.arrivals if shown >= version)

    def _lines(self) -> Iterator[bytes]:
        with closing(self._stream), suppress(OSError, HTTPException):  # the server is killed at the end
            yield from self._stream


def delays(folder: Path, film: Path, screen_count: int, turns: int) -> list[float]:
    """For each move, the seconds from sending it until the last screen has it."""
    with Service(folder) as service:
        game = service.create_game(rules_named("spicy", {"target": 1_000_000}), ["Ann", "Bo", "Cy", "Di"]).id
        for _ in range(turns):
            service.play(game, "roll 1 5 3 3 4 6; keep 1 5; roll 1 2 2 4; bank")
    sent = []
    with served(folder, "--camera", str(film)) as (_, port):
        screens = [Screen(open_stream(port, f"/_/events?game={game}")) for _ in range(screen_count)]
        time.sleep(3)  # for the camera to open
        for number in range(MOVES):
            begun = time.perf_counter()
            status, state = call(port, f"/api/games/{game}/moves", {"move": "score 50", "key": str(number)})
            if status != 200:
                raise RuntimeError(f"A move was refused: {state}")
            sent.append((state["version"], begun))
            time.sleep(SECONDS_BETWEEN_MOVES)
        time.sleep(1)
    if not screens[0].camera_states & {"watching", "hand"}:
        raise RuntimeError(f"The camera was not running: it was {screens[0].camera_states}")
    return [max(screen.first_showed(version) for screen in screens) - begun for version, begun in sent]


def run() -> dict[str, str]:
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        film = Path(scratch, "film.avi")
        write_film(film)
        for screen_count, turns in CASES:
            percentiles = quantiles(delays(Path(scratch, f"{screen_count}-{turns}"), film, screen_count, turns), n=100)
            name = f"A move reaches {screen_count} screens, {turns} turns into a game, with the camera running"
            figures[name] = f"{percentiles[49] * 1000:.0f} ms median, {percentiles[94] * 1000:.0f} ms at p95"
    return figures
