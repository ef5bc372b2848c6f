"""Where games are kept on Windows, whose Store deletes part of AppData along with its Python."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from scorekeeper.storage.data_folder import default_folder
from scorekeeper.storage.files import DATABASE_NAME, sole_use

STORE_PYTHON = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.0_x64__qbz5n2kfra8p0"
USUAL, LASTING = Path("AppData/Local/farklecam"), Path("Saved Games/farklecam")


def private(version):
    return Path(f"AppData/Local/Packages/PythonSoftwareFoundation.Python.{version}_q/LocalCache/Local/farklecam")


@pytest.fixture
def chosen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / USUAL)

    def by(python=STORE_PYTHON):
        with monkeypatch.context() as windows:
            windows.setattr(sys, "platform", "win32")
            windows.setattr(sys, "base_prefix", python)
            return default_folder().relative_to(tmp_path)

    return by


def play_in(folder):
    with Service(folder) as service:
        return service.play(service.create_game(rules_named("classic"), ["Ann", "Bo"]).id, "score 350").id


def version_of(game_id, folder):
    with Service(folder) as service:
        return service.store.game(game_id).version


def test_only_the_stores_python_starts_outside_appdata_and_others_then_follow(chosen):
    assert (chosen(r"C:\Python312"), chosen()) == (USUAL, LASTING)
    play_in(LASTING)
    assert chosen(r"C:\Python312") == LASTING


def test_games_that_are_really_in_appdata_stay_there(chosen):
    play_in(USUAL)
    play_in(private("3.12"))
    assert chosen() == USUAL


@pytest.mark.parametrize("python", [STORE_PYTHON, r"C:\Python312"])
def test_the_games_last_played_are_carried_over_and_outlive_the_stores_python(chosen, python):
    game_id, _ = play_in(private("3.11")), play_in(private("3.12"))
    os.utime(private("3.12") / DATABASE_NAME, (0, 0))
    (private("3.11") / "camera.json").write_text("{}")
    if python == STORE_PYTHON:
        USUAL.symlink_to(private("3.11").absolute())  # as that Python sees it
    assert chosen(python) == LASTING
    shutil.rmtree("AppData")
    assert version_of(game_id, chosen(python)) == 1
    assert (LASTING / "camera.json").exists()


def test_the_old_folder_is_used_until_it_can_be_copied_whole(chosen, monkeypatch):
    def disk_full(*_):
        raise OSError("No space left on device")

    game_id = play_in(old := private("3.12"))
    with sole_use(old):
        assert chosen() == old
    with monkeypatch.context() as full:
        full.setattr(shutil, "copy2", disk_full)
        assert chosen() == old
    assert chosen() == LASTING
    assert version_of(game_id, LASTING) == 1
