"""A large JSON object piece by piece, so that memory follows its largest piece and not its length."""

from collections.abc import Collection, Iterator
from typing import IO, Any

import ijson

from scorekeeper.errors import BadInput
from scorekeeper.messages import say

MAX_PIECE_LENGTH = 16_000_000
MAX_DEPTH = 32

_CAUSES = {
    "premature EOF": say("it is cut short"),
    "trailing garbage": say("there is more after its end"),
    "overflow": say("a number is too long"),
}


class _Lines:
    """Hands the parser a line at a time, so that a fault can be placed."""

    def __init__(self, text: IO[str]) -> None:
        self.number, self.piece_length = 0, 0
        self._text, self._last = text, "\n"

    def read(self, size: int) -> bytes:
        if line := self._text.readline(size):
            self.number += self._last.endswith("\n")
            self._last = line
        self.piece_length += len(line)
        if self.piece_length > MAX_PIECE_LENGTH:
            raise ValueError(f"one part is longer than {MAX_PIECE_LENGTH:,} characters")
        return line.replace("\x1a", " ").encode()


def pieces(text: IO[str], lists: Collection[str]) -> Iterator[tuple[str, int, Any]]:
    """Each name in the top object with 0 and its value. One of `lists` comes empty, and then item by item from 1."""
    lines = _Lines(text)
    name, number, depth, piece_depth, builder = "", 0, 0, 1, ijson.ObjectBuilder()
    try:
        for event, value in ijson.basic_parse(lines, use_float=True):
            before, depth = depth, depth + event.startswith("start_") - event.startswith("end_")
            if depth > MAX_DEPTH:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
            if min(before, depth) < piece_depth:
                piece_depth = 1
            elif depth == 1 and event == "map_key":
                name, number = value, 0
            elif before == 1 and event == "start_array" and name in lists:
                piece_depth = 2
                yield name, 0, []
            else:
                builder.event(event, value)
                if depth == piece_depth:
                    number += piece_depth - 1
                    yield name, number, builder.value
                    builder, lines.piece_length = ijson.ObjectBuilder(), 0
    except UnicodeError:
        raise
    except (ijson.JSONError, ValueError) as error:
        cause = str(error).splitlines()[0].rpartition("error: ")[2].rstrip(".")
        cause = next((words for sign, words in _CAUSES.items() if sign in cause), cause)
        raise BadInput(
            say("Line {line}: This JSON cannot be read: {cause}", line=str(lines.number), cause=cause)
        ) from None
