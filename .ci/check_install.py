"""Run by the wheel's own Python: it reads the samples as the checkout does, and its demo scores a throw."""

import importlib.util
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import cv2

checkout = Path(sys.argv[1])
installed = Path(sys.executable).with_name("farklecam")


def readings(command: Path) -> list[list[tuple[int, bool]]]:
    samples = sorted((checkout / "sample_images").glob("*.jpg"))
    lines = subprocess.run([command, "read", "--json", *samples], stdout=subprocess.PIPE, check=True).stdout
    return [sorted((die["value"], die["red"]) for die in json.loads(line)["dice"]) for line in lines.splitlines()]


def fetch(url: str) -> Any:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as reply:
        return json.load(reply)


def demo_scores_a_throw() -> bool:
    with subprocess.Popen([installed, "demo", "--no-browser", "--host", "127.0.0.1"], stdout=subprocess.PIPE) as demo:
        try:
            assert demo.stdout
            address = next(found[0].decode() for line in demo.stdout if (found := re.search(rb"http://[\w.:]+", line)))
            for _ in range(120):
                if any(game["version"] for game in fetch(f"{address}/api/games")["games"]):
                    return True
                time.sleep(0.5)
            return False
        finally:
            demo.terminate()


assert cv2.__version__.startswith("4."), cv2.__version__
assert importlib.util.find_spec("torch") is None
with_4, with_5 = readings(installed), readings(checkout / ".venv" / "bin" / "farklecam")
assert any(with_4), "no dice were read"
assert with_4 == with_5, f"OpenCV 4 and 5 disagree: {with_4} and {with_5}"
assert demo_scores_a_throw(), "the demo scored nothing in a minute"
print("The wheel works, and OpenCV 4 and 5 agree.")
