"""One listening port: cheroot, changed so that no idle, slow or vanished client holds up the table."""

import contextlib
import errno
import logging
import os
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import errors, wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from cheroot.ssl.builtin import BuiltinSSLAdapter

from web import limits
from web.access.addresses import EVERY_INTERFACE, is_loopback

FIRST_THREADS = 32
MORE_THREADS = 16
MOST_THREADS = limits.STREAMS * 2
LINGER_SECONDS = 2

log = logging.getLogger(__name__)


class LateHandshake(BuiltinSSLAdapter):
    """Leaves the TLS handshake to a worker. cheroot does it while accepting, where one silent client stalls all."""

    def wrap(self, sock: socket.socket) -> tuple[socket.socket, dict[str, str]]:
        try:
            secured = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        except OSError as error:
            raise errors.FatalSSLAlert(*error.args) from error
        return secured, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class Request(HTTPRequest):
    """A refused body is dropped. cheroot would read it into memory whole, however large, to reuse the connection."""

    def send_headers(self) -> None:
        self.close_connection = self.close_connection or self._has_unread_body()
        super().send_headers()

    def respond(self) -> None:
        super().respond()
        if self._has_unread_body():
            self._let_client_finish()

    def _has_unread_body(self) -> bool:
        return bool(self.chunked_read or getattr(self.rfile, "remaining", 0) > 0)

    def _let_client_finish(self) -> None:
        """Closing while the client still sends would reset the connection, and lose it the refusal."""
        ends = time.monotonic() + LINGER_SECONDS
        with contextlib.suppress(OSError):
            self.conn.socket.settimeout(LINGER_SECONDS)
            while time.monotonic() < ends and self.conn.socket.recv(2**16):
                pass


class Connection(HTTPConnection):
    """Holds a worker only while its device is within its share of them."""

    RequestHandlerClass = Request
    server: "Listener"

    def communicate(self) -> bool:
        if not self.server.admit(self):
            return False
        try:
            return bool(super().communicate())  # type: ignore[no-untyped-call]
        finally:
            self.server.release(self)

    def close(self) -> None:
        # cheroot lets some errors of a socket that is already dead escape, and they would end its worker.
        with contextlib.suppress(OSError):
            super().close()
        self.wfile.raw.close()  # or Python 3.13 and later print a traceback on finding what was never sent
        self.socket.close()


class Listener(wsgi.Server):
    ConnectionClass = Connection
    expiration_interval = 0.2  # also the longest that stopping waits for the accepting thread
    keep_alive_conn_limit = 300  # Windows cannot watch more than 512 sockets
    max_request_header_size = limits.HEADER_BYTES

    def __init__(self, app: WSGIApplication, host: str, port: int, certificate: Path | None = None) -> None:
        """Takes the port at once, and raises OSError if it cannot."""
        super().__init__(
            (host, port),
            app,
            numthreads=FIRST_THREADS,
            max=MOST_THREADS,
            server_name="farklecam",
            request_queue_size=128,
            timeout=limits.SILENT_SECONDS,
        )
        self._busy: set[Connection] = set()
        self._busy_lock = threading.Lock()
        self._bind_error: OSError | None = None
        if certificate:
            self.ssl_adapter = LateHandshake(str(certificate), str(certificate))
        if port and host in EVERY_INTERFACE:
            _check_loopback_is_free(port)
        try:
            self.prepare()
        except OSError as error:
            raise self._bind_error or error from None
        self._accepting = threading.Thread(target=self.serve, name=f"accept {self.port}")
        self._accepting.start()

    @property
    def port(self) -> int:
        return int(self.bind_addr[1])

    def bind(self, family: int, type: int, proto: int = 0) -> Any:
        try:
            return super().bind(family, type, proto)
        except OSError as error:
            self._bind_error = error  # cheroot turns it into text, which loses the errno
            raise

    @staticmethod
    def bind_socket(socket_: socket.socket, bind_addr: Any) -> socket.socket:
        return _bound(socket_, bind_addr)

    def process_conn(self, conn: HTTPConnection) -> None:
        if conn.last_used is None and self.can_add_keepalive_connection:
            self.put_conn(conn)  # a new connection needs no worker until it says something
            return
        if self.ready and self.requests.idle <= self.requests.qsize and threading.current_thread() is self._accepting:
            self.requests.grow(MORE_THREADS)
        super().process_conn(conn)

    def admit(self, connection: Connection) -> bool:
        peer = connection.remote_addr or ""
        with self._busy_lock:
            held = sum(other.remote_addr == peer for other in self._busy)
            if not self.ready or (held >= limits.REQUESTS_PER_DEVICE and not is_loopback(peer)):
                return False
            self._busy.add(connection)
            return True

    def release(self, connection: Connection) -> None:
        with self._busy_lock:
            self._busy.discard(connection)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Phones drop connections all day, and every browser rejects the certificate once.
        if not isinstance(sys.exception(), OSError | errors.FatalSSLAlert):
            log.log(level, msg, exc_info=traceback)

    def close(self) -> None:
        cut_off = threading.Timer(0.3, self._cut_off_clients)  # time enough for replies under way
        cut_off.start()
        self.stop()
        cut_off.cancel()
        self._accepting.join()

    def _cut_off_clients(self) -> None:
        with self._busy_lock:
            for connection in self._busy:
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(connection.socket, socket.SHUT_RDWR)  # beneath TLS, which a worker is using


def _check_loopback_is_free(port: int) -> None:
    """macOS and Windows let us take a port on every interface while another program holds it on loopback."""
    with socket.socket() as probe:
        _bound(probe, ("127.0.0.1", port))


def _bound(sock: socket.socket, address: Any) -> socket.socket:
    if os.name == "posix":  # lets a restart take its port straight back; on Windows it would take anybody's
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    sock.bind(address)
    return sock


def is_taken(error: OSError) -> bool:
    return error.errno in (errno.EADDRINUSE, errno.EACCES)  # Windows says EACCES of a port held exclusively
