"""The JSON that requests post, each declared as a shape, and a plain refusal for anything else."""

import json
from typing import TypeVar

import msgspec
from flask import request
from msgspec import Struct
from werkzeug.exceptions import BadRequest, LengthRequired

from scorekeeper.errors import BadShape
from scorekeeper.formats.shapes import checked
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import rules_named

T = TypeVar("T")
Options = dict[str, str | int | float | bool | None]


class RulesBody(Struct):
    rules: str
    options: Options | None = None

    def chosen(self) -> Rules:
        return rules_named(self.rules, self.options)


class MoveBody(Struct):
    move: str
    version: int | None = None
    key: str | None = None


class NameBody(Struct):
    name: str


def require_length() -> None:
    """cheroot holds each chunk of a chunked body in memory, at whatever size the client names."""
    if "Transfer-Encoding" in request.headers:
        raise LengthRequired("Send the request with a Content-Length, not in chunks.")


def posted(shape: type[T]) -> T:
    try:
        fields = json.loads(request.get_data())
        msgspec.json.encode(fields)  # JSON can carry half of a surrogate pair, which SQLite cannot
        return checked(fields, shape)
    except UnicodeEncodeError:
        raise BadRequest(say("The request holds text that is not valid Unicode.")) from None
    except (ValueError, RecursionError):
        raise BadRequest("The request is not valid JSON.") from None
    except BadShape as error:
        raise BadRequest(f"The request is not of the right shape. {error}.") from None
