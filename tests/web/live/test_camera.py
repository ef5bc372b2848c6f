"""The camera's way into a game: throws, practice, photos and the throwing area."""

import io
import json
from pathlib import Path

import pytest
from flask.testing import FlaskClient

from scorekeeper.errors import StorageError
from scorekeeper.rules.presets import rules_named
from tests.support.cameras import DrawnTable, empty_table, eventually, photo_of
from vision.capture.pictures import to_jpeg
from web import limits
from web.live.camera_memory import CameraMemory
from web.live.camera_news import ALL_OUTSIDE
from web.parts import Parts
from web.routes import camera as routes

SIX = "1 2 3 3 5r 6"


@pytest.fixture
def table(parts: Parts) -> DrawnTable:
    drawn = DrawnTable()
    parts.camera.use_film(drawn, 20, "")
    eventually(parts.camera.preview)
    return drawn


def start_game(parts: Parts) -> str:
    game_id = parts.service.create_game(rules_named("spicy"), ["Ann", "Bo"]).id
    eventually(lambda: (parts.camera.news.get("game") or {}).get("id") == game_id)
    return game_id


def throws(parts: Parts, game_id: str) -> list[str]:
    turns = parts.store.game(game_id).state.turns
    return [" ".join(sorted(map(str, throw.dice))) for turn in turns for throw in turn.throws]


def test_a_throw_is_scored_and_kept_with_its_picture(parts: Parts, table: DrawnTable, guest: FlaskClient) -> None:
    game_id = start_game(parts)
    table.throw(SIX)
    assert throws(parts, game_id) == [SIX]
    origin = parts.store.game(game_id).state.latest_throw.origin
    assert origin.source == "camera"
    assert guest.get(f"/_/pictures/{origin.picture}").mimetype == "image/jpeg"
    assert guest.get("/_/camera/preview").mimetype == "image/jpeg"
    marked = parts.camera.news["dice"]
    assert sorted(die["die"] for die in marked) == SIX.split()
    assert all(0 < side < 1 for die in marked for side in die["box"])


def test_practice_scores_nothing_even_when_its_dice_are_still_there_as_a_game_starts(
    parts: Parts, table: DrawnTable, client: FlaskClient
) -> None:
    table.throw(SIX)
    practice = parts.camera.news["throw"]
    assert ([die["die"] for die in practice["dice"]], practice["scored"]) == (SIX.split(), False)
    game_id = start_game(parts)
    eventually(lambda: parts.camera.news["state"] == "watching")
    eventually(lambda: parts.camera.news["state"] == "ready")
    assert throws(parts, game_id) == []
    for _ in range(2):
        assert client.post("/_/camera/read-now").status_code == 200
    assert throws(parts, game_id) == [SIX]


def test_nothing_is_scored_while_the_camera_or_the_game_is_paused(
    parts: Parts, table: DrawnTable, guest: FlaskClient
) -> None:
    game_id = start_game(parts)
    assert guest.post("/_/camera/pause").json["state"] == "paused"
    table.throw("1 1 1 2 3 4")
    assert guest.post("/_/camera/resume").json["state"] != "paused"
    parts.service.play(game_id, "pause")
    table.throw("1 1 1 2 3 4")
    parts.service.play(game_id, "resume")
    table.throw(SIX)
    assert throws(parts, game_id) == [SIX]


def test_a_throw_that_cannot_be_stored_is_announced(
    parts: Parts, table: DrawnTable, monkeypatch: pytest.MonkeyPatch
) -> None:
    def full_disk(*_: object) -> None:
        raise StorageError("The disk is full")

    game_id = start_game(parts)
    with monkeypatch.context() as patch:
        patch.setattr(parts.service, "see", full_disk)
        table.throw(SIX)
    assert parts.camera.news["advice"] == ["The last throw (1, 2, 3, 3, 5, 6) was not scored. The disk is full"]
    table.throw("1 1 1 2 3 4")
    assert (throws(parts, game_id), parts.camera.news["advice"]) == (["1 1 1 2 3 4"], [])


def test_dice_outside_the_throwing_area_are_no_throw(parts: Parts, table: DrawnTable, guest: FlaskClient) -> None:
    game_id = start_game(parts)
    assert guest.post("/_/camera/area", json={"area": [0, 0, 0.2, 1]}).json["area"] == [0, 0, 0.2, 1]
    table.throw(SIX)
    eventually(lambda: ALL_OUTSIDE in parts.camera.news["advice"])
    assert guest.post("/_/camera/read-now").json == {"error": "The camera sees no dice in the throwing area."}
    assert throws(parts, game_id) == []
    assert guest.post("/_/camera/area", json={"area": None}).json["area"] is None
    table.throw("1 1 1 2 3 4")
    assert throws(parts, game_id) == ["1 1 1 2 3 4"]


@pytest.mark.parametrize(
    "area", [[], [0, 0, 1], [0, 0, 1, 2], [1, 1, 0, 0], [0, 0, 0.05, 1], [0, 0, "1", 1], [0, 0, float("nan"), 1]]
)
def test_a_senseless_area_is_refused(client: FlaskClient, area: list[object]) -> None:
    reply = client.post("/_/camera/area", json={"area": area})
    assert reply.status_code == 422
    assert "four numbers" in reply.json["error"] or "too small" in reply.json["error"]


@pytest.mark.parametrize("saved", [b"", b"\xff", b"[]", b"{}", b'{"source": 3, "areas": {"0": [9]}}', b"[" * 10**5])
def test_a_damaged_memory_is_an_empty_one(tmp_path: Path, saved: bytes) -> None:
    (tmp_path / "camera.json").write_bytes(saved)
    memory = CameraMemory(tmp_path)
    assert (memory.source, memory.areas) == (None, {})


def test_with_no_camera_each_control_says_so(client: FlaskClient) -> None:
    assert client.get("/_/camera/preview").status_code == 204
    assert client.post("/_/camera/pause").json["state"] == "none"
    assert client.post("/_/camera/read-now").json == {"error": "The camera has no picture to read."}
    assert "Choose a camera" in client.post("/_/camera/area", json={"area": [0, 0, 1, 1]}).json["error"]
    assert "scored by hand" in client.get("/new").text


def test_a_real_photo_of_six_dice_is_scored_as_a_roll(parts: Parts, guest: FlaskClient, shared: Path) -> None:
    folder = shared / "photos/check/kingjacker"
    label = json.loads((folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()[0])
    game_id = start_game(parts)
    for _ in range(2):  # sent twice, it counts once
        assert guest.post(f"/_/camera/photo?game={game_id}", data=(folder / label["file"]).read_bytes()).json["sure"]
    assert throws(parts, game_id) == ["2 4 5 5 6 6"] == [" ".join(map(str, label["faces"]))]
    assert guest.post(f"/api/games/{game_id}/moves", json={"move": "bank"}).json["players"][0]["total"] == 100


def test_a_photo_scores_only_for_a_game_that_is_named_and_on(parts: Parts, guest: FlaskClient) -> None:
    game_id = start_game(parts)
    assert len(guest.post("/_/camera/photo", data=photo_of(SIX)).json["dice"]) == 6
    parts.service.play(game_id, "pause")
    assert "not scored" in guest.post(f"/_/camera/photo?game={game_id}", data=photo_of(SIX)).json["error"]
    assert guest.post("/_/camera/photo?game=unknown", data=photo_of(SIX)).status_code == 404
    assert throws(parts, game_id) == []


def test_an_unreadable_photo_gets_a_clear_message_and_loses_nothing(parts: Parts, guest: FlaskClient) -> None:
    game_id = start_game(parts)
    before = parts.service.play(game_id, "roll 1 1 1 2 3 4")
    for photo, status, words in [
        (b"", 422, "The photo cannot be read. The file is empty."),
        (b"a shopping list", 422, "is not a whole JPEG"),
        (photo_of(SIX)[:2000], 422, "cut off"),
        (to_jpeg(empty_table(), 640), 422, "No dice were found"),
        (bytes(limits.PHOTO_BYTES + 1), 413, "at most 30 MB"),
    ]:
        reply = guest.post(f"/_/camera/photo?game={game_id}", input_stream=io.BytesIO(photo))
        assert reply.status_code == status
        assert words in reply.json["error"]
    assert parts.store.game(game_id).revision == before.revision


def test_photos_are_read_one_at_a_time(guest: FlaskClient, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "PHOTO_WAIT_SECONDS", 0.01)
    with routes._one_photo:
        assert "Another photo" in guest.post("/_/camera/photo", data=photo_of(SIX)).json["error"]
    assert guest.post("/_/camera/photo", data=photo_of(SIX)).status_code == 200
