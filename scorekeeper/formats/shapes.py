"""Checks JSON values against a declared shape, and says in plain words what is wrong."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from scorekeeper.errors import BadShape
from scorekeeper.limits import LATEST_TIME
from scorekeeper.rules.dice import parse_die
from scorekeeper.words import listed

T = TypeVar("T")

Time = Annotated[float, Meta(ge=0, le=LATEST_TIME)]

_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
_FAULT = re.compile(r"(?P<what>.*?)(?: - at `.*?(?P<name>\w*)(?P<within>\[[\d.]+\])*`)?", re.DOTALL)


def checked(value: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(value, shape, str_keys=True, dec_hook=lambda _, die: parse_die(str(die)))
    except msgspec.ValidationError as error:
        raise BadShape(_in_words(str(error))) from None
    except UnicodeError:
        raise BadShape("It holds text that is not valid Unicode") from None


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


def to_text(value: object) -> str:
    return json.dumps(plain(value), separators=(",", ":"), allow_nan=False)


def _in_words(message: str) -> str:
    fault = _FAULT.fullmatch(message)
    assert fault
    what, name = fault["what"], f'"{fault["name"]}"' if fault["name"] else "It"
    if missing := re.match(r"Object missing required field `(\w+)`", what):
        return f'"{missing[1]}" is missing'
    if not (wanted := re.match(r"Expected `([^`]+)`, got", what)):
        return f"{name} has a value that is not allowed"
    kinds = listed([_KINDS[kind] for kind in wanted[1].split(" | ") if kind in _KINDS], "or")
    if fault["within"] == "[...]":
        return f"Each value in {name} must be {kinds}, with nothing nested"
    return f"{name} must be {'a list of ' * bool(fault['within'])}{kinds}"
