"""Installed outside the checkout: from a wheel and a git URL, on two Pythons, and on Windows Python under Wine."""

import json
import os
import re
import subprocess
import sys

import pytest

from benchmarks.client import call
from benchmarks.serving import FARKLECAM, ROOT
from tests.support.cameras import eventually
from tests.support.other_browsers import program, running


def run(*command, **how):
    return subprocess.run(
        list(map(str, command)),
        check=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        **how,
    ).stdout


def conda(folder, *wanted):
    run(program("micromamba"), "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *wanted)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("*.whl"))


def faces_read(farklecam, photos, **how):
    return re.findall(rb"\.jpg: ([^\r\n]*)", run(*farklecam, "read", *photos, **how))


def port_of(process):
    return int(next(found[1] for line in process.stdout if (found := re.search(rb"http://127\.0\.0\.1:(\d+)", line))))


def plays_the_demo_to_its_end(*farklecam, **how):
    options = "--no-browser", "--host", "127.0.0.1", "--port", "0", "--speed", "20", "--set", "target=1000"
    with running(
        *farklecam, "demo", *options, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **how
    ) as demo:
        port = port_of(demo)
        return eventually(lambda: call(port, "/api/games")[1]["games"][0]["winner"], 300)


@pytest.mark.parametrize("python", ["python=3.11", "python"], ids=["oldest", "newest"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_plays_to_its_end(tmp_path, wheel, python, source):
    installed = conda(tmp_path / "python", python, "pip") / "bin"
    print(run(installed / "python", "--version"))
    run(
        installed / "python",
        "-m",
        "pip",
        "install",
        "--prefer-binary",
        wheel if source == "wheel" else f"git+{ROOT.as_uri()}",
    )
    assert plays_the_demo_to_its_end(installed / "farklecam", cwd=tmp_path) in ("Ann", "Bo")


def test_windows_python_keeps_a_game_makes_an_icon_and_plays_the_demo(tmp_path, wheel):
    windows = conda(tmp_path / "python", "--platform", "win-64", "python=3.12")
    # Wine lacks what newer cryptography and `_wmi` call, and parts of its own C runtime.
    for_windows = (
        "--python-platform",
        "windows",
        "--python-version",
        "3.12",
        "--target",
        windows / "Lib" / "site-packages",
    )
    run(program("uv"), "pip", "install", "--python", sys.executable, *for_windows, wheel, "cryptography==42.0.0")
    (windows / "DLLs" / "_wmi.pyd").unlink()
    wine = {"WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree=;mshtml="}
    wine["HOME"] = str(tmp_path)  # or its desktop would be the real one
    run(program("wine"), "wineboot", "--init", env=os.environ | wine)
    wine |= {"WINEDLLOVERRIDES": "ucrtbase=n,b", "WINEPATH": str(windows / "Library" / "bin")}
    how, farklecam = {"env": os.environ | wine, "cwd": tmp_path}, (program("wine"), windows / "python.exe", "-m", "web")
    try:
        options = "--data", "Zoë games", "--camera", "none", "--no-browser", "--host", "127.0.0.1", "--port", "0"
        with running(
            *farklecam,
            "serve",
            *options,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **how,
        ) as table:
            port = port_of(table)
            game = call(port, "/api/games", {"rules": "spicy", "players": ["Zoë", "Bo"]})[1]["id"]
            for move in ("roll 1r 2r 3r 4r 5 6", "keep 1r 2r 3r 4r 5 6", "roll 1 1 1 1 2 3", "bank", "farkle"):
                assert call(port, f"/api/games/{game}/moves", {"move": move})[0] == 200
        run(*farklecam, "export", "all.json", "--data", "Zoë games", **how)
        run(*farklecam, "export", "game.txt", "--game", game, "--data", "Zoë games", **how)
        assert json.loads(run(*farklecam, "replay", "game.txt", "--json", **how))["winner"] == "Zoë"

        with pytest.raises(subprocess.CalledProcessError) as refused:
            run(*farklecam, "serve", "--data", r"\\localhost\family\games", "--no-browser", **how)
        assert b"network share" in refused.value.output

        photos = [*(ROOT / "sample_images").glob("*.jpg")]
        assert faces_read(farklecam, photos, **how) == faces_read(FARKLECAM, photos, cwd=ROOT) != []

        run(*farklecam, "shortcut", **how)
        (icon,) = tmp_path.glob("wine/drive_c/users/*/Desktop/farklecam.lnk")
        assert "-P -m web serve".encode("utf-16-le") in icon.read_bytes()
        assert plays_the_demo_to_its_end(*farklecam, **how) in ("Ann", "Bo")
    finally:
        subprocess.run([program("wineserver"), "-k"], env=os.environ | wine, check=False)
