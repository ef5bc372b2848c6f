"""The listeners. Several of these lean on cheroot's internals, and show whether a new version still fits."""

import json
import logging
import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from benchmarks.client import call, events, open_stream
from tests.support.server import PHONE_HOST, Server
from web import limits
from web.cli.serve import serving
from web.errors import StartError
from web.server import listener, ports
from web.server.certificate import kept_certificate
from web.server.listener import Connection


@pytest.fixture
def held() -> Iterator[ExitStack]:
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def patient(monkeypatch: pytest.MonkeyPatch) -> None:
    """The server never gives up on a silent client, so one that stalls it stalls it for good."""
    monkeypatch.setattr(limits, "SILENT_SECONDS", 3600)


def secure_port(server: Server) -> int:
    assert server.parts.site.secure_port
    return server.parts.site.secure_port


def get_securely(server: Server, path: str = "/api/games") -> int:
    trust = ssl.create_default_context(cafile=server.folder / "https.pem")
    with closing(HTTPSConnection("127.0.0.1", secure_port(server), timeout=20, context=trust)) as connection:
        connection.request("GET", path, headers={"Origin": f"https://127.0.0.1:{secure_port(server)}"})
        return connection.getresponse().status


def connect(port: int) -> socket.socket:
    return socket.create_connection(("127.0.0.1", port), timeout=20)


@pytest.mark.usefixtures("patient")
def test_idle_and_slow_connections_stall_nobody(server: Server, held: ExitStack) -> None:
    for port, first_bytes in ((server.port, b"GET /"), (secure_port(server), b"\x16\x03")):
        for _ in range(listener.FIRST_THREADS + 4):
            held.enter_context(connect(port))
            held.enter_context(connect(port)).sendall(first_bytes)
    assert call(server.port, "/api/games")[0] == 200
    assert get_securely(server) == 200
    server.stop()  # which must not wait for them either


@pytest.mark.usefixtures("patient")
def test_one_device_cannot_hold_every_worker(server: Server, held: ExitStack, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "REQUESTS_PER_DEVICE", 1)
    monkeypatch.setattr(listener, "is_loopback", lambda peer: False)
    held.enter_context(open_stream(server.port, "/_/events"))
    with pytest.raises(ConnectionError):
        call(server.port, "/api/games")


def test_streams_are_capped_and_moves_still_get_through(server: Server, held: ExitStack) -> None:
    game = server.start_game()
    path = f"/api/games/{game}/events"
    streams = [held.enter_context(open_stream(server.port, path)) for _ in range(limits.STREAMS)]
    status, refusal = call(server.port, path)
    assert (status, "screens are open" in refusal["error"]) == (503, True)
    assert call(server.port, f"/api/games/{game}/moves", {"move": "farkle"})[0] == 200
    for stream in streams:
        assert next(state for state in events(stream) if state["version"])["current"] == "Bo"


def test_a_stream_ends_by_itself_and_gives_its_place_back(server: Server, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "STREAMS", 1)
    monkeypatch.setattr(limits, "STREAM_SECONDS", 0.3)
    monkeypatch.setattr("web.live.screens.PING_SECONDS", 0.05)
    for _ in range(2):
        with open_stream(server.port, "/_/events") as stream:
            assert b"event: ping" in stream.read()


def test_clients_that_drop_tls_leave_no_noise(
    server: Server, caplog: pytest.LogCaptureFixture, capfd: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    closed, close = [], Connection.close
    monkeypatch.setattr(Connection, "close", lambda connection: (close(connection), closed.append(connection)))
    caplog.set_level(logging.DEBUG, "web")
    with pytest.raises(ssl.SSLCertVerificationError), connect(secure_port(server)) as wary:
        ssl.create_default_context().wrap_socket(wary, server_hostname="localhost")
    with connect(secure_port(server)) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
    assert get_securely(server, "/_/events") == 200
    server.start_game()  # news for the stream that has just gone
    server.stop()
    assert (caplog.text, capfd.readouterr().err) == ("", "")
    assert {connection.wfile.closed for connection in closed} == {True}


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Length": str(10**12)}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
        ({"Content-Length": str(10**12), "Host": PHONE_HOST}, 401),
    ],
)
def test_a_refused_body_is_not_waited_for(server: Server, headers: dict[str, str], status: int) -> None:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", "/api/games", headers=headers)
        response = connection.getresponse()
        assert (response.status, list(json.load(response))) == (status, ["error"])


def test_a_client_that_sends_too_much_still_hears_why(server: Server) -> None:
    assert call(server.port, "/api/games", "x" * 8_000_000) == (413, {"error": "That is too much to send at once."})


def test_oversized_headers_are_refused(server: Server) -> None:
    with open_stream(server.port, "/api/games", {"Padding": "x" * limits.HEADER_BYTES}) as response:
        assert response.status == 413


def test_a_busy_port_is_an_error_unless_it_is_the_default(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        busy = other_program.getsockname()[1]
        with pytest.raises(StartError, match=f"Port {busy} is in use"), serving(tmp_path, "127.0.0.1", busy, []):
            pass
        monkeypatch.setattr(ports, "DEFAULT_PORT", busy)
        with serving(tmp_path, "127.0.0.1", None, []) as parts:
            assert len({busy, parts.site.port, parts.site.secure_port}) == 3
            assert call(parts.site.port, "/api/games")[0] == 200


def test_the_certificate_suits_apple_and_only_its_owner_can_read_the_key(tmp_path: Path) -> None:
    path = kept_certificate(tmp_path, ["192.0.2.5", "kitchen.test"])
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    usage = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert {str(name.value) for name in names} == {"localhost", "127.0.0.1", "192.0.2.5", "kitchen.test"}
    assert list(usage) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert (certificate.not_valid_after_utc - certificate.not_valid_before_utc).days <= 825
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_the_certificate_is_kept_until_it_no_longer_serves(tmp_path: Path) -> None:
    path = kept_certificate(tmp_path, ["192.0.2.5"])
    first = path.read_bytes()
    assert kept_certificate(tmp_path, ["192.0.2.5"]).read_bytes() == first
    moved = kept_certificate(tmp_path, ["192.0.2.6"]).read_bytes()
    assert moved != first
    assert kept_certificate(tmp_path, ["192.0.2.5"]).read_bytes() == moved
    path.write_text("damaged")
    assert x509.load_pem_x509_certificate(kept_certificate(tmp_path, []).read_bytes())
