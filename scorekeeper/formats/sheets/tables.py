"""Finding the tables on a sheet: a row of headings, and the rows under it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase

from scorekeeper.formats.sheets.cells import (
    are_day_numbers,
    could_be_a_name,
    hint_in,
    is_date,
    is_day_number,
    is_total,
    is_weekday,
    names_a_game,
    names_a_sum,
    number_in,
)
from scorekeeper.formats.sheets.files import Cells, Grid
from scorekeeper.words import name_key


@dataclass(frozen=True)
class Table:
    """One with its players down the side is `turned`, so that its rows and columns are the sheet's columns and rows."""

    sheet: str  # its title, where the file has several
    heading_row: int
    headings: Cells
    rows: Grid
    turned: bool = False

    @cached_property
    def columns(self) -> Grid:
        columns = transposed(self.rows)
        return {number: columns.get(number, {}) for number in sorted({*self.headings, *columns})}

    def row_label(self, row: int) -> str:
        """As a spreadsheet shows it in the margin."""
        return _letters(row) if self.turned else str(row)

    def column_label(self, column: int) -> str:
        return str(column) if self.turned else _letters(column)

    def row_key(self, row: int) -> str:
        return self._on_this_sheet(self.row_label(row))

    def column_key(self, column: int) -> str:
        """The address of its heading, such as C1."""
        across, down = (self.heading_row, column) if self.turned else (column, self.heading_row)
        return self._on_this_sheet(f"{_letters(across)}{down}")

    def _on_this_sheet(self, label: str) -> str:
        return f"{self.sheet}!{label}" if self.sheet else label


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + ascii_uppercase[(column - 1) % 26] if column else ""


def transposed(grid: Grid) -> Grid:
    columns: Grid = defaultdict(dict)
    for number, row in grid.items():
        for column, cell in row.items():
            columns[column][number] = cell
    return dict(sorted(columns.items()))


def totals_in(row: Cells) -> list[int]:
    """The columns that hold one. A row that counts 1, 2, 3 holds none, however far it counts."""
    numbers = [int(cell) for cell in row.values() if cell.isascii() and cell.isdigit() and len(cell) < 6]
    counts = len(numbers) > 2 and all(later - earlier == 1 for earlier, later in pairwise(numbers))
    first, *others = row.values()
    is_dated_across = hint_in(first) == "date" or (
        are_day_numbers([cell for cell in others if is_total(cell)]) and (hint_in(first) or is_day_number(first))
    )
    return [] if counts or is_dated_across else [column for column, cell in row.items() if is_total(cell)]


@dataclass(frozen=True)
class Block:
    """A table as it lies on the sheet, before it is known which way round it is."""

    table: Table
    above: Grid  # more rows of headings, such as each game's date above its number

    @cached_property
    def side_column(self) -> int:
        """The first. Under headings that name games, the first of names, since a rank may stand before it."""
        columns = self.table.columns
        of_names = (each for each in columns if all(cell and could_be_a_name(cell) for cell in self._beside(each)))
        return next(of_names, min(columns)) if _name_games(self.top) else min(columns)

    @cached_property
    def side(self) -> list[str]:
        return list(self._beside(self.side_column))

    def _beside(self, column: int) -> Iterator[str]:
        return (row.get(column, "") for row in self._rows_with_totals)

    @cached_property
    def _rows_with_totals(self) -> list[Cells]:
        return [row for row in self.table.rows.values() if totals_in(row)]

    @cached_property
    def top(self) -> list[str]:
        """The headings over totals, but for such as Total."""
        columns = sorted({column for row in self.table.rows.values() for column in totals_in(row)})
        headings = (self.table.headings.get(column, "") for column in columns)
        return [heading for heading in headings if heading and hint_in(heading) not in ("points", "figure")]

    def has_players_down_the_side(self, is_known: Callable[[str], bool]) -> bool | None:
        """None if it could be either way."""
        side, top = self.side, self.top
        corner = hint_in(self.table.headings.get(self.side_column, ""))
        if not top or not all(cell and could_be_a_name(cell) for cell in side) or not _all_differ(side):
            return False
        if _name_games(top) or any(_name_games(list(row.values())[1:]) for row in self.above.values()):
            return True
        if any(is_date(cell) for row in self._rows_with_totals for cell in row.values()):
            return False
        if (corner == "name" and len(top) == 1) or any(names_a_sum(cell, alone=True) for cell in side[:1]):
            return False
        if lead := sum(map(is_known, side)) - sum(map(is_known, top)):
            return lead > 0
        if corner == "name":
            return True
        return False if corner or len(top) < 2 or len(side) < 2 else None

    def turned(self) -> Table:
        table = self.table
        columns = transposed({**self.above, table.heading_row: table.headings, **table.rows})
        first = self.side_column
        with_totals = {column for row in self._rows_with_totals for column in totals_in(row)} - {first}
        rows = {number: cells for number, cells in columns.items() if number > first or number in with_totals}
        return replace(table, heading_row=first, headings=columns[first], rows=rows, turned=True)


def _all_differ(cells: list[str]) -> bool:
    return len(set(map(name_key, cells))) == len(cells)


def blocks_in(sheet: str, grid: Grid) -> Iterator[Block]:
    """Rows before the first table's headings are titles, and belong to none."""
    starts: list[list[int]] = []  # each table's rows of headings
    waiting: list[int] = []  # rows with no totals, since the last that had some
    for number, row in grid.items():
        if not (totals := totals_in(row)):
            waiting.append(number)
        elif starts or len(row) > 1:
            current = grid[starts[-1][-1]] if starts else None
            covered = {each: _names_over(grid[each], row, totals, current) for each in waiting}
            if any(covered.values()):
                starts.append([each for each in waiting if covered[each] == max(covered.values())])
            waiting = []
    numbers = list(grid)
    places = {number: place for place, number in enumerate(numbers)}
    ends = [places[heads[0]] for heads in starts[1:]]
    for (*above, heading_row), end in zip(starts, [*ends, len(numbers)], strict=False):
        rows = {number: grid[number] for number in numbers[places[heading_row] + 1 : end]}
        yield Block(Table(sheet, heading_row, grid[heading_row], rows), {number: grid[number] for number in above})


def _names_over(headings: Cells, row: Cells, totals: list[int], current: Cells | None) -> int:
    """How many of the row's totals these would name, or 0 if they are no headings. `current` are those in force."""
    over = [headings[column] for column in totals if column in headings]
    is_dated = any(is_date(cell) and _holds_a_day(row.get(column, "")) for column, cell in headings.items())
    if len(headings) < 2 or is_dated or all(not any(map(str.isalnum, cell)) for cell in over):
        return 0
    return len(over) if current is None or _begins_another_table(headings, row, totals, current) else 0


def _begins_another_table(headings: Cells, row: Cells, totals: list[int], current: Cells) -> bool:
    """Unlike a row such as Wins, Winner or Weekday, which also stands over totals and holds none."""
    over, before = ([cells[column] for column in totals if column in cells] for cells in (headings, current))
    first = next(iter(row))
    corner, corner_before = (hint_in(cells.get(first, "")) for cells in (headings, current))
    if over == before or corner == "name" or (corner and corner == corner_before):
        return True
    if _name_games(before):
        return first not in headings and _name_games(over)
    names = {name_key(cell) for cell in over if number_in(cell) is None}
    is_under_a_label = corner in ("date", "day", "game") or names_a_game(row[first])
    has_no_label = first not in headings or first in totals
    return len(names) > 1 and (is_under_a_label or has_no_label or not names.isdisjoint(map(name_key, before)))


def _name_games(headings: list[str]) -> bool:
    return 2 * sum(names_a_game(cell) or is_weekday(cell) for cell in headings) > len(headings)


def _holds_a_day(cell: str) -> bool:
    return is_date(cell) or are_day_numbers([cell])
