"""A spreadsheet of past games: a row to a game, and a column to a player."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise

from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.formats.dates import date_readings, read_date
from scorekeeper.formats.past_games import from_totals, total_of
from scorekeeper.formats.sheet_cells import MAX_ROWS, Rows
from scorekeeper.game.game import Game
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import rules_by_any_name
from scorekeeper.words import parse_signed_number, quoted

_HEADINGS = {
    "date": r"(game |match )?(date|day|when|played|datum|fecha|data)( played| ?[/&] ?time)?( \(.*\))?",
    "time": "time|start",
    "winner": "winner|won|won by|who won",
    "rules": "rules|variant",
    "other": r"(game|match|round)? ?(#|no\.?|nr\.?|number|id)?|totals?|sum"
    r"|notes?|comments?|remarks?|place|where|year|target|margin",
}
_SUMMARY = re.compile(r"(grand )?(totals?|sum|average|avg|mean|wins|best|highest|max|min)\b.*", re.IGNORECASE)
_DID_NOT_PLAY = re.compile(r"[-\u2013\u2014/x.]*|n/?a|dnp|absent|away", re.IGNORECASE)
_FIRST_SPREADSHEET_DAY = datetime(1899, 12, 30)
_NO_HEADINGS = "No row names the players. It should be like Date, Ann, Bo, above a row of final totals for each game"


@dataclass
class SheetReader:
    """`rules` are for rows that name none. Unless `day_first` is given, the dates themselves must show their order."""

    rules: Rules
    saved_rules: Mapping[str, Rules]
    day_first: bool | None = None
    notes: list[str] = field(default_factory=list)  # of what was left out
    was_used: bool = False
    _on_each_day: Counter[float] = field(default_factory=Counter)

    def games(self, sheets: Mapping[str, Rows]) -> list[Game]:
        found: list[Game] = []
        self.was_used = True
        for title, rows in sheets.items():
            if len(rows) > MAX_ROWS:
                raise BadInput(f"A spreadsheet has at most {MAX_ROWS:,} rows")
            filled = [(number, row) for number, row in enumerate(rows, start=1) if any(row)]
            starts = [
                place for place, (_, row) in enumerate(filled) if _is_headings(row, filled[place + 1 : place + 4])
            ]
            where = f"Sheet {quoted(title)}, row" if len(sheets) > 1 else "Row"
            if filled and not starts and len(sheets) > 1:
                self.notes.append(f"The sheet {quoted(title)} has no row of players, and is left out.")
            for number, row in filled[: starts[0]] if starts else ():
                if sum(map(_is_a_total, row)) > 1:
                    raise BadInput(f"{where} {number} has totals, but no row above it names the players")
            for start, end in pairwise([*starts, len(filled)]):
                found += self._table(filled[start][1], filled[start + 1 : end], where)
        if not found:
            raise BadInput(_NO_HEADINGS)
        return found

    def _table(self, headings: list[str], rows: list[tuple[int, list[str]]], where: str) -> Iterator[Game]:
        width = max(len(row) for row in (headings, *(row for _, row in rows)))
        headings, *cells = ([*row, *[""] * (width - len(row))] for row in (headings, *(row for _, row in rows)))
        kinds = [_kind(heading, column) for heading, *column in zip(headings, *cells, strict=True)]
        self.notes += [
            f"The column {quoted(heading)} is left out."
            for heading, kind in zip(headings, kinds, strict=True)
            if heading and kind == "other"
        ]
        named = [{kind: cell for kind, cell in zip(kinds, row, strict=True) if cell} for row in cells]
        orders = {next(iter(found)) for row in named if len(found := date_readings(row.get("date", ""))) == 1} - {None}
        day_first = orders.pop() if len(orders) == 1 else None if orders else self.day_first
        date, so_far = 0.0, Counter[str]()
        for (number, _), row, by_kind in zip(rows, cells, named, strict=True):
            played = [
                (name, cell)
                for name, kind, cell in zip(headings, kinds, row, strict=True)
                if kind == "player" and not _DID_NOT_PLAY.fullmatch(cell)
            ]
            if not played or any(map(_SUMMARY.fullmatch, row[:2])):
                self.notes.append(f"{where} {number} is no game, and is left out.")
                continue
            try:
                totals = [(name, total_of(name, cell)) for name, cell in played]
                if (
                    number == rows[-1][0]
                    and len(rows) > 2
                    and "date" not in by_kind
                    and Counter(dict(totals)) == so_far
                ):
                    self.notes.append(f"{where} {number} adds up the others, and is left out.")
                    continue
                so_far.update(dict(totals))
                if "date" in by_kind:  # a blank one is the same evening as the row above
                    date = _date(by_kind["date"], by_kind.get("time", ""), day_first)
                rules = rules_by_any_name(by_kind["rules"], self.saved_rules) if "rules" in by_kind else self.rules
                # A second apart, so that an evening's games keep their order.
                yield from_totals(rules, date and date + self._on_each_day[date], totals, by_kind.get("winner", ""))
                self._on_each_day[date] += 1
            except ScorekeeperError as error:
                raise BadInput(f"{where} {number}: {error}") from None


def _is_a_total(cell: str) -> bool:
    with suppress(BadInput):
        parse_signed_number(cell)
        return True
    return False


def _is_headings(row: list[str], below: list[tuple[int, list[str]]]) -> bool:
    """Words alone, and a total under one of them before any more such rows."""
    words = [cell for cell in row if cell]
    if len(words) < 2 or any(re.match(r"[-+]?[0-9]", cell) or _DID_NOT_PLAY.fullmatch(cell) for cell in words):
        return False
    following = next((cells for _, cells in below if sum(map(bool, cells)) > 1), [])
    return any(name and _is_a_total(cell) for name, cell in zip(row, following, strict=False)) and not any(
        map(date_readings, words)
    )


def _kind(heading: str, column: list[str]) -> str:
    words = heading.lower().strip(": ")
    if kind := next((kind for kind, pattern in _HEADINGS.items() if words and re.fullmatch(pattern, words)), None):
        return kind
    cells = [cell for cell in column if cell and not _SUMMARY.fullmatch(cell)]
    if cells and not _is_a_total(cells[0]) and date_readings(cells[0]):
        return "date"
    counts_the_rows = cells == [str(number + 1) for number in range(len(cells))]
    return "player" if not counts_the_rows and any(re.match(r"[-+\u2212]?[0-9]", cell) for cell in cells) else "other"


def _date(day: str, time: str, day_first: bool | None) -> float:
    if re.fullmatch(r"[2-7][0-9]{4}([.,][0-9]+)?", day):  # a spreadsheet's count of days, shown as a number
        day = (_FIRST_SPREADSHEET_DAY + timedelta(float(day.replace(",", ".")))).isoformat(timespec="seconds")
    return read_date(f"{day.removesuffix('T00:00:00')} {time}".strip(), day_first=day_first)
