"""Rows that pass for games in their own table, and that the rest of the book shows to be something else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from scorekeeper.formats.sheets.drafts import Draft
from scorekeeper.formats.sheets.reading import Outcome, TableReading
from scorekeeper.formats.sheets.sums import Tally, Totals
from scorekeeper.game.game import Game
from scorekeeper.messages import say

_MOST_TALLIES = 200  # each doubtful row is compared with every one


class Counted(NamedTuple):
    reading: TableReading
    outcome: Outcome
    draft: Draft
    totals: Totals
    is_chosen: bool  # a person said that it is a game


def is_short(game: Game) -> bool:
    return 2 * max(seat.total for seat in game.state.seats) < game.rules.target


def no_games_after_all(rows: Sequence[Counted], whole_book: Tally) -> Iterator[tuple[Counted, str]]:
    """Each with the reason."""
    tallies = _tallies_of_labelled_games(rows)
    earlier = Counter[object]()
    grand_total = next((row for row in rows if _is_the_grand_total(row, whole_book)), None)
    for _, of_one_table in groupby(rows, lambda row: row.reading):
        table = list(of_one_table)
        games = Counter[object]((_day_of(row), frozenset(row.totals.items())) for row in table)
        is_a_copy = len(table) > 1 and games <= earlier
        if not is_a_copy:
            earlier.update(games)
        stands_apart = bool(tallies) and not any(row.draft.has_own_label for row in table)
        lists_other_points = stands_apart and all(row.outcome.game and is_short(row.outcome.game) for row in table)
        for row in (row for row in table if not row.is_chosen):
            could_be_a_figure = not row.draft.has_own_label and (stands_apart or row.draft.label or row.draft.remark)
            figures = {tally.figure_in(row.totals) for tally in tallies} if could_be_a_figure else set()
            if is_a_copy:
                yield row, say("It is in a copy of games that come earlier")
            elif row is grand_total or "sum" in figures:
                yield row, say("It adds up other rows")
            elif figures - {None, "repeat"}:
                yield row, say("It is worked out from other rows")
            elif lists_other_points:  # such as what each throw scores
                yield row, say("Its numbers are too small to be totals")


def _tallies_of_labelled_games(rows: Sequence[Counted]) -> list[Tally]:
    """Of the whole book, of each table and of each year."""
    tallies: dict[object, Tally] = defaultdict(Tally)
    for row in rows:
        if row.draft.has_own_label or (row.draft.date and not row.draft.label):  # the date of the row above counts
            for part in {"all", row.reading, (day := _day_of(row)) and day.year}:
                tallies[part].add(row.totals)
    return list(tallies.values())[:_MOST_TALLIES]


def _is_the_grand_total(row: Counted, whole_book: Tally) -> bool:
    return not row.draft.has_own_label and not row.is_chosen and whole_book.is_half_made_of(row.totals)


def _day_of(row: Counted) -> date | None:
    game = row.outcome.game
    return date.fromtimestamp(game.started_at) if game and game.started_at else None
