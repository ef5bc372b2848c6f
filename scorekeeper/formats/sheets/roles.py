"""What each column is for. Its cells decide, and its heading settles what they leave open."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from statistics import median_high
from typing import Literal, get_args

from scorekeeper.formats.sheets import cells
from scorekeeper.formats.sheets.cells import hint_in, is_absence, is_total, names_a_game, number_in
from scorekeeper.formats.sheets.files import Cells
from scorekeeper.formats.sheets.tables import Table, totals_in
from scorekeeper.limits import MAX_PLAYERS
from scorekeeper.rules.options import POINT_STEP
from scorekeeper.words import name_key

# A `player` column holds the totals of whoever heads it. A `name` column says whose the totals in a `total` column are.
Role = Literal["player", "date", "winner", "note", "ignored", "name", "total", "game", "time", "rules"]
ROLES: tuple[Role, ...] = get_args(Role)

_ROLES_OF_WORDS: dict[str, Role] = {"winner": "winner", "rules": "rules", "note": "note", "name": "name"}
_GAMES_TO_SHOW_A_PATTERN = 4  # fewer can fall into one by chance
_A_GOOD_TOTAL = 1000
# What people work out beside each game's totals, from those totals in rising order.
_WORKED_OUT: tuple[Callable[[list[int]], int], ...] = (
    sum,
    max,
    min,
    lambda totals: totals[-1] - totals[0],
    lambda totals: totals[-1] - totals[-2],
    lambda totals: sum(totals) // len(totals),
)


@dataclass
class Column:
    number: int
    heading: str
    cells: Cells  # by row
    role: Role = "ignored"
    in_doubt: bool = False  # it may or may not be a player
    chosen: bool = False  # by a person
    player: str = ""  # where the heading says more than their name

    @property
    def hint(self) -> str:
        return hint_in(self.heading)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells.values()) >= len(self.cells) > 0

    @property
    def numbers(self) -> dict[int, int]:
        return {row: number for row, cell in self.cells.items() if (number := number_in(cell)) is not None}

    @property
    def goes_in_fifties(self) -> list[bool]:
        return [number % POINT_STEP == 0 for number in self.numbers.values()]


def columns_of(table: Table, chosen: Mapping[int, Role]) -> list[Column]:
    """Each is judged by the rows that look like games."""
    games = {number for number, row in table.rows.items() if _looks_like_a_game(row)}
    headings = set(table.headings.values())  # Na or X may be a player, and then the winner

    def telling(held: Cells) -> Cells:
        return {row: cell for row, cell in held.items() if row in games and (cell in headings or not is_absence(cell))}

    columns = [Column(number, table.headings.get(number, ""), telling(held)) for number, held in table.columns.items()]
    for column in columns:
        column.chosen = column.number in chosen
        column.role = chosen.get(column.number) or _by_itself(
            column, is_the_top_row=table.turned and column is columns[0]
        )
    _tell_players_from_figures(columns)
    _pair_names_with_totals(columns)
    _settle_the_rest(columns, len(games))
    return columns


def _looks_like_a_game(row: Cells) -> bool:
    is_a_sum = any(cells.names_a_sum(cell, alone=True) for cell in row.values())
    return bool(totals_in(row)) and (not is_a_sum or any(map(cells.is_date, row.values())))


def _by_itself(column: Column, *, is_the_top_row: bool) -> Role:
    """`is_the_top_row` of a sheet with its players down the side, whose first cell heads those and not itself."""
    hint = "" if is_the_top_row else column.hint
    if not column.cells:
        return "date" if hint == "date" else "ignored"
    if (
        hint == "date"
        or (hint != "note" and column.mostly(cells.is_date))
        or cells.are_day_numbers(column.cells.values())
    ):
        return "date"
    if hint == "day" and column.mostly(
        lambda cell: cells.is_day_number(cell) or (names_a_game(cell) and not cell.isdigit())
    ):
        return "date"  # if they lack a year, each row then says so
    if is_the_top_row:
        return "game" if column.mostly(names_a_game) else "note"
    if hint == "time" and column.mostly(cells.is_time):
        return "time"
    if _counts_the_rows(column):
        return "game"
    if column.mostly(lambda cell: number_in(cell) is not None) and _holds_totals(column):
        return "total" if hint == "points" else "ignored" if hint == "figure" else "player"
    if hint in ("game", "turn"):
        return "game"
    if hint != "winner" and column.mostly(lambda cell: cell.isdigit() and not cell.startswith("0")):
        return "ignored"
    column.in_doubt = not hint and any(map(is_total, column.cells.values()))
    return _ROLES_OF_WORDS.get(hint, "ignored")


def _counts_the_rows(column: Column) -> bool:
    numbers = [int(cell) for cell in column.cells.values() if cell.isascii() and cell.isdigit() and len(cell) < 6]
    return len(numbers) == len(column.cells) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _holds_totals(column: Column) -> bool:
    numbers = [abs(number) for number in column.numbers.values()]
    are_large = median_high(numbers) >= cells.LEAST_ODD_TOTAL or max(numbers) >= _A_GOOD_TOTAL
    if column.hint in ("game", "turn"):  # a long book numbers its games in the hundreds
        return column.mostly(lambda cell: (number_in(cell) or 1) % POINT_STEP == 0)
    return all(column.goes_in_fifties) or (are_large and any(map(is_total, column.cells.values())))


def _with_role(columns: list[Column], role: Role) -> list[Column]:
    return [column for column in columns if column.role == role]


def _guessed(columns: list[Column]) -> Iterator[Column]:
    return (column for column in columns if not column.chosen)


def _tell_players_from_figures(columns: list[Column]) -> None:
    players: list[dict[int, int]] = []
    for column in _with_role(columns, "player"):
        if column.chosen or len(players) > 2 * MAX_PLAYERS or not _is_worked_out(column.numbers, players):
            players.append(column.numbers)
        elif len(column.cells) >= _GAMES_TO_SHOW_A_PATTERN or cells.speaks_of_scoring(column.heading):
            column.role = "ignored"
        else:
            column.in_doubt = True
    found = _with_role(columns, "player")
    owners = [cells.whose_points(column.heading) for column in found]
    for column, owner in zip(found, owners, strict=True):
        column.player = owner if owner and len(owners) > 1 and all(owners) else column.heading
    in_fifties = sum(all(column.goes_in_fifties) for column in found)
    varied = sum(len(set(column.cells.values())) > 1 for column in found)
    for column in _guessed(found):
        values, games = set(column.numbers.values()), len(column.cells)
        is_constant = len(values) == 1 and games >= (2 if values == {0} else _GAMES_TO_SHOW_A_PATTERN)
        column.in_doubt |= (
            (in_fifties > 1 and not any(column.goes_in_fifties))
            or (is_constant and varied > 1)
            or (bool(column.hint) and max(values) < _A_GOOD_TOTAL)
            or column.hint == "time"
            or names_a_game(column.player)
            or cells.speaks_of_scoring(column.player)
        )


def _is_worked_out(numbers: dict[int, int], players: list[dict[int, int]]) -> bool:
    """From the totals to its left, in every one of several rows."""
    rows = [(sorted(each[row] for each in players if row in each), number) for row, number in numbers.items()]
    if len({number for _, number in rows}) < 2 or any(len(totals) < 2 for totals, _ in rows):
        return False
    return any(all(work_out(totals) == number for totals, number in rows) for work_out in _WORKED_OUT)


def _pair_names_with_totals(columns: list[Column]) -> None:
    """A table gives its totals under each player's name, or beside it, and never both."""
    names, totals, players = (_with_role(columns, role) for role in ("name", "total", "player"))
    if names and not totals and len(players) == 1 and not players[0].chosen:
        players[0].role, players[0].in_doubt = "total", False
    elif players and not (names and totals and _are_the_games(names[0], players)):
        for column in _guessed([*names, *totals]):
            column.role = "ignored"
    elif names:
        # One more column of large numbers may be a figure, but several look like a game of their own.
        rivals = {each.number for each in players if not each.in_doubt}
        for column in _guessed([*players, *totals[len(names) :], *names[len(totals) :]]):
            column.role, column.in_doubt = "ignored", len(rivals) > 1 and column.number in rivals
    before = dict(zip((column.number for column in columns[1:]), columns, strict=False))
    totals = _with_role(columns, "total")
    for total in totals if len(totals) > len(_with_role(columns, "name")) else ():
        left = before.get(total.number)
        could_name = left and (left.role == "ignored" or (left.role == "winner" and len(totals) > 1))
        if left and could_name and not left.chosen and left.mostly(cells.could_be_a_name):
            left.role = "name"


def _are_the_games(names: Column, players: list[Column]) -> bool:
    """And not a table beside the games, which sums up the players who head them."""
    headings = {name_key(each.player) for each in players}
    return names.chosen or not names.mostly(lambda cell: name_key(cell) in headings)


def _settle_the_rest(columns: list[Column], rows: int) -> None:
    # Of two columns of dates, the one that is headed so.
    dates = sorted(
        _with_role(columns, "date"),
        key=lambda each: (not each.chosen, not each.mostly(names_a_game), each.hint != "date"),
    )
    spare = dates[1:]
    if len(_with_role(columns, "name")) == 1:  # a number to each row cannot say which rows are one game
        spare += [each for each in _with_role(columns, "game") if len(set(each.cells.values())) == rows > 1]
    for column in _guessed(spare):
        column.role = "ignored"
    if not _with_role(columns, "winner"):
        players = {name_key(each.heading): each.numbers for each in _with_role(columns, "player")}
        for column in _guessed(_with_role(columns, "ignored")):
            if len(column.cells) > 2 and all(
                _leads(name_key(cell), row, players) for row, cell in column.cells.items()
            ):
                column.role = "winner"
                break


def _leads(name: str, row: int, players: Mapping[str, Mapping[int, int]]) -> bool:
    return row in players.get(name, ()) and players[name][row] == max(
        each[row] for each in players.values() if row in each
    )
