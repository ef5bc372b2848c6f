"""Installed outside the checkout: from a wheel and a git URL, on two Pythons, and on Windows Python under Wine."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.client import call
from benchmarks.serving import FARKLECAM, ROOT
from tests.support.cameras import NetworkCamera, photo_of
from tests.support.installs import (
    CRYPTOGRAPHY_FOR_WINE,
    PIPED,
    QUIETLY,
    conda,
    faces_read,
    plays_the_demo_to_its_end,
    port_of,
    run,
    windows_python,
)
from tests.support.other_browsers import program, running

# Wine checks no certificates, so another option shows whether "Trust it" would reach FFmpeg.
OPENS_WITH_OPTIONS = """
import sys, cv2
from vision.capture.ffmpeg_options import ffmpeg_options
for options in ({}, {"protocol_whitelist": "file"}, {}):
    with ffmpeg_options(options):
        print("opens:", cv2.VideoCapture(sys.argv[1], cv2.CAP_FFMPEG).isOpened())
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(("python", "source"), [("python=3.11", "git"), ("python", "wheel")], ids=["oldest", "newest"])
def test_the_demo_plays_to_its_end(tmp_path, wheel, python, source, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    installed = conda(tmp_path / "python", python, "pip") / "bin"
    print(run(installed / "python", "--version"))
    wanted = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(installed / "python", "-m", "pip", "install", "--prefer-binary", wanted)
    assert plays_the_demo_to_its_end(installed / "farklecam", cwd=tmp_path) in ("Ann", "Bo")


@pytest.mark.parametrize(("macos", "python"), [("13.0", "3.11"), ("15.0", "3.14")])
def test_uv_gives_an_intel_mac_only_wheels_and_an_opencv_with_ffmpeg(tmp_path, wheel, monkeypatch, macos, python):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", macos)
    for_the_mac = "--python-platform", "x86_64-apple-darwin", "--python-version", python, "--only-binary=opencv-python"
    report = run(*uv_install(tmp_path), *for_the_mac, wheel)
    assert b"Building" not in report
    assert list(tmp_path.glob("cv2/.dylibs/libavcodec*"))


def uv_install(into):
    return program("uv"), "pip", "install", "--no-python-downloads", "--python", sys.executable, "--target", into


def test_windows_python_keeps_a_game_safe_from_the_store_and_makes_an_icon(tmp_path, wheel):
    with windows_python(tmp_path) as (python, wine):
        for_windows = "--python-platform", "windows", "--python-version", "3.11"
        run(*uv_install(python.parent / "Lib" / "site-packages"), *for_windows, wheel, CRYPTOGRAPHY_FOR_WINE)
        how, farklecam = {"env": wine, "cwd": tmp_path}, (program("wine"), python, "-m", "web")
        with running(*farklecam, "serve", "--data", "Zoë games", "--camera", "none", *QUIETLY, **PIPED | how) as table:
            port = port_of(table)
            game = call(port, "/api/games", {"rules": "spicy", "players": ["Zoë", "Bo"]})[1]["id"]
            for move in ("roll 1r 2r 3r 4r 5 6", "keep 1r 2r 3r 4r 5 6", "roll 1 1 1 1 2 3", "bank", "farkle"):
                assert call(port, f"/api/games/{game}/moves", {"move": move})[0] == 200
        run(*farklecam, "export", "all.json", "--data", "Zoë games", **how)

        (appdata,) = tmp_path.glob("wine/drive_c/users/*/AppData/Local")
        private = appdata / "Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local"
        private.mkdir(parents=True)
        (tmp_path / "Zoë games").rename(private / "farklecam")
        run(*farklecam, "export", "game.txt", "--game", game, **how)
        assert json.loads(run(*farklecam, "replay", "game.txt", "--json", **how))["winner"] == "Zoë"
        assert (appdata.parents[1] / "Saved Games/farklecam/farklecam.sqlite3").exists()

        with pytest.raises(subprocess.CalledProcessError) as refused:
            run(*farklecam, "serve", "--data", r"\\localhost\family\games", "--no-browser", **how)
        assert b"network share" in refused.value.output

        photos = [*(ROOT / "sample_images").glob("*.jpg")]
        assert faces_read(farklecam, photos, **how) == faces_read(FARKLECAM, photos, cwd=ROOT) != []

        with closing(NetworkCamera(photo_of("1 5"))) as camera:
            report = run(program("wine"), python, "-c", OPENS_WITH_OPTIONS, camera.url, **how)
        assert re.findall(rb"opens: (\w+)", report) == [b"True", b"False", b"True"]

        run(*farklecam, "shortcut", "--at-login", **how)
        for place in ("Desktop", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/StartUp"):
            icon = appdata.parents[1] / place / "farklecam.lnk"
            assert "-P -m web serve".encode("utf-16-le") in icon.read_bytes()
