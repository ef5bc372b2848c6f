"""A score book's games. Whatever is in real doubt is a problem for a person to settle, and is never guessed."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.formats.dates import Day, read_date
from scorekeeper.formats.past_games import NeedsAWinner, from_totals, total_of
from scorekeeper.formats.sheets import cells
from scorekeeper.formats.sheets.drafts import Draft, drafts_by_row, gathered, is_a_players_row
from scorekeeper.formats.sheets.files import Grid
from scorekeeper.formats.sheets.reading import Choices, Outcome, Problem, Reading, TableReading
from scorekeeper.formats.sheets.roles import Column, Role, columns_of
from scorekeeper.formats.sheets.sums import Tally
from scorekeeper.formats.sheets.tables import Block, Table, blocks_in, totals_in
from scorekeeper.formats.sheets.whole_book import Counted, is_short, no_games_after_all
from scorekeeper.game.game import Game
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import rules_by_any_name
from scorekeeper.words import clean_note, name_key, quoted

T = TypeVar("T")

MAX_GAMES = 20_000
_SHARED = ("tie", "tied", "draw", "shared", "both", "all")
_BETWEEN_WINNERS = re.compile(r"\s*[,;&/+]\s*|\s+and\s+")


def read_book(
    grids: Mapping[str, Grid], choices: Choices, saved_rules: Mapping[str, Rules], is_known: Callable[[str], bool]
) -> Reading:
    """`is_known` tells whether someone of that name has played here."""
    reader = _Reader(choices, saved_rules)
    tables = []
    for title, grid in grids.items():
        blocks = list(blocks_in(title if len(grids) > 1 else "", grid))
        reader.check_rows_above(title if len(grids) > 1 else "", grid, blocks)
        tables += [reader.right_way_round(block, is_known) for block in blocks]
    if not tables:
        raise BadInput(_why_no_table(grids.values()))
    reader.read(tables)
    return reader.reading


def _why_no_table(grids: Iterable[Grid]) -> str:
    rows = [row for grid in grids for row in grid.values() if len(row) > 1]
    if not rows:
        return say("This spreadsheet is empty")
    if not any(map(totals_in, rows)):
        return say("This spreadsheet has only a header row: there are no games under its headings")
    return say("No row names the players. It should be like Date, Ann, Bo, above a row of final totals for each game")


class _Reader:
    def __init__(self, choices: Choices, saved_rules: Mapping[str, Rules]) -> None:
        self.reading = Reading()
        self._choices, self._saved_rules = choices, saved_rules
        self._rules = rules_by_any_name(choices.rules, saved_rules)
        self._used: set[str] = set()  # of the choices' keys
        self._whole_book = Tally()
        self._counted: list[Counted] = []
        self._games = 0

    def check_rows_above(self, sheet: str, grid: Grid, blocks: list[Block]) -> None:
        bare = Table(sheet, 0, {}, grid)
        if not blocks:
            self.reading.warnings.append(say("The sheet {title} has no games, and is left out.", title=quoted(sheet)))
        for number, row in grid.items() if blocks else ():
            if number >= blocks[0].table.heading_row:
                break
            if len(totals_in(row)) > 1 and self._chosen(self._choices.rows, bare.row_key(number)) != "skip":
                raise BadInput(_placed(bare, number, say("It has totals, but no row above it names the players")))

    def right_way_round(self, block: Block, is_known: Callable[[str], bool]) -> Table:
        down_the_side = block.has_players_down_the_side(is_known)
        if down_the_side is None:
            self.reading.asks_where_players_are = True
            if not self._choices.players:
                message = say(
                    "Who are the players: {top} and others along the top, or {side} and others down the side?",
                    top=quoted(block.top[0]),
                    side=quoted(block.side[0]),
                )
                self.reading.problems.append(Problem(message, "--players top or --players side"))
        if self._choices.players:
            down_the_side = self._choices.players == "side"
        return block.turned() if down_the_side else block.table

    def read(self, tables: list[Table]) -> None:
        self.reading.tables = [TableReading(table, columns_of(table, self._roles_for(table))) for table in tables]
        orders = [_date_orders(each.columns) for each in self.reading.tables]
        in_the_whole_book = set[bool]().union(*orders)
        for each, shown in zip(self.reading.tables, orders, strict=True):
            shown = shown or in_the_whole_book
            self._check_for_a_table_alongside(each)
            self._check_columns(each)
            self._read_rows(each, next(iter(shown)) if len(shown) == 1 else self._choices.day_first)
        self._look_over_the_whole_book()
        for key in sorted({*self._choices.columns, *self._choices.rows, *self._choices.winners} - self._used):
            raise BadInput(say("The spreadsheet has no row or column {label}", label=quoted(key)))
        if not self.reading.games and not self.reading.problems:
            self.reading.problems.append(Problem(say("There are no games in this spreadsheet")))

    def _chosen(self, choices: Mapping[str, T], *labels: str) -> T | None:
        keys = (key for label in labels for key in choices if label and name_key(key) == name_key(label))
        if (key := next(keys, None)) is None:
            return None
        self._used.add(key)
        return choices[key]

    def _roles_for(self, table: Table) -> dict[int, Role]:
        headings = set(map(name_key, table.headings.values()))
        roles = {}
        for number in table.columns:
            letter = table.column_label(number)
            labels = table.column_key(number), table.headings.get(number, ""), letter * (letter.lower() not in headings)
            if role := self._chosen(self._choices.columns, *labels):
                roles[number] = role
        return roles

    def _check_columns(self, reading: TableReading) -> None:
        names, totals = ([each for each in reading.columns if each.role == role] for role in ("name", "total"))
        for column in reading.columns:
            heading, flag = _called(reading.table, column)
            if column.in_doubt:
                message = say("Is {heading} a player, or some other number?", heading=heading)
                self.reading.problems.append(Problem(message, f"{flag}=player or {flag}=ignored"))
            elif column in totals[len(names) :]:
                message = say("No column says whose the totals under {heading} are", heading=heading)
                self.reading.problems.append(Problem(message, "--column HEADING=name"))
            elif column.role == "ignored" and column.heading and column.cells and not column.chosen:
                self.reading.left_out.append(say("{heading} is not a player, and is left out.", heading=heading))

    def _check_for_a_table_alongside(self, reading: TableReading) -> None:
        """Its games would run together with the first table's, row by row."""
        scores = [each.number for each in reading.columns if each.role in ("player", "total")]
        labels = [each for each in reading.columns if each.hint in ("date", "game") and each.cells]
        for column in labels[1:]:
            is_between = labels[0].number < min(scores, default=0) < column.number < max(scores, default=0)
            if is_between and column.hint == labels[0].hint:
                message = say(
                    "A second table seems to begin at {cell}. Move it under the first, or leave its players out",
                    cell=quoted(reading.table.column_key(column.number)),
                )
                self.reading.problems.append(Problem(message, "--column LETTER=ignored"))

    def _read_rows(self, reading: TableReading, day_first: bool | None) -> None:
        table, roles = reading.table, [column.role for column in reading.columns]
        choices = {number: self._chosen(self._choices.rows, table.row_key(number)) for number in table.rows}
        winners = {number: self._chosen(self._choices.winners, table.row_key(number)) for number in table.rows}
        drafts = []
        for draft in drafts_by_row(table, reading.columns):
            if choices[draft.rows[0]] == "skip":
                reading.outcomes.append(Outcome(draft.rows, "left_out", say("You left it out")))
            else:
                drafts.append(draft)
        if roles.count("name") == 1 and "player" not in roles:
            drafts = self._gather(reading, drafts, {row for row, choice in choices.items() if choice})
        whole_table, since_last_sum = Tally(), Tally()
        for draft in drafts:
            choice = next((choices[row] for row in draft.rows if choices[row]), None)
            totals = {name_key(name): n for name, cell in draft.scores if (n := cells.number_in(cell)) is not None}
            tallies = (since_last_sum, whole_table, self._whole_book)
            if reason := _why_no_game(draft, totals, () if choice else tallies, is_chosen=bool(choice)):
                self._leave_out(reading, draft.rows, reason)
                since_last_sum = Tally() if totals else since_last_sum
                continue
            reading.outcomes.append(outcome := self._outcome(table, draft, day_first, winners[draft.rows[0]]))
            for tally in tallies:
                tally.add(totals)
            self._counted.append(Counted(reading, outcome, draft, totals, is_chosen=bool(choice)))

    def _gather(self, reading: TableReading, rows: list[Draft], chosen: set[int]) -> list[Draft]:
        players, drafts = [], []
        for row in rows:
            if is_a_players_row(row) or (row.scores and row.rows[0] in chosen):
                players.append(row)
            else:
                reason = say("It adds up other rows") if row.scores else say("It has no totals")
                self._leave_out(reading, row.rows, reason)
        for games, is_sure in gathered(players):
            if is_sure:
                drafts += games
                continue
            column = next(each for each in reading.columns if each.role == "name")
            cause = say(
                "It is not clear which names under {heading} played one game. Add a column that numbers the games",
                heading=_called(reading.table, column)[0],
            )
            numbers = [number for game in games for number in game.rows]
            reading.outcomes.append(self._problem(reading.table, numbers, cause))
        self._check_for_groups_within_games(reading, drafts)
        has_rivals = any(len(draft.rows) > 1 for draft in drafts)
        games = []
        for draft in sorted(drafts, key=lambda draft: draft.rows[0]):
            if has_rivals and len(draft.rows) == 1 and draft.rows[0] not in chosen:
                cause = say("No other row has this date and game number, so this player would have played alone")
                reading.outcomes.append(self._problem(reading.table, draft.rows, cause))
            else:
                games.append(draft)
        return games

    def _check_for_groups_within_games(self, reading: TableReading, games: list[Draft]) -> None:
        """A column such as Table or Team may split what would be one game into groups of players."""
        for column in (each for each in reading.columns if len(each.cells) > len(games)):
            groups = [Counter(column.cells.get(row) for row in game.rows) for game in games]
            splits = any(len(each) > 1 for each in groups) and all(min(each.values()) > 1 for each in groups)
            if splits and column.role in ("ignored", "note") and not column.chosen:
                heading, flag = _called(reading.table, column)
                column.in_doubt = True
                message = say("Does {heading} say which rows are one game?", heading=heading)
                self.reading.problems.append(Problem(message, f"{flag}=game or {flag}=ignored"))

    def _leave_out(self, reading: TableReading, rows: list[int], reason: str) -> None:
        reading.outcomes.append(Outcome(rows, "left_out", reason))
        self.reading.left_out.append(_placed(reading.table, rows[0], say("{reason}. It is left out.", reason=reason)))

    def _outcome(self, table: Table, draft: Draft, day_first: bool | None, winner: str | None) -> Outcome:
        self._games += 1
        if self._games > MAX_GAMES:
            raise BadInput(say("A spreadsheet can have at most {most} games", most=MAX_GAMES))
        if day_first is None and len(readings := cells.readings_of(draft.date)) > 1:
            return self._ask_date_order(table, draft, *sorted(map(Day.of, readings.values())))
        key, level = table.row_key(draft.rows[0]), []
        try:
            try:
                game = self._game(draft, day_first)
            except NeedsAWinner as tie:
                level = [name for side in tie.level for name in side]
                game = self._game(replace(draft, winners=[winner or ""]), day_first)
        except ScorekeeperError as error:
            flag = " or ".join(f"--winner {shlex.quote(f'{key}={each}')}" for each in (*level[:1], "shared") if level)
            return replace(self._problem(table, draft.rows, error.message, flag), level=level)
        return Outcome(draft.rows, "new", game=game, level=level)

    def _ask_date_order(self, table: Table, draft: Draft, one: Day, other: Day) -> Outcome:
        """Once, since one answer settles every row."""
        cause = say("The date {text} could be {one} or {other}", text=quoted(draft.date), one=one, other=other)
        problem = Problem(_placed(table, draft.rows[0], cause), "--dates day-first or --dates month-first")
        was_asked, self.reading.asks_date_order = self.reading.asks_date_order, True
        return Outcome(draft.rows, "problem", cause, problem=None if was_asked else problem)

    def _problem(self, table: Table, rows: list[int], cause: str, flag: str = "") -> Outcome:
        flag = flag or f"--row {shlex.quote(table.row_key(rows[0]))}=skip"
        return Outcome(rows, "problem", cause, problem=Problem(_placed(table, rows[0], cause), flag))

    def _game(self, draft: Draft, day_first: bool | None) -> Game:
        date = read_date(f"{draft.date} {draft.time}".strip(), day_first=day_first) if draft.date else 0.0
        totals = [(name, total_of(name, cell)) for name, cell in draft.scores]
        rules = rules_by_any_name(draft.rules, self._saved_rules) if draft.rules else self._rules
        names = draft.names
        winners = [
            name
            for cell in draft.winners
            for name in ([cell] if name_key(cell) in names else _BETWEEN_WINNERS.split(cell))
            if name_key(name) in names or (name and not cells.is_absence(name))
        ]
        if any(name.lower() in _SHARED and name_key(name) not in names for name in winners):
            winners = [name for name, total in totals if total == max(points for _, points in totals)]
        return replace(from_totals(rules, date, totals, winners), note=clean_note(", ".join(draft.notes), cut=True))

    def _check_that_rows_are_not_turns(self, reading: TableReading) -> None:
        """A score pad has a row to each round of one game, holding its points or the totals so far."""
        games = [outcome.game for outcome in reading.outcomes if outcome.game]
        are_short = 2 * sum(map(is_short, games)) > len(games)
        players = [list(each.numbers.values()) for each in reading.columns if each.role == "player"]
        run_on = len(games) > 2 and bool(players) and all(totals == sorted(totals) for totals in players)
        counters = (each for each in reading.columns if each.hint == "turn" or each.mostly(cells.names_a_round))
        counter = next((each for each in counters if not each.chosen), None)
        if counter and (are_short or run_on):
            heading, flag = _called(reading.table, counter)
            counter.in_doubt = True
            message = say(
                "Are the rounds under {heading} whole games, or parts of one? Only final totals can be imported",
                heading=heading,
            )
            self.reading.problems.append(Problem(message, f"{flag}=game"))
        elif are_short:
            self.reading.warnings.append(say("Most of these totals are far below the target. Are they whole games?"))

    def _look_over_the_whole_book(self) -> None:
        for row, reason in no_games_after_all(self._counted, self._whole_book):
            row.reading.outcomes.remove(row.outcome)
            self._leave_out(row.reading, row.outcome.rows, reason)
        for reading in self.reading.tables:
            self._check_that_rows_are_not_turns(reading)
        self.reading.problems += (
            each.problem for reading in self.reading.tables for each in reading.outcomes if each.problem
        )


def _why_no_game(draft: Draft, totals: Mapping[str, int], tallies: Iterable[Tally], *, is_chosen: bool) -> str:
    words = {cell for _, cell in draft.scores if cells.number_in(cell) is None}
    if not totals and len(words) < 2:
        return say("It has no totals")
    is_called_a_sum = any(cells.names_a_sum(each, alone=False) for each in (draft.remark, *draft.notes))
    if is_chosen or (draft.has_own_label and not is_called_a_sum):
        return ""
    figures = {tally.figure_in(totals) for tally in tallies}
    if "sum" in figures:
        return say("It adds up other rows")
    if draft.has_own_label:
        return ""
    if cells.names_a_sum(draft.label, alone=False) or cells.names_a_sum(draft.remark, alone=True):
        return say("It adds up other rows")
    if not words and not any(
        cells.is_total(cell) and cells.number_in(cell) and "%" not in cell for _, cell in draft.scores
    ):
        return say("Its numbers are too small to be totals")
    if (draft.label and figures - {None}) or (draft.remark and figures - {None, "repeat"}):
        return say("It is worked out from other rows")
    return ""


def _date_orders(columns: list[Column]) -> set[bool]:
    """Whether the day comes first, in those dates that show it."""
    readings = (cells.readings_of(cell) for each in columns if each.role == "date" for cell in each.cells.values())
    return {order for found in readings if len(found) == 1 for order in found if order is not None}


def _called(table: Table, column: Column) -> tuple[str, str]:
    """For a message, and for a flag."""
    name = column.heading or table.column_key(column.number)
    return quoted(name), f"--column {shlex.quote(name)}"


def _placed(table: Table, row: int, cause: str) -> str:
    label, sheet = table.row_label(row), quoted(table.sheet)
    if table.turned:
        if table.sheet:
            return say("Sheet {sheet}, column {label}: {cause}", sheet=sheet, label=label, cause=cause)
        return say("Column {label}: {cause}", label=label, cause=cause)
    if table.sheet:
        return say("Sheet {sheet}, row {label}: {cause}", sheet=sheet, label=label, cause=cause)
    return say("Row {label}: {cause}", label=label, cause=cause)
