"""Reading JSON requests, with a plain refusal for anything of the wrong shape."""

import json
from typing import Any, TypeVar

from flask import request
from werkzeug.exceptions import BadRequest, LengthRequired

from web import limits

T = TypeVar("T")
KINDS: dict[type, str] = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
TOO_DEEP = f"The request is nested more than {limits.JSON_DEPTH} deep."


def require_length() -> None:
    """cheroot holds each chunk of a chunked body in memory, at whatever size the client names."""
    if "Transfer-Encoding" in request.headers:
        raise LengthRequired("Send the request with a Content-Length, not in chunks.")


class Body:
    """The request's JSON object."""

    def __init__(self) -> None:
        try:
            fields = json.loads(request.get_data())
        except RecursionError:
            raise BadRequest(TOO_DEEP) from None
        except ValueError:
            raise BadRequest("The request is not valid JSON.") from None
        if not isinstance(fields, dict):
            raise BadRequest("The request must be a JSON object.")
        _check(fields, depth=1)
        self.fields: dict[str, Any] = fields

    def need(self, name: str, kind: type[T]) -> T:
        value = self.get(name, kind)
        if value is None:
            raise BadRequest(f'The request needs "{name}", as {KINDS[kind]}.')
        return value

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self.fields.get(name)
        if value is None or type(value) is kind:  # not isinstance, for which true is a number
            return value
        raise BadRequest(f'"{name}" must be {KINDS[kind]}.')

    def texts(self, name: str) -> list[str]:
        values = self.need(name, list)
        if not all(isinstance(value, str) for value in values):
            raise BadRequest(f'"{name}" must be a list of text.')
        return values


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            raise BadRequest("The request holds text that is not valid Unicode.") from None
    elif isinstance(value, dict | list):
        if depth > limits.JSON_DEPTH:
            raise BadRequest(TOO_DEEP)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
