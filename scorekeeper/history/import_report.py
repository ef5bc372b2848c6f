"""What an import did, or would do: in sentences, and as JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from scorekeeper.formats.dates import Day
from scorekeeper.formats.sheets.reading import Outcome, Reading, TableReading
from scorekeeper.formats.standing import winner_name
from scorekeeper.game.game import Game
from scorekeeper.history.notebook import day_of
from scorekeeper.messages import Series, say, say_count
from scorekeeper.words import name_key

MOST_NAMED, _MOST_LISTED, _MOST_COLUMNS, _LONGEST_CELL = 30, 200, 60, 80


class Found(NamedTuple):
    """A game in the file, so that a person can see how it was read."""

    id: str
    date: str | None
    totals: dict[str, int]
    winner: str | None
    winners: list[str]
    note: str


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    different: int = 0  # of those already here: the file tells the game otherwise
    deleted: int = 0  # of those already here: deleted here, though not in the file
    in_the_future: int = field(default=0, compare=False)
    # Each name in the file, with the name that its person has here, or None for someone new.
    known_as: dict[str, str | None] = field(default_factory=dict, compare=False)
    first_date: str | None = field(default=None, compare=False)
    last_date: str | None = field(default=None, compare=False)
    games: list[Found] = field(default_factory=list, compare=False)  # the first of them
    sheet: Reading | None = field(default=None, compare=False)
    is_preview: bool = False

    def count_in(self, game: Game, known_as: Callable[[str], str | None]) -> None:
        state, day = game.state, day_of(game.started_at)
        for seat in state.seats:
            if len(self.known_as) < MOST_NAMED and name_key(seat.name) not in map(name_key, self.known_as):
                self.known_as[seat.name] = known_as(seat.name)
        when = f"{datetime.fromtimestamp(game.started_at):%Y-%m-%d %H:%M}" if day else None
        if day and when:
            self.first_date, self.last_date = min(when, self.first_date or when), max(when, self.last_date or when)
            self.in_the_future += day > date.today()
        if len(self.games) < _MOST_LISTED:
            totals, winners = {s.name: s.total for s in state.seats}, [state.seats[n].name for n in state.winners]
            self.games.append(Found(game.id, when, totals, winner_name(state), winners, game.note))

    @property
    def warnings(self) -> list[str]:
        future = say_count(
            "{count} game is dated in the future: check its date.",
            "{count} games are dated in the future: check their dates.",
            self.in_the_future,
        )
        return [future] * bool(self.in_the_future) + (self.sheet.warnings if self.sheet else [])

    @property
    def notes(self) -> list[str]:
        return self.warnings + (self.sheet.left_out[:_MOST_LISTED] if self.sheet else [])

    def counts(self) -> list[str]:
        if self.is_preview:
            first = say_count(
                "{count} game to add, {here} already here.",
                "{count} games to add, {here} already here.",
                self.added,
                here=self.already_here,
            )
        else:
            first = say_count(
                "{count} game added, {here} already here.",
                "{count} games added, {here} already here.",
                self.added,
                here=self.already_here,
            )
        different = say_count(
            "{count} game is different in the file. What was here is kept.",
            "{count} games are different in the file. What was here is kept.",
            self.different,
        )
        deleted = say_count(
            "{count} game was deleted here, and can be restored from Deleted games.",
            "{count} games were deleted here, and can be restored from Deleted games.",
            self.deleted,
        )
        return [first, *[different] * bool(self.different), *[deleted] * bool(self.deleted)]

    def dates(self) -> list[str]:
        if not self.first_date or not self.last_date:
            return [say("No date is given.")] * bool(self.games)
        first, last = (Day.of(datetime.fromisoformat(each)) for each in (self.first_date, self.last_date))
        if first == last:
            return [say("Played on {day}.", day=first)]
        return [say("Played from {first} to {last}.", first=first, last=last)]

    def __str__(self) -> str:
        players = [say("Players: {names}.", names=Series(self.known_as, ","))] * bool(self.known_as)
        return " ".join([*self.counts(), *players, *self.dates(), *self.notes[:MOST_NAMED]])

    def as_json(self) -> dict[str, Any]:
        plain = ("added", "already_here", "different", "deleted", "first_date", "last_date", "notes", "is_preview")
        return {name: getattr(self, name) for name in plain} | {
            "players": list(self.known_as),
            "known_as": self.known_as,
            "games": [game._asdict() for game in self.games],
            **({"sheet": _sheet_json(self.sheet)} if self.sheet and self.is_preview else {}),
        }


def _sheet_json(reading: Reading) -> dict[str, Any]:
    return {
        "tables": [_table_json(each) for each in reading.tables[:MOST_NAMED]],
        "problems": list(dict.fromkeys(problem.message for problem in reading.problems))[:MOST_NAMED],
        "asks_date_order": reading.asks_date_order,
        "asks_where_players_are": reading.asks_where_players_are,
    }


def _table_json(reading: TableReading) -> dict[str, Any]:
    """Of a long table, its first games and the first rows that are not games."""
    table, columns = reading.table, reading.columns[:_MOST_COLUMNS]
    rows = sorted(((number, outcome) for outcome in reading.outcomes for number in outcome.rows), key=lambda r: r[0])
    shown = {*(number for number, _ in rows[:_MOST_LISTED]), *[n for n, each in rows if not each.game][:_MOST_LISTED]}

    def row_json(number: int, outcome: Outcome) -> dict[str, Any]:
        game = outcome.game
        return {
            "key": table.row_key(number),
            "label": table.row_label(number),
            "cells": [table.rows[number].get(column.number, "")[:_LONGEST_CELL] for column in columns],
            "status": outcome.status,
            "reason": outcome.reason,
            "begins_a_game": number == outcome.rows[0],
            "level": outcome.level,
            "date": game and (day := day_of(game.started_at)) and day.isoformat(),
            "winners": [game.state.seats[seat].name for seat in game.state.winners] if game else [],
        }

    return {
        "sheet": table.sheet,
        "turned": table.turned,
        "columns": [
            {
                "key": table.column_key(each.number),
                "label": table.column_label(each.number),
                "heading": each.heading[:_LONGEST_CELL],
                "role": each.role,
                "in_doubt": each.in_doubt,
            }
            for each in columns
        ],
        "rows": [row_json(number, outcome) for number, outcome in rows if number in shown],
        "more_rows": len(rows) - len(shown),
    }
