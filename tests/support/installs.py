"""Running farklecam where it has been installed or bundled, on Linux or under Wine."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.client import call
from tests.support.cameras import eventually
from tests.support.other_browsers import program, running

PIPED = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}  # as Wine needs them
QUIETLY = "--no-browser", "--host", "127.0.0.1", "--port", "0"
CRYPTOGRAPHY_FOR_WINE = "cryptography==42.0.0"  # Wine lacks what newer ones call


def run(*command, **how) -> bytes:
    done = subprocess.run(list(map(str, command)), check=False, **PIPED | how)
    if done.returncode:
        print(done.stdout.decode(errors="replace"))
    done.check_returncode()
    return done.stdout


def conda(folder: Path, *wanted: str) -> Path:
    run(program("micromamba"), "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *wanted)
    return folder


@contextmanager
def windows_python(folder: Path) -> Iterator[tuple[Path, dict[str, str]]]:
    """Its python.exe, and the environment in which Wine runs it. Wine lacks calls that Python 3.12 makes."""
    home = conda(folder / "python", "--platform", "win-64", "python=3.11")
    wine = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    wine |= {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree=;mshtml="}
    wine["HOME"] = str(folder)  # or its desktop would be the real one
    run(program("wine"), "wineboot", "--init", env=wine)
    # Wine's own C runtime lacks what NumPy calls, so Microsoft's goes where Windows has it.
    shutil.copy(home / "ucrtbase.dll", folder / "wine/drive_c/windows/system32")
    wine |= {"WINEDLLOVERRIDES": "ucrtbase=n,b", "WINEPATH": f"Z:{home}/Library/bin"}
    try:
        yield home / "python.exe", wine
    finally:
        subprocess.run([program("wineserver"), "-k"], env=wine, check=False)


def faces_read(farklecam, photos, **how) -> list[bytes]:
    return re.findall(rb"\.(?:jpg|heic): ([^\r\n]*)", run(*farklecam, "read", *photos, **how))


def printed(process: subprocess.Popen, pattern: bytes) -> str:
    """The pattern's group, in the next line that has it."""
    passed = []
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found[1].decode()
        passed.append(line)
    raise AssertionError(b"".join(passed).decode(errors="replace"))


def port_of(process: subprocess.Popen) -> int:
    return int(printed(process, rb"http://127\.0\.0\.1:(\d+)"))


def plays_the_demo_to_its_end(*farklecam, **how) -> str:
    with running(*farklecam, "demo", *QUIETLY, "--speed", "20", "--set", "target=1000", **PIPED | how) as demo:
        port = port_of(demo)
        return eventually(lambda: call(port, "/api/games")[1]["games"][0]["winner"], 600)
