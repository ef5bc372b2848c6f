"""Reads a large JSON object piece by piece, so that memory follows its largest piece and not its length."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from scorekeeper.errors import BadInput

MAX_PIECE_LENGTH = 16_000_000
MAX_DEPTH = 32

_FIRST_WINDOW = 64_000
_BLOCK = 1_000_000
_SPACE = re.compile(r"[ \t\r\n\x1a]+")  # Ctrl-Z ends the files of some old editors
_DECODER = json.JSONDecoder()


class JsonReader:
    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self._text = ""
        self._position = 0
        self._lines_before = 0

    def names(self) -> Iterator[str]:
        """The top object's names. After each, read its value with `value` or `items`."""
        for _ in self._between("{", "}"):
            name = self.value()
            if not isinstance(name, str):
                raise self._fault("a name in double quotes is due")
            self._expect(":")
            yield name
        if self._next_character():
            raise self._fault("there is more after its end")

    def items(self) -> Iterator[Any]:
        for _ in self._between("[", "]"):
            yield self.value()

    def value(self) -> Any:
        self._next_character()
        window = _FIRST_WINDOW if self._text.startswith(("{", "[", '"'), self._position) else 64
        while True:
            piece = self._ahead(window)
            try:
                value, length = _DECODER.raw_decode(piece)
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(piece) - 16 or error.msg.startswith("Unterminated")
                if len(piece) < window or not cut_short:
                    self._position += error.pos
                    raise self._fault("it is cut short" if cut_short else error.msg.lower()) from None
                if window >= MAX_PIECE_LENGTH:
                    raise self._fault(f"one part is longer than {MAX_PIECE_LENGTH:,} characters") from None
                window = min(window * 4, MAX_PIECE_LENGTH)
            except RecursionError:
                raise self._fault(f"it is nested more than {MAX_DEPTH} deep") from None
            except ValueError:
                raise self._fault("a number is too long") from None
            else:
                if _is_too_deep(value):
                    raise self._fault(f"it is nested more than {MAX_DEPTH} deep")
                self._position += length
                return value

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self._next_character() != closing:
            yield
            if self._next_character() != closing:
                self._expect(",")
        self._position += 1

    def _next_character(self) -> str:
        while self._ahead(1) and (space := _SPACE.match(self._text, self._position)):
            self._position = space.end()
        return self._ahead(1)

    def _ahead(self, length: int) -> str:
        """Fewer characters only at the end of the file."""
        if self._position + length > len(self._text) and (more := self._file.read(max(length, _BLOCK))):
            self._lines_before += self._text.count("\n", 0, self._position)
            self._text, self._position = self._text[self._position :] + more, 0
        return self._text[self._position : self._position + length]

    def _expect(self, character: str) -> None:
        found = self._next_character()
        if found != character:
            raise self._fault(f"{character} is due" if found else "it is cut short")
        self._position += 1

    def _fault(self, cause: str) -> BadInput:
        line = self._lines_before + self._text.count("\n", 0, self._position) + 1
        return BadInput(f"Line {line}: This JSON cannot be read: {cause}")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        containers = (each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list))
        level = [item for container in containers for item in container if type(item) in (dict, list)]
        if not level:
            return False
    return True
