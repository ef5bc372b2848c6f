"""No acknowledged move is lost in silence."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import PureWindowsPath

import pytest
from click.testing import CliRunner

from scorekeeper.cli.data import export_command, restore
from scorekeeper.errors import StorageError
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from scorekeeper.storage import backups
from scorekeeper.storage.checkup import check_data_folder
from scorekeeper.storage.files import DATABASE_NAME, backups_in, refuse_if_on_a_network
from web.app import create_app
from web.parts import open_parts


def run(command, *words):
    return CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)


def start(service, *moves):
    game_id = service.create_game(rules_named("classic"), ["Ann", "Bo"]).id
    for move in moves:
        service.play(game_id, move)
    return game_id


@pytest.mark.parametrize("gone", ["", DATABASE_NAME])
def test_a_move_is_refused_once_the_data_has_been_removed(parts, client, gone):
    game_id = start(parts.service, "score 100")
    (parts.folder / gone).unlink() if gone else shutil.rmtree(parts.folder)
    reply = client.post(f"/api/games/{game_id}/moves", json={"move": "score 200"})
    assert reply.status_code == 503
    assert "has been removed" in reply.json["error"]
    assert len(json.loads(client.get("/_/history/export.json").data)["games"][0]["entries"]) == 1


def test_moves_outlast_the_loss_of_the_write_ahead_log(tmp_path):
    with Service(tmp_path / "data") as service:
        game_id = start(service, "score 100")
        (tmp_path / "data" / f"{DATABASE_NAME}-wal").unlink()
        service.play(game_id, "score 200")
        shutil.copytree(tmp_path / "data", tmp_path / "after a crash")
    with Service(tmp_path / "after a crash") as service:
        assert service.store.game(game_id).version == 2


@pytest.mark.parametrize("has_backup", [True, False])
@pytest.mark.parametrize("harm", ["'{\"verb'", "CAST(x'ff' AS TEXT)", '\'{"verb": "juggle"}\''])
def test_a_game_with_a_damaged_move_is_named_and_set_aside(tmp_path, harm, has_backup):
    with Service(tmp_path) as service:
        whole, damaged = start(service, "score 100"), start(service, "score 100", "score 200")
    if not has_backup:
        shutil.rmtree(tmp_path / "backups")
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as connection, connection:
        connection.execute(f"UPDATE entries SET changes = {harm} WHERE game_id = ? AND id = 1", (damaged,))

    with open_parts(tmp_path) as parts:
        client = create_app(parts).test_client()
        assert f"Game {damaged} is damaged" in client.get("/", follow_redirects=True).text
        assert [
            client.get(path).status_code for path in ("/history", "/players", f"/play/{whole}", f"/play/{damaged}")
        ] == [200, 200, 200, 503]
    for name in ("all.csv", "all.json"):
        exported = run(export_command, tmp_path / name, "--data", tmp_path)
        assert (exported.exit_code, damaged in exported.stderr) == (0, True)
    assert [game["id"] for game in json.loads((tmp_path / "all.json").read_bytes())["games"]] == [whole]
    assert any(damaged in finding.text and not finding.ok for finding in check_data_folder(tmp_path))

    restored = run(restore, "--data", tmp_path)
    assert (restored.exit_code, damaged in restored.output) == (int(not has_backup), True)
    if has_backup:
        with Service(tmp_path) as service:
            assert [seat.total for seat in service.store.current_game().state.seats] == [100, 200]


def test_a_backup_from_a_clock_that_ran_fast_is_not_taken_for_the_newest(tmp_path, monkeypatch):
    with monkeypatch.context() as fast:
        fast.setattr(backups, "_stamp", lambda: f"{datetime(2099, 1, 1):%Y%m%d}-000000-000000")
        with Service(tmp_path) as service:
            start(service, "score 100")
    os.utime(backups_in(tmp_path)[0], (time.time() + 1e9,) * 2)
    with Service(tmp_path) as service:
        later = start(service, "score 200")
    (tmp_path / DATABASE_NAME).unlink()
    assert run(restore, "--data", tmp_path).exit_code == 0
    with Service(tmp_path) as service:
        assert service.current_id == later


def test_writes_reach_the_disk_on_a_mac_too(service):
    with service.store.reading() as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_windows_share_is_refused_by_name():
    for local in (r"C:\games", r"\\?\c:\games"):
        refuse_if_on_a_network(PureWindowsPath(local))
    for share in (r"\\nas\family\games", r"\\?\UNC\nas\family\games"):
        with pytest.raises(StorageError, match="network share"):
            refuse_if_on_a_network(PureWindowsPath(share))
