"""The recording of a game, and its replay."""

import json
import zipfile

import pytest

from benchmarks.fitting.examples import example_of
from benchmarks.fitting.lessons import lessons_of
from scorekeeper.formats.records import write_record
from scorekeeper.referee import costs, play_or_toying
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


def watched(capsys, file, *options):
    with pytest.raises(SystemExit) as ending:
        main(["watch", str(file), "--json", *options])
    return ending.value.code, *capsys.readouterr()


def test_it_is_off_until_the_host_switches_it_on_and_every_screen_is_told(parts, table, client):
    assert parts.camera.news["recording"] is False
    assert "nothing to save" in client.get("/_/camera/recording.zip").json["error"]
    assert client.post("/_/camera/recording", json={"on": True}).json["recording"] is True
    assert client.post("/_/camera/recording", json={"on": False}).json["recording"] is False


@pytest.mark.parametrize("seconds", [180, 4])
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
    replayed = json.loads(watched(capsys, file, "--pictures")[1])
    with zipfile.ZipFile(file) as archive:
        assert replayed["record"] == archive.read("game.txt").decode()
        assert json.loads(watched(capsys, file)[1])["record"] == replayed["record"]
        times = json.loads(archive.read("recording.json"))["start"]["times"]
    assert (times[-1] - times[0] < 8) == (seconds == 4)


def test_whole_games_replay_with_no_recording_on(parts, table, client, tmp_path, capsys, monkeypatch):
    """The first ends by its countdown, and the second begins by itself."""
    monkeypatch.setattr(costs, "WINNING_BANK_SECONDS", 0.1)
    first = parts.service.create_game(rules_named("classic", {"target": 500}), ["Ann", "Bo"]).id
    parts.service.play(first, "score 300")
    table.throw("6 6 6 2 3 4")
    eventually(lambda: parts.store.game(first).status == "finished")
    for dice in ("1 2 3 3 4 6", "5 6 6 4 2"):
        table.throw(dice)
    second = parts.service.rematch(first).id
    table.throw("1 3 2 3")
    assert parts.store.game(second).state.turn.points == 150

    (file := tmp_path / "miss.zip").write_bytes(client.get("/_/camera/recording.zip").data)
    with zipfile.ZipFile(file) as archive:
        assert sorted(archive.namelist()) == ["game-before.zip", "game.txt", "reports.json"]
        before = archive.extract("game-before.zip", tmp_path)
    for game, saved in ((first, before), (second, file)):
        assert json.loads(watched(capsys, saved)[1])["record"] == write_record(parts.store.game(game))
    assert "holds no pictures" in watched(capsys, file, "--pictures")[2]


def test_an_answer_about_a_rematchs_first_throw_replays(parts, table, client, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(play_or_toying, "of_pace", lambda *_: 0.0)  # these throws come at the machine's pace
    first = parts.service.create_game(rules_named("classic"), ["Ann", "Bo"]).id
    for move in ("score 300", "end"):
        parts.service.play(first, move)
    for dice in ("5 5 5 2 3 6", "1 2 3 3 4 6", "5 6 6 4 2"):
        table.throw(dice)
    second = parts.service.rematch(first)
    assert [question.kind for question in second.questions] == ["first_throw"]
    answered = parts.service.play(second.id, f"answer {second.questions[0].id} 2")
    assert write_record(answered) != write_record(second)

    (file := tmp_path / "miss.zip").write_bytes(client.get("/_/camera/recording.zip").data)
    assert json.loads(watched(capsys, file)[1])["record"] == write_record(answered)


def test_the_fitting_learns_from_a_saved_game(parts, table, client, tmp_path):
    parts.service.create_game(rules_named("classic"), ["Ann", "Bo"])
    for dice in ("1 2 3 3 4 6", "5 6 6 4 2", "1 3 2 3"):
        table.throw(dice)
    (file := tmp_path / "miss.zip").write_bytes(client.get("/_/camera/recording.zip").data)
    lessons, story = lessons_of(example_of(file, tmp_path, 1.0))
    assert len(story.told) == 3
    assert any(not lesson.is_true.all() for lesson in lessons)


def test_another_zip_file_is_refused_in_words(tmp_path, capsys):
    with zipfile.ZipFile(file := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("a.txt", "")
    status, _, error = watched(capsys, file)
    assert (status != 0, "is not a whole farklecam recording" in error) == (True, True)
