"""Running the real `farklecam` command."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FARKLECAM = [sys.executable, "-m", "web"]
ROOT = Path(__file__).parents[1]


@contextmanager
def served(folder: Path, *options: str, camera: str | None = "none") -> Iterator[tuple[subprocess.Popen[str], int]]:
    """A server in a process of its own, and its port."""
    quiet = [*(["--camera", camera] if camera else []), "--no-browser", "--host", "127.0.0.1", "--port", "0"]
    command = [*FARKLECAM, "serve", "--data", str(folder), *quiet, *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout and process.stderr
            address = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, int(address[1])
        finally:
            process.kill()
