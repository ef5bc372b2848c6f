"""How long the server takes to show its first page, and to stop with screens connected."""

import compileall
import signal
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.client import open_stream
from benchmarks.serving import ROOT, served

RUNS = 5
SCREENS = 12


def start_and_stop(folder: Path) -> tuple[float, float]:
    begun = time.perf_counter()
    with served(folder) as (process, port), ExitStack() as screens:
        with open_stream(port, "/new") as page:
            page.read()
        started = time.perf_counter() - begun
        for _ in range(SCREENS):
            screens.enter_context(open_stream(port, "/_/events")).readline()
        begun = time.perf_counter()
        process.send_signal(signal.SIGINT)
        process.wait()
        return started, time.perf_counter() - begun


def run() -> dict[str, str]:
    for package in ("scorekeeper", "vision", "web"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as folder:
        starts, stops = zip(*(start_and_stop(Path(folder)) for _ in range(RUNS)), strict=True)
    return {
        "From the command to the first page": f"{median(starts):.2f} s (slowest of {RUNS}: {max(starts):.2f} s)",
        f"Ctrl-C with {SCREENS} screens connected": f"{median(stops):.2f} s (slowest of {RUNS}: {max(stops):.2f} s)",
    }
