"""Kill the server at random moments while clients race and resend, then count what was lost or doubled."""

import itertools
import random
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any

from benchmarks.client import call
from benchmarks.killed_jobs import kill_at_work
from benchmarks.serving import served
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service

CLIENTS = 4
POINTS = 50
LONGEST_LIFE_SECONDS = 0.3  # after the first move of each run


@dataclass(frozen=True)
class Outcome:
    acknowledged: int
    lost: int
    doubled: int
    unexplained_points: int  # on the score sheet without an acknowledged move behind them, or the other way about


class Client:
    """Like a phone, it sends a move under one key until it gets an answer, even across a restart."""

    def __init__(self, name: int, game: str) -> None:
        self.acknowledged: list[str] = []
        self._keys = (f"{name}-{number}" for number in itertools.count())
        self._game = f"/api/games/{game}"
        self._unanswered: dict[str, Any] | None = None

    def race(self, port: int, moved: threading.Event) -> None:
        """Until the server dies."""
        try:
            while True:
                version = call(port, self._game)[1]["version"]
                self._unanswered = self._unanswered or {
                    "move": f"score {POINTS}",
                    "version": version,
                    "key": next(self._keys),
                }
                move = self._unanswered
                if self.settle(port):
                    moved.set()
                    call(port, f"{self._game}/moves", move | {"version": version + 1})  # as if the reply were lost
        except (OSError, HTTPException):
            return

    def settle(self, port: int) -> bool:
        """Whether the unanswered move, if there is one, turns out to count."""
        if self._unanswered is None:
            return False
        status, reply = call(port, f"{self._game}/moves", self._unanswered)
        if status not in (200, 409):
            raise RuntimeError(f"A move was answered with {status}: {reply}")
        if status == 200:
            self.acknowledged.append(self._unanswered["key"])
        self._unanswered = None
        return status == 200


def kill_repeatedly(folder: Path, kills: int, seed: int = 0) -> Outcome:
    chance = random.Random(seed)
    with Service(folder) as service:
        game_id = service.create_game(rules_named("classic", {"target": 1_000_000}), ["Ann", "Bo"]).id
    clients = [Client(name, game_id) for name in range(CLIENTS)]
    for _ in range(kills):
        moved = threading.Event()
        with ThreadPoolExecutor(CLIENTS) as threads, served(folder) as (_, port):  # leaving `served` kills it
            races = [threads.submit(client.race, port, moved) for client in clients]
            moved.wait(timeout=30)
            time.sleep(chance.uniform(0, LONGEST_LIFE_SECONDS))
        for race in races:
            race.result()
    with served(folder) as (_, port):
        for client in clients:
            client.settle(port)
    with Service(folder) as service:
        game = service.store.game(game_id)
    stored = Counter(entry.key for entry in game.entries)
    acknowledged = [key for client in clients for key in client.acknowledged]
    return Outcome(
        acknowledged=len(acknowledged),
        lost=sum(key not in stored for key in acknowledged),
        doubled=stored.total() - len(stored),
        unexplained_points=sum(seat.total for seat in game.state.seats) - POINTS * len(acknowledged),
    )


def run(kills: int = 1000) -> dict[str, str]:
    """A tenth of the kills fall on upgrades, and a tenth on imports."""
    tenth = kills // 10
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A new game now and then, or each start would spend most of its time loading it.
        outcomes = [kill_repeatedly(folder / str(seed), tenth, seed) for seed in range(8)]
        upgrades, imports = (kill_at_work(folder / job, job, tenth) for job in ("upgrade", "import"))
    acknowledged, lost, doubled, unexplained = (
        sum(map(abs, each)) for each in zip(*map(astuple, outcomes), strict=True)
    )
    return {
        f"Moves acknowledged across {8 * tenth} kills, with {CLIENTS} clients racing": f"{acknowledged:,}",
        "Of those, lost": str(lost),
        "Of those, stored twice": str(doubled),
        "Points that those moves do not account for": str(unexplained),
        f"Upgrades from format 1, killed {tenth} times": upgrades,
        f"Imports, killed {tenth} times": imports,
    }
