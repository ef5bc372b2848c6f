"""OpenCV's real V4L2 code, on the made-up device in webcam.c."""

import subprocess
from pathlib import Path

import cv2
import pytest

from benchmarks.client import call
from benchmarks.serving import served
from tests.support.cameras import eventually, throw_of
from tests.support.other_browsers import program
from vision.capture.pictures import to_jpeg


@pytest.fixture
def logitech(tmp_path, monkeypatch):
    """Programs started from now on find it as webcam 0. One frame in five is empty, the first among them."""
    library, picture = tmp_path / "webcam.so", cv2.resize(throw_of("1 5")[-1], (1280, 720))
    subprocess.run(
        [program("gcc"), "-shared", "-fPIC", "-o", library, Path(__file__).with_name("webcam.c")], check=True
    )
    for number in range(10):
        untidy = to_jpeg(cv2.add(picture, (number,) * 3), 1280, 90)[:-2] + b"stray bytes before the end\xff\xd9"
        (tmp_path / f"{number}.jpg").write_bytes(untidy if number % 5 else b"")
    monkeypatch.setenv("WEBCAM_FRAMES", str(tmp_path))
    monkeypatch.setenv("LD_PRELOAD", str(library))


def test_it_runs_at_its_full_rate_in_silence_and_shows_the_dice(logitech, tmp_path):
    with served(tmp_path / "data", camera="0") as (table, port):

        def news():
            return call(port, "/_/camera/resume", {})[1]

        eventually(lambda: (news()["rate"] or 0) > 20, 60)
        eventually(lambda: sorted(die["die"] for die in news()["dice"]) == ["1", "5"])
        table.terminate()
        assert table.stderr.read() == ""
