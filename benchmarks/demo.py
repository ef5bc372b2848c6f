"""The demo through the running server: the table's game beside the one that was drawn."""

import re
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.client import call
from benchmarks.serving import FARKLECAM, ROOT
from scorekeeper.formats.records import read_record

SEEDS = (2, *range(5000, 5019))  # the default, and others on which nothing is tuned
_STALLED_SECONDS = 90

Result = tuple[list[int], str | None]  # the totals and the winner


def results(*options: str) -> tuple[Result, Result]:
    """The table's, and the drawn game's."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "drawn.txt"
        quiet = ["--speed", "20", "--no-browser", "--host", "127.0.0.1", "--port", "0", "--drawn", str(file)]
        with subprocess.Popen(
            [*FARKLECAM, "demo", *quiet, *options], cwd=ROOT, stdout=subprocess.PIPE, text=True
        ) as demo:
            try:
                address = demo.stdout and re.search(r"http://127\.0\.0\.1:(\d+)", demo.stdout.readline())
                assert address
                scored = _at_the_end(int(address[1]))
            finally:
                demo.terminate()
        drawn = read_record(file.read_bytes()).state
    return scored, ([seat.total for seat in drawn.seats], drawn.seats[drawn.winners[0]].name)


def _at_the_end(port: int) -> Result:
    address = f"/api/games/{call(port, '/api/games')[1]['games'][0]['id']}"
    version, changed_at = -1, time.monotonic()
    while not (state := call(port, address)[1])["winner"] and time.monotonic() - changed_at < _STALLED_SECONDS:
        if state["version"] != version:
            version, changed_at = state["version"], time.monotonic()
        time.sleep(0.5)
    return [player["total"] for player in state["players"]], state["winner"]


def run(seeds: Iterable[int] = SEEDS) -> dict[str, str]:
    played = {seed: results("--seed", str(seed)) for seed in seeds}
    wrong = [str(seed) for seed, (scored, drawn) in played.items() if scored != drawn]
    return {
        "The drawn game's totals and winner": f"{len(played) - len(wrong)} of {len(played)}",
        "Seeds that were wrong": ", ".join(wrong) or "None",
    }
