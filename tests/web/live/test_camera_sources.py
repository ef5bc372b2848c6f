"""Choosing a camera, at the start and from the page, and a phone's frames."""

import base64
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from flask.testing import FlaskClient
from PIL import Image
from werkzeug.test import TestResponse

from tests.support.cameras import NetworkCamera, empty_table, eventually, photo_of, plug_in_webcams, throw_of
from tests.support.server import Server
from vision.arrays import Picture
from vision.capture.pictures import decode_picture
from web import limits
from web.live import camera_start, phone_camera
from web.live.camera_start import start_camera
from web.parts import Parts, open_parts

Webcams = dict[int, Picture]


@pytest.fixture(autouse=True)
def webcams(monkeypatch: pytest.MonkeyPatch) -> Webcams:
    monkeypatch.setattr(camera_start, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr("vision.camera._LOST_AFTER", 0.4)
    monkeypatch.setattr("vision.capture.feeds._RETRY_AFTER", 0.1)
    return plug_in_webcams(monkeypatch)


@pytest.fixture
def stream() -> Iterator[NetworkCamera]:
    with closing(NetworkCamera(photo_of("1 5"))) as camera:
        yield camera


def sees(parts: Parts, dice: str) -> None:
    eventually(lambda: sorted(die["die"] for die in parts.camera.news["dice"]) == dice.split())


def send_frame(device: FlaskClient, name: str, jpeg: bytes | None = None, t: object = 1) -> TestResponse:
    return device.post(f"/_/camera/frames?phone={name}&t={t}", data=photo_of("1 5") if jpeg is None else jpeg)


def test_the_first_webcam_is_the_default(parts: Parts, webcams: Webcams, capsys: pytest.CaptureFixture[str]) -> None:
    webcams[0] = throw_of("1 5")[-1]
    start_camera(parts.camera, None)
    assert capsys.readouterr().out == "Watching webcam 0\n"
    sees(parts, "1 5")


def test_with_no_webcam_the_table_says_so(parts: Parts, capsys: pytest.CaptureFixture[str]) -> None:
    start_camera(parts.camera, None)
    assert "No webcam was found. No camera is in use: score by hand" in capsys.readouterr().out
    assert parts.camera.news["state"] == "none"


def test_a_mac_is_asked_again_while_its_permission_prompt_shows(
    parts: Parts, webcams: Webcams, monkeypatch: pytest.MonkeyPatch
) -> None:
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        start_camera(parts.camera, None)
    webcams[0] = empty_table()
    eventually(lambda: parts.camera.source == "0")


def test_a_missing_camera_is_explained_and_taken_up_when_it_comes(
    parts: Parts, webcams: Webcams, capsys: pytest.CaptureFixture[str]
) -> None:
    start_camera(parts.camera, "3")
    assert "No picture from camera 3. Check that it is plugged in" in capsys.readouterr().err
    assert "No picture from camera 3" in parts.camera.news["advice"][0]
    webcams[3] = throw_of("1 5")[-1]
    sees(parts, "1 5")
    assert parts.camera.news["advice"] == []


def test_a_camera_that_comes_late_does_not_displace_one_chosen_since(parts: Parts, webcams: Webcams) -> None:
    opening = camera_start.Opening(parts.camera, "3", asked_for=True)
    assert not opening.first_try()
    parts.camera.use("none")
    webcams[3] = empty_table()
    opening.keep_trying()
    assert parts.camera.source == "none"


def test_an_unplugged_webcam_is_noticed_and_reopened(parts: Parts, webcams: Webcams, client: FlaskClient) -> None:
    webcams[0] = empty_table()
    start_camera(parts.camera, None)
    del webcams[0]
    eventually(lambda: parts.camera.news["state"] == "lost")
    assert client.get("/_/camera/preview").status_code == 204
    webcams[0] = throw_of("1 5")[-1]
    sees(parts, "1 5")


def test_the_chosen_webcam_and_its_own_area_are_remembered(parts: Parts, webcams: Webcams, client: FlaskClient) -> None:
    webcams.update({0: empty_table(), 2: throw_of("1 5")[-1]})
    found = client.post("/_/camera/webcams").json["webcams"]
    assert [each["source"] for each in found] == ["0", "2"]
    assert decode_picture(base64.b64decode(found[1]["still"])).shape == (270, 480, 3)
    assert client.post("/_/camera/source", json={"source": "2"}).json["source"] == "2"
    client.post("/_/camera/area", json={"area": [0.2, 0, 1, 1]})
    assert "No picture from camera 1" in client.post("/_/camera/source", json={"source": "1"}).json["error"]
    with open_parts(parts.folder) as restarted:
        start_camera(restarted.camera, None)
        assert (restarted.camera.source, restarted.camera.news["area"]) == ("2", (0.2, 0, 1, 1))
        restarted.camera.use("0")
        assert restarted.camera.news["area"] is None


def test_a_webcam_not_in_use_has_a_live_preview(parts: Parts, webcams: Webcams, client: FlaskClient) -> None:
    def level() -> float:
        still = client.post("/_/camera/webcams/preview", json={"webcam": 1}).json["still"]
        return decode_picture(base64.b64decode(still)).mean() if still else 0

    webcams[1] = empty_table() // 8
    eventually(lambda: 0 < level() < 20)
    webcams[1] = empty_table()
    eventually(lambda: level() > 40)
    assert client.post("/_/camera/source", json={"source": "1"}).json["source"] == "1"
    assert "No picture from camera 2" in client.post("/_/camera/webcams/preview", json={"webcam": 2}).json["error"]


def test_choosing_no_camera_is_remembered(parts: Parts, webcams: Webcams, client: FlaskClient) -> None:
    webcams[0] = empty_table()
    client.post("/_/camera/source", json={"source": "none"})
    with open_parts(parts.folder) as restarted:
        start_camera(restarted.camera, None)
        assert restarted.camera.source == "none"


@pytest.mark.parametrize("source", ["", "game.mp4", "phone", "film", "-1", "made-up://x", "0\0", "x" * 3000])
def test_the_page_takes_only_a_webcam_or_a_stream(parts: Parts, client: FlaskClient, source: str) -> None:
    reply = client.post("/_/camera/source", json={"source": source})
    assert (reply.status_code, parts.camera.memory.source) == (422, None)
    assert reply.json["error"].startswith("A network camera's address")


def test_a_stream_is_reopened_and_its_password_never_shown(
    parts: Parts, client: FlaskClient, stream: NetworkCamera, capfd: pytest.CaptureFixture[str]
) -> None:
    refused = client.post("/_/camera/source", json={"source": stream.url.replace("ann:", "bo:")})
    assert re.match("The camera at http://…@127.0.0.1.* refuses that user name and password", refused.json["error"])
    shown = [refused.text, client.post("/_/camera/source", json={"source": stream.url}).text]
    sees(parts, "1 5")
    shown += [client.get(path).text for path in ("/camera", "/new", "/_/camera/source")]
    shown.append(client.post("/_/camera/area", json={"area": [0, 0, 1, 1]}).text)
    stream.on = False
    eventually(lambda: parts.camera.news["state"] == "lost")
    stream.on = True
    sees(parts, "1 5")
    with open_parts(parts.folder) as restarted:
        start_camera(restarted.camera, None)
        sees(restarted, "1 5")
    printed = capfd.readouterr()
    assert "Watching http://…@127.0.0.1" in printed.out
    assert stream.PASSWORD not in "".join([*shown, *printed])
    holders = [file for file in parts.folder.rglob("*") if file.is_file() and b"hunter2" in file.read_bytes()]
    assert holders == [parts.folder / "camera.json"]
    assert os.name != "posix" or holders[0].stat().st_mode & 0o077 == 0


def test_a_stream_that_repeats_one_frame_is_lost_until_it_moves(
    parts: Parts, stream: NetworkCamera, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("vision.capture.sources._FROZEN_AFTER", 1.5)
    monkeypatch.setattr("vision.camera._LOST_AFTER", 0.5)
    parts.camera.use(stream.url)
    sees(parts, "1 5")
    stream.frozen = True
    eventually(lambda: parts.camera.news["state"] == "lost")
    stream.frozen = False
    sees(parts, "1 5")


def test_guests_are_not_told_where_the_pictures_come_from(parts: Parts, guest: FlaskClient, tmp_path: Path) -> None:
    (tmp_path / "secret.jpg").write_bytes(photo_of("1 5"))
    parts.camera.use(str(tmp_path / "secret.jpg"))
    assert guest.post("/_/camera/pause").json["kind"] == "file"
    assert "secret" not in guest.get("/camera").text


def test_a_phone_takes_over_and_gives_the_webcam_back(parts: Parts, webcams: Webcams, guest: FlaskClient) -> None:
    webcams[0] = empty_table()
    start_camera(parts.camera, None)
    assert "picture cannot be read" in send_frame(guest, "a", b"not a picture").json["error"]
    assert parts.camera.source == "0"
    assert send_frame(guest, "a").json["kind"] == "phone"
    sees(parts, "1 5")
    assert guest.post("/_/camera/frames/stop", json={"phone": "b"}).json["kind"] == "phone"
    guest.post("/_/camera/frames/stop", json={"phone": "a"})
    eventually(lambda: parts.camera.news["kind"] == "webcam")


def test_one_phone_feeds_until_it_falls_silent(guest: FlaskClient, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(phone_camera, "GONE_AFTER", 60)
    assert send_frame(guest, "a").status_code == 200
    assert send_frame(guest, "b").json == {"error": "Another phone is the camera. Stop it there first."}
    monkeypatch.setattr(phone_camera, "GONE_AFTER", 0)
    assert [send_frame(guest, name).status_code for name in "bab"] == [200, 409, 200]


def test_the_hosts_choice_sends_a_phone_away(parts: Parts, client: FlaskClient, guest: FlaskClient) -> None:
    send_frame(guest, "a")
    client.post("/_/camera/source", json={"source": "none"})
    assert send_frame(guest, "a").json == {"error": "The table has changed to another camera."}
    assert parts.camera.source == "none"


def test_frames_past_the_limits_are_refused(guest: FlaskClient, monkeypatch: pytest.MonkeyPatch) -> None:
    assert send_frame(guest, "a", bytes(limits.FRAME_BYTES + 1)).json == {"error": "A picture can be at most 2 MB."}
    Image.new("L", (4000, 2500)).save(vast := io.BytesIO(), "PNG")
    assert "limit of 9 megapixels" in send_frame(guest, "a", vast.getvalue()).json["error"]
    assert {send_frame(guest, "a", t=t).status_code for t in ("nan", "inf", -1, "soon")} == {400}
    now = 100.0
    monkeypatch.setattr(phone_camera, "monotonic", lambda: now)
    statuses = [send_frame(guest, "a").status_code for _ in range(limits.FRAMES_A_SECOND + 1)]
    assert statuses == [200] * limits.FRAMES_A_SECOND + [429]
    now += 1
    assert send_frame(guest, "a").status_code == 200


def test_a_phone_carries_on_after_the_table_restarts(server: Server) -> None:
    for _ in range(2):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("POST", "/_/camera/frames?phone=a&t=1", photo_of("1 5"))
            assert json.load(connection.getresponse())["kind"] == "phone"
        server.restart()


@pytest.mark.parametrize("how", ["stop", "silence"])
def test_the_camera_before_a_phone_is_tried_until_it_answers(parts, guest, webcams, monkeypatch, how):
    monkeypatch.setattr(phone_camera, "GONE_AFTER", 0.3)
    picture = webcams[0] = empty_table()
    start_camera(parts.camera, "0")
    send_frame(guest, "ann.1")
    del webcams[0]
    if how == "stop":
        guest.post("/_/camera/frames/stop", json={"phone": "ann.1"})
    eventually(lambda: "as soon as it works" in " ".join(parts.camera.news["advice"]))
    assert send_frame(guest, "ann.1" if how == "silence" else "ann.2").json["kind"] == "phone"
    eventually(lambda: parts.camera.source == "none")
    webcams[0] = picture
    eventually(lambda: parts.camera.source == "0")


def test_the_same_phone_can_start_again_at_once(guest):
    assert [send_frame(guest, run).status_code for run in ("ann.1", "bo.1", "ann.2")] == [200, 409, 200]


def test_turning_the_phone_asks_for_the_throwing_area_again(parts, guest):
    def send(pose):
        return guest.post(f"/_/camera/frames?phone=a&t=1&pose={pose}", data=photo_of("1 5")).json

    send("upright")
    guest.post("/_/camera/area", json={"area": [0.1, 0.1, 0.5, 0.5]})
    assert send("upright")["area"]
    turned = send("sideways")
    assert (turned["area"], "Draw it again" in turned["advice"][0]) == (None, True)
