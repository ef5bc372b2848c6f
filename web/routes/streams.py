"""What the event streams have in common."""

from collections.abc import Callable

from flask import Response, request

from web.access.guard import PASS_COOKIE, is_host
from web.live.screens import Stream
from web.parts import parts


def event_stream(follow: Callable[[Callable[[], bool]], Stream]) -> Response:
    """`follow` is given a test of whether this device is still welcome, which a new table code ends."""
    host, guests, guest_pass = is_host(), parts().guests, request.cookies.get(PASS_COOKIE)
    return Response(follow(lambda: host or guests.knows(guest_pass)), mimetype="text/event-stream")
