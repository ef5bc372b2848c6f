"""Firefox, a real RTSP server, LibreOffice, and a phone's way in over the network."""

import json
import subprocess
from contextlib import contextmanager

import cv2
import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from scorekeeper.formats.records import read_record
from scorekeeper.history.exporting import turns_csv
from scorekeeper.rules.presets import rules_named
from tests.support.cameras import eventually, plug_in_webcams
from tests.support.needs import missing
from tests.support.other_browsers import firefox, free_port, is_listening, play_a_short_game, program, running
from tests.support.table import Table
from vision.capture.names import trusting
from vision.capture.sources import Video
from vision.errors import UntrustedCertificate, VisionError
from web.access.addresses import lan_addresses
from web.cli.serve import serving
from web.server.certificate import kept_certificate

PASSWORD = "p@ss#1.x"


def test_a_short_game_in_firefox(server):
    with firefox() as browser:
        play_a_short_game(browser, server)


@contextmanager
def rtsp_camera(folder, film, *, secure=False, method="basic"):
    """Gives its address, with `{}` for the password."""
    port, secure_port = free_port(), free_port()
    certificate = str(kept_certificate(folder, ["127.0.0.1"]))
    settings = dict.fromkeys(("rtmp", "hls", "webrtc", "srt"), False) | {
        "rtspAddress": f"127.0.0.1:{port}",
        "rtspsAddress": f"127.0.0.1:{secure_port}",
        "rtspTransports": ["tcp"],
        "rtspEncryption": "optional",
        "rtspServerKey": certificate,
        "rtspServerCert": certificate,
        "rtspAuthMethods": [method],
        "authInternalUsers": [
            {"user": "any", "permissions": [{"action": "publish"}]},
            {"user": "ann", "pass": PASSWORD, "permissions": [{"action": "read"}]},
        ],
        "paths": {"dice": {}},
    }
    (folder / "mediamtx.yml").write_text(json.dumps(settings))
    with running(program("mediamtx"), folder / "mediamtx.yml", cwd=folder):
        eventually(lambda: is_listening(port))
        sending = "-c", "copy", "-rtsp_transport", "tcp", "-f", "rtsp", f"rtsp://127.0.0.1:{port}/dice"
        with running(program("ffmpeg"), "-nostdin", "-re", "-i", film, *sending) as sender:
            yield f"{'rtsps' if secure else 'RTSP'}://ann:{{}}@127.0.0.1:{secure_port if secure else port}/dice", sender


@pytest.fixture(scope="module")
def film(shared, tmp_path_factory):
    """With ten seconds of the empty table first, in which to connect."""
    source, padded = next((shared / "films" / "one").glob("row-*.mp4")), tmp_path_factory.mktemp("film") / "film.mp4"
    filters = "-vf", "tpad=start_duration=10:start_mode=clone,noise=alls=2:allf=t", "-g", "15", "-bf", "0", "-crf", "18"
    subprocess.run(
        [program("ffmpeg"), "-v", "error", "-i", source, "-preset", "veryfast", *filters, padded], check=True
    )
    return padded, read_record(source.with_suffix(".txt").read_bytes())


def test_a_film_is_scored_through_an_rtsp_server_with_a_password(parts, client, film, tmp_path):
    truth = film[1]
    game_id = parts.service.create_game(truth.rules, ["Ann", "Bo"]).id
    with rtsp_camera(tmp_path, film[0]) as (address, sender):
        eventually(
            lambda: client.post("/_/camera/source", json={"source": address.format(PASSWORD)}).status_code == 200
        )
        sender.wait(240)
    scored = parts.store.game(game_id).state
    assert [[sorted(throw.dice) for throw in turn.throws] for turn in scored.turns] == [
        [sorted(throw.dice) for throw in turn.throws] for turn in truth.state.turns
    ]
    assert [turn.total for turn in scored.turns[:-1]] == [turn.total for turn in truth.state.turns[:-1]]


@pytest.mark.parametrize("method", ["basic", "digest"])
def test_a_wrong_rtsp_password_is_told_from_a_wrong_path(film, tmp_path, method):
    with rtsp_camera(tmp_path, film[0], method=method) as (address, _):
        with pytest.raises(VisionError, match="refuses that user name and password"):
            Video(address.format("wrong"))
        with pytest.raises(VisionError, match="check the rest of the address"):
            Video(address.format(PASSWORD) + "s")


def test_the_host_trusts_one_cameras_own_certificate(server, devices, film, tmp_path, monkeypatch):
    plug_in_webcams(monkeypatch)
    page = devices.screen("/camera")
    page.get_by_text("A network camera").click()
    with rtsp_camera(tmp_path, film[0], secure=True) as (address, _):
        page.get_by_label("The camera's address").fill(address.format(PASSWORD))
        page.get_by_role("button", name="Use this camera").click()
        page.get_by_role("button", name="It is my camera: trust it").click()
        expect(page.locator("#chosen")).to_contain_text("In use: rtsps://…@127.0.0.1")
        with pytest.raises(UntrustedCertificate, match="not signed"):
            Video(address.format(PASSWORD))
        with pytest.raises(UntrustedCertificate, match="has changed"):
            Video(trusting(address.format(PASSWORD), "0" * 64))


def converted(file, kind, *options):
    command = program("soffice"), f"-env:UserInstallation={(file.parent / 'profile').as_uri()}", "--headless"
    subprocess.run(
        [*command, *options, "--convert-to", kind, "--outdir", file.parent / "out", file],
        check=True,
        capture_output=True,
    )
    return file.parent / "out" / f"{file.stem}.{kind}"


def test_libreoffice_opens_the_csv_with_names_as_text(parts, tmp_path):
    names = ["=1+1", 'Zoë "Z"; Jr, II']
    parts.service.play(parts.service.create_game(rules_named("classic"), names).id, "kept 1 5; bank; score 5000")
    (tmp_path / "turns.csv").write_text("".join(turns_csv(parts.store)), encoding="utf-8", newline="")
    as_utf8 = "--infilter=CSV:44,34,76"  # without its import dialog, version 7.4 does not heed the byte order mark
    heading, *rows = openpyxl.load_workbook(converted(tmp_path / "turns.csv", "xlsx", as_utf8)).active.values
    turns = [dict(zip(heading, row, strict=True)) for row in rows]
    assert [(turn["player"], turn["points"], turn["winner"]) for turn in turns] == [
        ("'=1+1", 150, names[1]),
        (names[1], 5000, names[1]),
    ]


def test_a_spreadsheet_that_libreoffice_saved_imports(parts, tmp_path):
    (tmp_path / "old.csv").write_text("Date,Ann,Bo\n2025-12-25,5200,=3000+100\n")
    with converted(tmp_path / "old.csv", "xlsx").open("rb") as file:
        assert parts.service.import_file(file).games[0][1:4] == ("2025-12-25 00:00", {"Ann": 5200, "Bo": 3100}, "Ann")


def test_a_phone_joins_by_the_qr_code_at_this_machines_network_address(browser, tmp_path):
    if not lan_addresses():
        missing("this machine is on no network")
    with serving(tmp_path, "0.0.0.0", 0, []) as parts, browser.new_context() as laptop, browser.new_context() as device:
        game = parts.service.create_game(rules_named("classic"), ["Ann", "Bo"])
        screen, phone = laptop.new_page(), device.new_page()
        screen.goto(parts.site.own_url)
        Table(screen).menu("Join with a phone")
        expect(code := screen.locator("#invite img")).not_to_have_js_property("naturalWidth", 0)
        link = cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), 0))[0]
        assert link.startswith(f"http://{lan_addresses()[0]}:")
        assert phone.request.get(link.partition("/join")[0] + "/api/games").status == 401
        phone.goto(link)
        assert not phone.evaluate("isSecureContext")
        Table(phone).total(350)
        Table(screen).shows_totals(Ann=350, Bo=0)
        assert phone.request.post(link.partition("/join")[0] + f"/_/history/games/{game.id}/delete").status == 403
