"""Sentences for people. Each is its English text, and carries what a screen needs to word it in another language.

Write whole sentences, with named values, and give the text to `say` as a literal so that Babel finds it.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, Self


class Message(str):
    id: str  # the English wording with its values left open, by which the catalogues know it
    plural: str  # for a message that depends on the value `count`
    values: Mapping[str, object]

    def __new__(cls, message_id: str, plural: str = "", values: Mapping[str, object] | None = None) -> Self:
        values = values or {}
        wording = plural if plural and values["count"] != 1 else message_id
        shown = {name: f"{value:,}" if type(value) is int else value for name, value in values.items()}
        message = super().__new__(cls, wording.format_map(shown))
        message.id, message.plural, message.values = message_id, plural, values
        return message

    def __getnewargs__(self) -> tuple[str, str, Mapping[str, object]]:  # type: ignore[override]
        return self.id, self.plural, self.values


Joiner = Literal["and", "or", ",", "+"]
SEPARATORS = {",": ", ", "+": " + "}  # the same in every language


class Series(str):
    """Names, dice or messages in a row, which each language joins in its own way."""

    items: tuple[str, ...]
    joiner: Joiner

    def __new__(cls, items: Iterable[str], joiner: Joiner = "and") -> Self:
        items = tuple(items)
        if joiner in SEPARATORS or len(items) < 2:
            series = super().__new__(cls, SEPARATORS.get(joiner, "").join(items))
        else:
            series = super().__new__(cls, f"{', '.join(items[:-1])} {joiner} {items[-1]}")
        series.items, series.joiner = items, joiner
        return series

    def __getnewargs__(self) -> tuple[tuple[str, ...], Joiner]:  # type: ignore[override]
        return self.items, self.joiner


def say(message_id: str, /, **values: object) -> Message:
    """Such as `say("{name} banks {points}.", name="Ann", points=1500)`."""
    return Message(message_id, values=values)


def say_count(one: str, many: str, count: int, /, **values: object) -> Message:
    """Such as `say_count("{count} die is left.", "{count} dice are left.", 3)`."""
    return Message(one, many, {"count": count, **values})


class Number(str):
    """A fraction or a signed number, whose marks depend on the language. A plain `int` needs no wrapping."""

    value: float
    decimals: int
    signed: bool

    def __new__(cls, value: float, decimals: int = 0, signed: bool = False) -> Self:
        number = super().__new__(cls, cls.digits(value, decimals, signed))
        number.value, number.decimals, number.signed = value, decimals, signed
        return number

    def __getnewargs__(self) -> tuple[float, int, bool]:  # type: ignore[override]
        return self.value, self.decimals, self.signed

    @staticmethod
    def digits(value: float, decimals: int, signed: bool) -> str:
        return f"{value:{'+' if signed else ''}z,.{decimals}f}"


class Percent(Number):
    """A share of 1: `Percent(0.231)` is 23%."""

    @staticmethod
    def digits(value: float, decimals: int, signed: bool) -> str:
        return f"{Number.digits(100 * value, decimals, signed)}%"


def message_of(error: BaseException) -> str:
    """What an error says. Unlike `str(error)`, it keeps a `Message` whole."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)
