"""How a score book was read, and what people can say to have it read otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from scorekeeper.errors import BadInput
from scorekeeper.formats.sheets.roles import Column, Role
from scorekeeper.formats.sheets.tables import Table
from scorekeeper.game.game import Game

RowChoice = Literal["game", "skip"]
PlayersAre = Literal["top", "side"]
ROW_CHOICES: tuple[RowChoice, ...] = get_args(RowChoice)


@dataclass(frozen=True)
class Choices:
    rules: str = "classic"  # for rows that name none
    day_first: bool | None = None  # for dates that do not show their order
    players: PlayersAre | None = None
    columns: Mapping[str, Role] = field(default_factory=dict)  # by heading, letter or the heading's address
    rows: Mapping[str, RowChoice] = field(default_factory=dict)  # by number, or as Sheet!7
    winners: Mapping[str, str] = field(default_factory=dict)  # by row: a name, or shared


class Problem(NamedTuple):
    """It keeps the whole file out."""

    message: str
    flag: str = ""  # of the command, that would settle it


class SheetProblem(BadInput):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.flag = problem.flag


@dataclass(eq=False)
class Outcome:
    """What came of a row, or of the rows that make one game."""

    rows: list[int]
    status: Literal["new", "here", "left_out", "problem"]
    reason: str = ""
    game: Game | None = None
    level: list[str] = field(default_factory=list)  # in a tie that the sheet does not settle
    problem: Problem | None = None


@dataclass(eq=False)
class TableReading:
    table: Table
    columns: list[Column]
    outcomes: list[Outcome] = field(default_factory=list)


@dataclass
class Reading:
    tables: list[TableReading] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # a sentence for each sheet, column and row
    warnings: list[str] = field(default_factory=list)
    asks_date_order: bool = False
    asks_where_players_are: bool = False

    def refuse_if_unsettled(self) -> None:
        if self.problems:
            raise SheetProblem(self.problems[0])

    @property
    def games(self) -> list[tuple[Outcome, Game]]:
        return [(outcome, outcome.game) for table in self.tables for outcome in table.outcomes if outcome.game]
