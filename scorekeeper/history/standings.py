"""Who is ahead: over any rules, dates and people, added up from the summaries."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from scorekeeper.history.figures import MOST_LISTED
from scorekeeper.history.listing import NOT_DELETED, span_of
from scorekeeper.storage.store import Store

PERIODS = ("tonight", "month", "year")
_NIGHT_ENDS = time(5)


@dataclass(frozen=True)
class Scope:
    """Whatever is left empty does not narrow it."""

    rules: str = ""  # a rule set's key
    period: str = ""
    first_day: date | None = None
    last_day: date | None = None
    people: Sequence[str] = ()
    among_themselves: bool = False  # only games that nobody else played in


class Standing(NamedTuple):
    person: str
    name: str
    computer: bool
    games: int  # played to the end against someone
    wins: int
    points: int  # their final totals in those
    turns: int  # played by the person, with real dice
    turn_points: int
    largest_bank: int

    @property
    def share(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def average(self) -> int | None:
        return round(self.turn_points / self.turns) if self.turns else None

    @property
    def best(self) -> int | None:
        return self.largest_bank if self.turns else None


# Each as it is shown, so that those who look level are.
FIGURES: dict[str, Callable[[Standing], int | None]] = {
    "wins": lambda each: each.wins,
    "share": lambda each: None if each.share is None else round(100 * each.share),
    "points": lambda each: each.points,
    "average": lambda each: each.average,
    "best": lambda each: each.best,
}


def standings(store: Store, scope: Scope, now: datetime | None = None) -> list[Standing]:
    """In no order."""
    tests: list[str] = [NOT_DELETED]
    values: list[object] = []
    if scope.rules:
        tests.append("rules_key = ?")
        values.append(scope.rules)
    if spans := _spans(scope, now or datetime.now()):
        tests.append(f"({' OR '.join(['started_at >= ? AND started_at < ?'] * len(spans))})")
        values += [moment for span in spans for moment in span]
    if scope.people:
        group = "(SELECT value FROM json_each(?))"
        tests.append(f"person_id IN {group}")
        tests += [f"game_id NOT IN (SELECT game_id FROM seats WHERE person_id NOT IN {group})"] * scope.among_themselves
        values += [json.dumps(scope.people)] * (1 + scope.among_themselves)
    with store.reading() as connection:
        rows = connection.execute(
            "SELECT person_id, (SELECT name FROM people WHERE id = person_id), min(computer), sum(decided),"
            " sum(decided AND winner), sum(decided * total), sum(turns), sum(points), max(best_turn)"
            f" FROM summaries INDEXED BY summaries_by_person WHERE {' AND '.join(tests)} GROUP BY person_id",
            values,
        )
        return [Standing(*row) for row in rows]


def _spans(scope: Scope, now: datetime) -> list[tuple[float, float]]:
    today = now.date()
    if scope.period == "tonight":
        day = today - timedelta(days=now.time() < _NIGHT_ENDS)
        begins, midnight = (datetime.combine(day, at).timestamp() for at in (_NIGHT_ENDS, time()))
        ends = datetime.combine(day + timedelta(days=1), _NIGHT_ENDS).timestamp()
        return [(begins, ends), (midnight, midnight + 60)]  # a notebook game has its date's first minute
    if scope.period == "month":
        first = today.replace(day=1)
        return [span_of(first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))]
    if scope.period == "year":
        return [span_of(date(today.year, 1, 1), date(today.year, 12, 31))]
    return [span_of(scope.first_day, scope.last_day)] if scope.first_day or scope.last_day else []


def ranked(rows: Sequence[Standing], by: str) -> list[tuple[int | None, Standing]]:
    """Best first. Those who are level share a rank, fewest games first, and someone with no such figure has none."""
    figure = FIGURES[by]
    order = sorted(rows, key=lambda each: (figure(each) is None, -(figure(each) or 0), not each.games, each.games))
    ranks = shared_ranks(list(map(figure, order)))
    return [(None if figure(each) is None else rank, each) for rank, each in zip(ranks, order, strict=True)][
        :MOST_LISTED
    ]


def shared_ranks(best_first: Sequence[object]) -> list[int]:
    """Such as 1, 1, 3."""
    first_places: dict[object, int] = {}
    return [first_places.setdefault(figure, place) for place, figure in enumerate(best_first, start=1)]


def change_stamp(store: Store) -> str:
    """Another once anything has been stored, here or by another program, and as each hour begins."""
    with store.reading() as connection:
        (elsewhere,) = connection.execute("PRAGMA data_version").fetchone()
        return f"{connection.total_changes}-{elsewhere}-{datetime.now():%j-%H}"
