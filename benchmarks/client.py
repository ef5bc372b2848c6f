"""A plain HTTP client for a server on this machine."""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from typing import Any


def call(port: int, path: str, body: object = None) -> tuple[int, Any]:
    """A POST if there is a body, else a GET. Gives the status and the JSON reply."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body))
        response = connection.getresponse()
        return response.status, json.load(response)


def open_stream(port: int, path: str, headers: dict[str, str] | None = None) -> HTTPResponse:
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path, headers={"Connection": "close", **(headers or {})})
    return connection.getresponse()


def events(stream: HTTPResponse) -> Iterator[Any]:
    return (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))
