"""Starting the table with no terminal to type in, and a second time."""

import configparser
import plistlib
import queue
import re
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.client import call
from benchmarks.serving import served
from scorekeeper.errors import AlreadyRunning
from tests.support.cameras import NetworkCamera, eventually, photo_of
from web.cli import console_qr, main
from web.cli.serve import serve
from web.cli.shortcut import shortcut


@pytest.fixture(params=["linux", "darwin"])
def system(request, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", request.param)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for kind, folder in (("desktop", "Desktop"), ("data", "share"), ("config", "config")):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda folder=folder: tmp_path / folder)
    return request.param


def test_the_desktop_icon_runs_this_very_install(tmp_path, system):
    assert CliRunner().invoke(shortcut, ["--data", str(tmp_path / "Gran's games")]).exit_code == 0
    (icon,) = (tmp_path / "Desktop").iterdir()
    if system == "linux":
        (entry := configparser.ConfigParser(interpolation=None)).read(icon)
        command = shlex.split(entry["Desktop Entry"]["Exec"])
    else:
        command = shlex.split(icon.read_text().splitlines()[1])[1:]
    assert command[-1] == str(tmp_path / "Gran's games")
    assert "Serve the table" in subprocess.check_output([*command, "--help"], cwd=tmp_path, text=True)


def test_the_table_starts_at_login_only_from_when_it_is_asked_to_until_it_is_asked_not_to(tmp_path, system):
    item = tmp_path / (
        "config/autostart/farklecam.desktop" if system == "linux" else "Library/LaunchAgents/farklecam.plist"
    )
    for options, starts in (([], False), (["--at-login"], True), (["--not-at-login"], False), (["--at-login"], True)):
        assert CliRunner().invoke(shortcut, options).exit_code == 0
        assert item.exists() == starts
    CliRunner().invoke(shortcut, ["--data", str(tmp_path / "elsewhere")])
    started = item if system == "linux" else Path(plistlib.loads(item.read_bytes())["ProgramArguments"][-1])
    assert "elsewhere" in started.read_text()


@pytest.fixture
def pages_shown(monkeypatch):
    def browse(address):
        with build_opener(ProxyHandler({})).open(address) as reply:
            shown.put(reply.read().decode())

    shown = queue.Queue()
    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr("web.server.failure_page._RELOAD_SECONDS", 0)
    monkeypatch.setattr("web.cli.serve._on_stop_signals", lambda handler: None)
    return shown


def test_an_icon_that_fails_says_why_in_the_browser(tmp_path, pages_shown, capsys):
    (folder := tmp_path / "<b>games").mkdir()
    (folder / "farklecam.sqlite3").write_text("not a database")
    for icon in ([], ["--from-icon"]):
        assert pages_shown.empty()
        with pytest.raises(SystemExit, match="1"):
            main(["serve", "--data", str(folder), *icon])
        assert "is damaged" in capsys.readouterr().err
    assert "&lt;b&gt;games/farklecam.sqlite3 is damaged" in pages_shown.get(timeout=10)


def test_an_icon_that_meets_a_broken_install_shows_the_details(tmp_path, pages_shown, monkeypatch):
    def broken(*_):
        raise ImportError("DLL load failed")

    monkeypatch.setattr("web.cli.serve.run_table", broken)
    with pytest.raises(SystemExit, match="1"):
        main(["serve", "--from-icon", "--data", str(tmp_path)])
    assert re.search("install farklecam again.*DLL load failed", pages_shown.get(timeout=10), re.DOTALL)


def test_starting_it_again_shows_the_running_table(server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("web.cli.serve._on_stop_signals", lambda handler: None)
    assert CliRunner().invoke(serve, ["--data", str(server.folder)]).exit_code == 0
    assert opened == [server.parts.site.own_url]
    assert isinstance(
        CliRunner().invoke(serve, ["--data", str(server.folder), "--no-browser"]).exception, AlreadyRunning
    )


def test_the_qr_code_in_the_classic_windows_console_is_of_whole_cells_and_scans(monkeypatch):
    lines, link = [], "http://192.168.1.23:3275/join?code=QMKLBN"
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("click.echo", lines.append)
    for name in ("WT_SESSION", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    console_qr.print_qr(link)
    cells = [re.sub(r"\x1b\[[0-9]+m", "", line) for line in lines]
    assert max(map(len, cells)) <= 80
    picture = np.array([[255 * (char == " ") for char in line] for line in cells], np.uint8)
    assert (
        cv2.QRCodeDetector().detectAndDecode(np.pad(picture.repeat(8, 0).repeat(4, 1), 16, constant_values=255))[0]
        == link
    )


def test_a_restart_with_no_camera_given_reopens_the_one_that_was_chosen(tmp_path):
    with closing(NetworkCamera(photo_of("1 5"))) as camera:
        with served(tmp_path) as (_, port):
            assert call(port, "/_/camera/source", {"source": camera.url.replace("http", "HTTP")})[0] == 200
        with served(tmp_path, camera=None) as (_, port):
            eventually(lambda: call(port, "/_/camera/source")[1]["source"].endswith("/video"))
