"""Bytes to text, however they were saved."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from scorekeeper.errors import BadInput
from scorekeeper.messages import say

NOT_TEXT = say("This is not a text file: save it as UTF-8 text")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


@contextmanager
def as_text(file: IO[bytes], start: bytes) -> Iterator[IO[str]]:
    """`start` is as much of the file as is to hand, and tells its encoding. Every line ends with a plain newline."""
    import chardet  # slow to load, and the table does without it

    start = start.removesuffix(b"\x1a")  # some old editors end a file with Ctrl-Z
    encoding = chardet.detect(start, include_encodings=_ENCODINGS, max_bytes=len(start) + 1)["encoding"]
    if encoding is None:
        raise BadInput(NOT_TEXT)
    try:
        yield io.TextIOWrapper(file, encoding.replace("ascii", "utf-8"))  # an accent may yet follow the start
    except UnicodeError:
        raise BadInput(NOT_TEXT) from None


def decode_text(data: bytes) -> str:
    with as_text(io.BytesIO(data), data) as text:
        return text.read()
