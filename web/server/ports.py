"""Choosing the HTTP and HTTPS ports."""

import errno
import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from wsgiref.types import WSGIApplication

from web.access.addresses import Site
from web.errors import StartError
from web.server.listener import Listener, is_taken

DEFAULT_PORT = 3275  # F-A-R-K on a phone's keypad
PORTS_TRIED = 10
ANY_PORT = 0

log = logging.getLogger(__name__)


@contextmanager
def listening(app: WSGIApplication, site: Site, port: int | None, folder: Path, names: Iterable[str]) -> Iterator[None]:
    """Serve `app` over HTTP and HTTPS, and write the ports taken into `site`."""
    with ExitStack() as listeners:
        try:
            plain = _first_free(app, site.host, _ports_from(DEFAULT_PORT) if port is None else [port])
        except (OSError, UnicodeError) as error:
            raise StartError(_explain(error, site.host, port)) from None
        site.port = listeners.enter_context(closing(plain)).port
        from web.server.certificate import kept_certificate  # slow to load, and HTTP is being served meanwhile

        try:
            certificate = kept_certificate(folder, [*site.lan_names(), *names])
            ports = [ANY_PORT] if port == ANY_PORT else _ports_from(site.port + 1)
            secure = _first_free(app, site.host, ports, certificate)
            site.secure_port = listeners.enter_context(closing(secure)).port
        except (OSError, UnicodeError) as error:
            log.warning("HTTPS is off, so a phone cannot be the camera: %s", error)
        yield


def _ports_from(first: int) -> list[int]:
    return [*range(first, min(first + PORTS_TRIED, 65536)), ANY_PORT]


def _first_free(app: WSGIApplication, host: str, ports: list[int], certificate: Path | None = None) -> Listener:
    for port in ports[:-1]:
        try:
            return Listener(app, host, port, certificate)
        except OSError as error:
            if not is_taken(error):
                raise
    return Listener(app, host, ports[-1], certificate)


def _explain(error: Exception, host: str, port: int | None) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Choose another, or leave out --port to get a free one."
    if number == errno.EACCES:
        return f"Port {port} is in use or reserved. Choose another, or leave out --port to get a free one."
    return f"Cannot listen on {host!r}: --host takes one of this machine's own addresses, or 0.0.0.0 for all of them."
