"""The recording of the last minute, and its replay."""

import json
import zipfile

import pytest

from scorekeeper.rules.presets import rules_named
from scorekeeper.view.table import state_json
from tests.support.cameras import DrawnTable, eventually
from web.cli.root import main
from web.live import recording


@pytest.fixture
def table(parts):
    drawn = DrawnTable()
    parts.camera.use_film(drawn, 20, "")
    eventually(parts.camera.preview)
    return drawn


def watched(capsys, file):
    with pytest.raises(SystemExit) as ending:
        main(["watch", str(file), "--json"])
    return ending.value.code, *capsys.readouterr()


def test_it_is_off_until_the_host_switches_it_on_and_every_screen_is_told(parts, table, client):
    assert parts.camera.news["recording"] is False
    assert "Switch the recording on first" in client.get("/_/camera/recording.zip").json["error"]
    assert client.post("/_/camera/recording", json={"on": True}).json["recording"] is True
    assert client.post("/_/camera/recording", json={"on": False}).json["recording"] is False


@pytest.mark.parametrize("seconds", [60, 4])
def test_a_recording_replays_to_the_same_game(parts, table, client, tmp_path, capsys, monkeypatch, seconds):
    monkeypatch.setattr(recording, "SECONDS", seconds)
    monkeypatch.setattr(recording, "_PART_SECONDS", 1)
    game = parts.service.create_game(rules_named("spicy"), ["Ann", "Bo"]).id
    parts.service.play(game, "score 300")
    client.post("/_/camera/recording", json={"on": True})
    table.throw("1 2 3 3 5r 6")
    parts.service.play(game, "bank")
    for dice in ("1 1 2 3 4 4", "5 2 3 4"):
        table.throw(dice)
    at_the_table = state_json(parts.store.game(game))
    assert ([each["total"] for each in at_the_table["players"]], at_the_table["turn_points"]) == ([300, 200], 200)

    (file := tmp_path / "miss.zip").write_bytes(client.get("/_/camera/recording.zip").data)
    replayed = json.loads(watched(capsys, file)[1])
    with zipfile.ZipFile(file) as archive:
        assert replayed["record"] == archive.read("game.txt").decode()
        times = json.loads(archive.read("recording.json"))["start"]["times"]
    assert (times[-1] - times[0] < 8) == (seconds == 4)


def test_another_zip_file_is_refused_in_words(tmp_path, capsys):
    with zipfile.ZipFile(file := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("a.txt", "")
    status, _, error = watched(capsys, file)
    assert (status != 0, "is not a whole farklecam recording" in error) == (True, True)
