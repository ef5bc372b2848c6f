"""What one cell looks like, by itself."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from scorekeeper.errors import BadInput
from scorekeeper.formats.dates import date_readings
from scorekeeper.rules.options import POINT_STEP
from scorekeeper.words import parse_signed_number

# Below this, a number that is no multiple of 50 counts something else: rounds, minutes, wins or places.
LEAST_ODD_TOTAL = 200
_YEARS = range(1950, 2100)
_LONGEST_DATE = 60
_FIRST_SPREADSHEET_DAY = datetime(1899, 12, 30)

_GAME_WORDS = "game|match|round|turn|g|week|spiel|runde|partie|partida|juego|ronda|manche"
_POINTS_WORDS = "(score|points|pts|result|total|punkte|puntos)s?"
_SUM_WORDS = "(sub|grand )?totals?|sum|summe|gesamt|average|avg"
# A heading is only a hint: what its column holds decides, so that a player can be called Day or Won.
_HEADINGS = {
    "date": r"((game|match) )?(date|datum|fecha|data)s?( played| ?[/&] ?time)?",
    "day": r"((game|match) )?(day|when|played( on)?|timestamp|weekday|day of (the )?week|tag|día|jour)",
    "time": "time|start|(uhr)?zeit|hora|heure",
    "winner": r"winners?|win|won|won by|who won|gewinner|sieger|ganador|gagnant",
    "rules": "rules|variant|regeln|reglas|règles",
    "note": "notes?|comments?|remarks?|occasion|event|place|where|location|notiz(en)?|bemerkung(en)?|notas?|remarques?",
    "name": r"(player|name|player name|who|spieler|jugador|nombre|joueur|nom)(s|es)?( ?[0-9]{1,2})?",
    "points": rf"((final|total|game|winning|losing|high|top|winner'?s?|loser'?s?) )?{_POINTS_WORDS}( ?[0-9]{{1,2}})?",
    "turn": "turn|round|rnd|runde|ronda|tour|manche",
    "game": rf"({_GAME_WORDS})? ?(#|no\.?|nr\.?|n°|number|id)?",
    "figure": rf"{_SUM_WORDS}|year|target|goal|(game|play|playing|played|first|up) to|margin|difference"
    r"|minutes|duration|pot|prize|(best|highest|average|avg) (turn|score|game)|turns|rounds|games|wins|farkles",
}
_GAME_NUMBER = re.compile(rf"(({_GAME_WORDS})\.? ?)?#? ?[1-9][0-9]*(st|nd|rd|th|\.)?( ({_GAME_WORDS}))?\b.*", re.I)
_SCORING_WORD = re.compile(
    rf"\b({_POINTS_WORDS}|turn|throw|roll|bank|stake|bet|high|highest|winning|top|diff)s?\b", re.I
)
_SOMEONES_POINTS = re.compile(rf"(.+?)(?:['’]s)?[ _]+\(?{_POINTS_WORDS}\)?", re.IGNORECASE)
_WEEKDAY = re.compile("(mon|tues|wednes|thurs|fri|satur|sun)day", re.IGNORECASE)
_ABSENT = re.compile(r"[-\u2013\u2014/x.?]+|n/?a|dnp|absent|away", re.IGNORECASE)
_PARTS_OF_A_DATE_OR_TIME = re.compile(r"[0-9] ?[-/:] ?[0-9]|^[0-9]{1,2}\.[0-9]{1,2}\.$")
_WITH_DECIMALS = re.compile(r"(.*[0-9])[.,]([0-9]{1,2}|[0-9]{4,})")
_DAY_NUMBER = re.compile(r"[2-7][0-9]{4}([.,][0-9]+)?")


@lru_cache(maxsize=1024)
def hint_in(heading: str) -> str:
    """One of the keys of `_HEADINGS`, or nothing."""
    heading = unicodedata.normalize("NFKC", heading)
    words = re.sub(r" ?\(.*\)$", "", " ".join(heading.lower().replace("_", " ").replace("’", "'").split())).strip(":? ")
    return next((hint for hint, pattern in _HEADINGS.items() if words and re.fullmatch(pattern, words)), "")


def speaks_of_scoring(heading: str) -> bool:
    return bool(_SCORING_WORD.search(heading))


def whose_points(heading: str) -> str | None:
    """Ann, for a heading such as Ann's score."""
    return found[1] if (found := _SOMEONES_POINTS.fullmatch(heading)) else None


def names_a_sum(cell: str, *, alone: bool) -> bool:
    """Such as Total. Unless the word must stand `alone`, also such as March total."""
    return bool(re.fullmatch(rf"({_SUM_WORDS}):?" if alone else rf".*\b({_SUM_WORDS})\b.*", cell, re.IGNORECASE))


def is_absence(cell: str) -> bool:
    return bool(_ABSENT.fullmatch(cell))


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """Roughly, so that an average or a mistyped 3l00 still shows what its column is for."""
    whole = _WITH_DECIMALS.fullmatch(cell)
    for text in (cell, whole[1] if whole else cell):
        with suppress(BadInput):
            return parse_signed_number(text)
    digits = re.sub("[^0-9]", "", cell)
    is_mostly_digits = len(digits) > sum(map(str.isalpha, cell)) and len(digits) < 10
    return int(digits) if is_mostly_digits and not _PARTS_OF_A_DATE_OR_TIME.search(cell) and not is_date(cell) else None


def is_total(cell: str) -> bool:
    """A number that a player could end a game on. One with a 0 in front, such as 007, is a name."""
    number = number_in(cell)
    if number is None or re.match("0[0-9]", cell):
        return False
    return number % POINT_STEP == 0 or (abs(number) >= LEAST_ODD_TOTAL and not (cell.isdigit() and number in _YEARS))


@lru_cache(maxsize=4096)
def readings_of(cell: str) -> dict[bool | None, datetime]:
    return date_readings(cell) if len(cell) < _LONGEST_DATE and re.search("[0-9]", cell) else {}


def is_date(cell: str) -> bool:
    return not cell.isdigit() and bool(readings_of(cell))


def is_day_number(cell: str) -> bool:
    """A spreadsheet keeps a date as a count of days, and sometimes shows it so."""
    return bool(_DAY_NUMBER.fullmatch(cell))


def are_day_numbers(cells: Collection[str]) -> bool:
    """Unlike totals, few of them go in fifties."""
    return all(map(is_day_number, cells)) and 2 * sum(cell.endswith(("00", "50")) for cell in cells) < len(cells)


def date_text(cell: str) -> str:
    if not is_day_number(cell):
        return cell
    moment = _FIRST_SPREADSHEET_DAY + timedelta(float(cell.replace(",", ".")))
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")


def is_time(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-2]?[0-9]([:.h][0-5][0-9](:[0-9.]+)?( ?[ap]\.?m\.?)?| ?[ap]\.?m\.?)", cell, re.I))


def names_a_game(cell: str) -> bool:
    """Such as 3, Game 3 or a date."""
    return bool(_GAME_NUMBER.fullmatch(cell) or _PARTS_OF_A_DATE_OR_TIME.search(cell)) or is_date(cell)


def names_a_round(cell: str) -> bool:
    """Such as Round 3."""
    return hint_in(cell.rstrip("0123456789")) == "turn"


def is_weekday(cell: str) -> bool:
    return bool(_WEEKDAY.fullmatch(cell))


def could_be_a_name(cell: str) -> bool:
    return not names_a_game(cell) and not is_total(cell) and not is_weekday(cell)
