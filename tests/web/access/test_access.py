"""Who may do what, on every route."""

import os
from pathlib import Path

import pytest
from flask import Flask
from flask.testing import FlaskClient

from benchmarks.client import events, open_stream
from tests.support.routes import Route, routes_of
from tests.support.server import PHONE_HOST, Server
from web import limits
from web.access.guard import PASS_COOKIE, Audience, audience_of
from web.access.guests import GuestList, TooManyTries, WrongCode
from web.parts import Parts
from web.routes.joining import join_links, qr_picture

OPEN_TO_ANYONE = {"static", "joining.join", "device.choose"}
HOST_ONLY = {
    "camera.choose",
    "camera.source",
    "camera.switch_recording",
    "camera.save_recording",
    "camera.webcams",
    "camera.webcam_preview",
    "history.delete",
    "history.restore",
    "joining.change_code",
    "players.merge",
    "players.unmerge",
    "transfer.export_csv",
    "transfer.export_json",
    "transfer.import_upload",
}


def status(device: FlaskClient, route: Route, **request: object) -> int:
    with device.open(route.path(), method=route.method, **request) as reply:
        turned_to_join = reply.status_code == 303 and reply.location.startswith("/join")
        return 401 if turned_to_join else reply.status_code


def guarded(app: Flask) -> list[Route]:
    return [route for route in routes_of(app) if route.endpoint not in OPEN_TO_ANYONE]


def test_the_open_and_the_host_only_routes_are_exactly_these(app: Flask) -> None:
    def routes_for(audience: Audience) -> set[str]:
        return {route.endpoint for route in routes_of(app) if audience_of(app, route.endpoint) is audience}

    assert routes_for(Audience.ANYONE) == OPEN_TO_ANYONE
    assert routes_for(Audience.HOST) == HOST_ONLY


def test_a_stranger_gets_nothing_without_the_code(app: Flask, stranger: FlaskClient) -> None:
    stranger.set_cookie(PASS_COOKIE, "made up")
    assert {status(stranger, route) for route in guarded(app)} == {401}


@pytest.mark.parametrize("name", [PHONE_HOST, "192.0.2.1:3275"])
def test_a_loopback_peer_is_not_the_host_under_another_name(app: Flask, client: FlaskClient, name: str) -> None:
    assert {status(client, route, headers={"Host": name}) for route in guarded(app)} == {401}


def test_a_guest_is_refused_only_what_is_the_hosts(app: Flask, guest: FlaskClient) -> None:
    assert {route.endpoint for route in guarded(app) if status(guest, route) in (401, 403)} == HOST_ONLY


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1:3275", "[::1]:3275", "[::1]", "LOCALHOST:80"])
def test_the_host_needs_no_code(client: FlaskClient, name: str) -> None:
    assert client.post("/_/invitation/new-code", headers={"Host": name}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "127.0.0.1.other.test:3275"},
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Referer": "http://other.test/page"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe", "Accept": "text/html"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "empty"},
    ],
    ids=str,
)
def test_other_names_and_other_sites_are_refused(app: Flask, client: FlaskClient, headers: dict[str, str]) -> None:
    assert {status(client, route, headers=headers) for route in routes_of(app)} == {403}


def test_a_link_from_elsewhere_opens_a_page_and_nothing_more(client: FlaskClient) -> None:
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/new", headers=link).status_code == 200
    assert client.get("/api/games", headers=link).status_code == 403
    assert client.post("/join", headers=link).status_code == 403


def test_every_reply_forbids_inline_script_and_framing(app: Flask, guest: FlaskClient) -> None:
    for route in routes_of(app):
        with guest.open(route.path(), method=route.method) as reply:
            policy = reply.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_the_code_is_traded_for_a_cookie_that_scripts_cannot_read(stranger: FlaskClient, parts: Parts) -> None:
    code = parts.guests.code
    reply = stranger.post("/join", data={"code": f" {code[:3].lower()} {code[3:]}", "next": "/new"})
    cookie = reply.headers["Set-Cookie"]
    assert reply.location == "/new"
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and code not in cookie
    assert stranger.get("/api/games").status_code == 200


def test_the_link_in_the_qr_code_joins_the_table(client: FlaskClient, stranger: FlaskClient, parts: Parts) -> None:
    assert client.get("/_/invitation/qr").status_code == 404  # listening on loopback only
    parts.site.host, parts.site.port = "192.0.2.1", 3275
    (link,) = join_links(parts)
    assert link.startswith("http://192.0.2.1:3275/")
    assert client.get("/_/invitation/qr").data == qr_picture(link).data
    assert stranger.get(link, follow_redirects=True).request.path == "/new"


@pytest.mark.parametrize("then", ["//other.test", "/\\other.test", "http://other.test", "/\t/other.test", "/a\nb"])
def test_joining_never_leads_off_the_table(stranger: FlaskClient, parts: Parts, then: str) -> None:
    assert stranger.get("/join", query_string={"code": parts.guests.code, "next": then}).location == "/"


def test_wrong_codes_lock_a_device_out(stranger: FlaskClient, parts: Parts) -> None:
    for _ in range(limits.WRONG_CODES_PER_DEVICE):
        assert stranger.post("/join", data={"code": "AAAAAÄ"}).status_code == 403
    assert stranger.post("/join", data={"code": parts.guests.code}).status_code == 429


def test_wrong_codes_from_many_devices_close_the_door_for_a_minute(tmp_path: Path) -> None:
    now = [0.0]
    guests = GuestList(tmp_path, clock=lambda: now[0])
    for device in range(limits.WRONG_CODES_IN_ALL):
        with pytest.raises(WrongCode):
            guests.admit("AAAAAA", f"device {device}")
    with pytest.raises(TooManyTries):
        guests.admit(guests.code, "another")
    now[0] = 61
    assert guests.knows(guests.admit(guests.code, "another"))


def test_passes_outlive_a_restart_and_are_not_stored_as_they_are(tmp_path: Path) -> None:
    guests = GuestList(tmp_path)
    guest_pass = guests.admit(guests.code, "phone")
    saved = tmp_path / "guests.json"
    assert GuestList(tmp_path).knows(guest_pass)
    assert guest_pass not in saved.read_text()
    assert os.name != "posix" or saved.stat().st_mode & 0o077 == 0


def test_a_new_code_revokes_passes_and_closes_their_streams(server: Server) -> None:
    game, guests = server.start_game(), server.parts.guests
    phone = {"Host": PHONE_HOST, "Cookie": f"{PASS_COOKIE}={guests.admit(guests.code, 'phone')}"}
    path = f"/api/games/{game}/events"
    with open_stream(server.port, path, phone) as phones, open_stream(server.port, path) as hosts:
        assert next(events(phones)) == next(events(hosts))
        guests.change_code()
        server.play(game, "farkle")
        assert list(events(phones)) == []
        assert next(events(hosts))["current"] == "Bo"
    with open_stream(server.port, path, phone) as again:
        assert again.status == 401
