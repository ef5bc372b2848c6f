"""Starting the table with no terminal to type in, and a second time."""

import configparser
import re
import shlex
import subprocess
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.client import call
from benchmarks.serving import served
from scorekeeper.errors import AlreadyRunning
from tests.support.cameras import NetworkCamera, eventually, photo_of
from web.cli import console_qr
from web.cli.serve import serve
from web.cli.shortcut import shortcut


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_the_desktop_icon_runs_this_very_install(tmp_path, monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda: tmp_path / "share")
    assert CliRunner().invoke(shortcut, ["--data", str(tmp_path / "Gran's games")]).exit_code == 0
    (icon,) = (tmp_path / "Desktop").iterdir()
    if system == "linux":
        (entry := configparser.ConfigParser(interpolation=None)).read(icon)
        command = shlex.split(entry["Desktop Entry"]["Exec"])
    else:
        command = shlex.split(icon.read_text().splitlines()[1])[1:]
    assert command[-1] == str(tmp_path / "Gran's games")
    assert "Serve the table" in subprocess.check_output([*command, "--help"], cwd=tmp_path, text=True)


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
