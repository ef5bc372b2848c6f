"""The checks that every request passes. A route is for the host and guests unless it is marked otherwise."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import Forbidden, Unauthorized

from scorekeeper.messages import say
from web.access.addresses import as_ip, is_loopback
from web.access.guests import GuestList

PASS_COOKIE = "farklecam_pass"
DATA_PREFIXES = ("/api/", "/_/")
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src 'self' blob:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

View = TypeVar("View", bound=Callable[..., object])


class Audience(StrEnum):
    ANYONE = "anyone"
    GUESTS = "guests"
    HOST = "host"


def host_only(view: View) -> View:
    view.__dict__["audience"] = Audience.HOST
    return view


def open_to_anyone(view: View) -> View:
    view.__dict__["audience"] = Audience.ANYONE
    return view


def audience_of(app: Flask, endpoint: str | None) -> Audience:
    if endpoint == "static":  # the join page needs its style sheet
        return Audience.ANYONE
    return getattr(app.view_functions.get(endpoint or ""), "audience", Audience.GUESTS)


def is_host() -> bool:
    """Both must be loopback: a proxy or a rebound name on this machine has a loopback peer too."""
    return is_loopback(request.remote_addr or "") and is_loopback(_host_name())


def guard(app: Flask, guests: GuestList, extra_names: Iterable[str]) -> None:
    known_names = {"localhost", *(name.lower().rstrip(".") for name in extra_names)}

    @app.before_request
    def check() -> None:
        # Only a name can be pointed at this machine by somebody else's DNS, so any address will do.
        if _host_name() not in known_names and not as_ip(_host_name()):
            raise Forbidden(say("This table does not go by that name. Start it with --allow-host NAME to add one."))
        if _is_cross_site() and not _follows_link_to_page():
            raise Forbidden(say("Requests from other sites are refused."))
        audience = audience_of(current_app, request.endpoint)
        if audience is Audience.ANYONE or is_host():
            return
        if not guests.knows(request.cookies.get(PASS_COOKIE)):
            raise Unauthorized(say("Join the table with its code first."))
        if audience is Audience.HOST:
            raise Forbidden(say("This can be done only on the computer that runs the table."))

    @app.after_request
    def add_safety_headers(response: Response) -> Response:
        response.headers.update(SAFETY_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _host_name() -> str:
    host = request.headers.get("Host", "").lower()
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdecimal() else host).rstrip(".")


def _is_cross_site() -> bool:
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    # Over plain HTTP on a LAN browsers send no Sec-Fetch headers.
    sender = request.headers.get("Origin") or request.headers.get("Referer")
    try:
        return sender is not None and urlsplit(sender)[:2] != (request.scheme, request.host.lower())
    except ValueError:
        return True


def _follows_link_to_page() -> bool:
    """A link from a chat or a QR scanner may open a page: that changes nothing, and the sender sees nothing."""
    destination = request.headers.get("Sec-Fetch-Dest")
    whole_page = destination == "document" if destination else "text/html" in request.headers.get("Accept", "")
    return request.method == "GET" and whole_page and not request.path.startswith(DATA_PREFIXES)
