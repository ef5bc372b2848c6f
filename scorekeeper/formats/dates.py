"""Dates and times as people write them. One that could be two days is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache

from scorekeeper.errors import BadInput
from scorekeeper.limits import LATEST_TIME
from scorekeeper.messages import say
from scorekeeper.words import quoted

_LANGUAGES = ("es", "de", "fr")
_TIME_WITH_A_POINT = re.compile(r"(?<=[\sT])([0-9]{1,2})[.H]([0-9]{2})(?![.0-9])")
_YEAR_FIRST = re.compile(r"\D*[0-9]{4}")
_SHORT_AND_DASHED = re.compile(r"[0-9]{2}-[0-9]{2}-[0-9]{2}\b")


class Day(date):
    """As a value in a message. Plain English names its month, and a page writes it as its language does."""

    @classmethod
    def of(cls, day: date) -> "Day":
        return cls(day.year, day.month, day.day)

    def __str__(self) -> str:
        return f"{self.day} {self:%B %Y}"


def read_date(text: str, *, day_first: bool | None = None) -> float:
    """In seconds since 1970. It is local time unless it gives a zone."""
    readings = date_readings(text)
    if not readings:
        raise BadInput(
            say("The date {text} cannot be read: write it like 2025-12-31, with its year", text=quoted(text))
        )
    if day_first is not None and day_first in readings:
        return readings[day_first].timestamp()
    one, *others = sorted(set(readings.values()))
    if others:
        raise BadInput(
            say(
                "The date {text} could be {one} or {other}: write it like {example}, or name the month",
                text=quoted(text),
                one=Day.of(one),
                other=Day.of(others[0]),
                example=f"{one:%Y-%m-%d}",
            )
        )
    return one.timestamp()


def date_readings(text: str) -> dict[bool | None, datetime]:
    """By whether the day comes before the month, or under None where that is not in question."""
    text = _TIME_WITH_A_POINT.sub(r"\1:\2", " ".join(unicodedata.normalize("NFKC", text).upper().split()))
    with suppress(ValueError):
        return _in_range({None: datetime.fromisoformat(text)})
    text = re.sub(r"[^\W\d_]{2,}", lambda word: _english_words().get(word[0], word[0]), text)
    month_first = _parsed(text)
    day_first = month_first if _YEAR_FIRST.match(text) else _parsed(text, dayfirst=True)
    if month_first is None or day_first is None:
        return {}
    if (
        _SHORT_AND_DASHED.match(text)
        and (year_first := _parsed(text, yearfirst=True))
        and year_first.year <= datetime.now().year
    ):
        return _in_range({True: day_first, False: year_first if month_first == day_first else month_first})
    if month_first != day_first:
        return _in_range({True: day_first, False: month_first})
    numbers = re.match(r"\D*([0-9]{1,2})[./-]([0-9]{1,2})[./-]", text)
    shows_its_order = numbers and day_first.day > 12
    return _in_range({int(numbers[1]) == day_first.day if numbers and shows_its_order else None: day_first})


@cache
def _english_words() -> dict[str, str]:
    """For the months of other languages. Their weekdays, and the "de" of a Spanish date, stand for nothing."""
    from babel.dates import get_day_names, get_month_names  # slow to load, and the table does without it

    english, words = get_month_names("wide", "format", "en"), {"DE": ""}
    for language in _LANGUAGES:
        words |= {name.upper(): "" for name in get_day_names("wide", locale=language).values()}
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("abbreviated", "format", language),
            get_month_names("abbreviated", "stand-alone", language),
        ):
            words |= {name.upper().rstrip("."): english[month].upper() for month, name in names.items()}
    return words


def _parsed(text: str, *, dayfirst: bool = False, yearfirst: bool = False) -> datetime | None:
    """None unless the text gives the day, the month and the year."""
    from dateutil.parser import parse  # slow to load, and the table does without it

    with suppress(ValueError, OverflowError, ArithmeticError):
        one, other = (
            parse(text, default=default, dayfirst=dayfirst, yearfirst=yearfirst, tzinfos=_zone)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        return one if one == other else None
    return None


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if name and offset is None:
        raise ValueError(name)  # such as CST, which is three zones
    return None if offset is None else timezone(timedelta(seconds=offset)) if offset else UTC


def _in_range(readings: dict[bool | None, datetime]) -> dict[bool | None, datetime]:
    with suppress(ValueError, OverflowError, OSError):
        if all(0 <= each.timestamp() <= LATEST_TIME for each in readings.values()):
            return readings
    return {}
