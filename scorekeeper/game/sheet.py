"""The score sheet: a game's turns, each with its player and its moves. Every change to a game is an edit to it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never

from msgspec import Meta, Struct, structs

from scorekeeper.game.moves import Move, Score, SeatNumber, Stakes
from scorekeeper.game.state import UNLOGGED, Origin, State

Index = Annotated[int, Meta(ge=0, le=10**9)]


class Line(Struct, frozen=True, omit_defaults=True):
    """One move on the sheet. Its entry is 0 until the log gives it one."""

    move: Move
    origin: Origin = UNLOGGED
    misfit: bool = False  # a conflict from an earlier format, which does not count until it is corrected

    @property
    def is_inferred(self) -> bool:
        return self.origin.source == "inferred"


class Row(Struct, frozen=True, omit_defaults=True):
    """A turn, with any change of seats that was made during it. With no `seat`, a move made between turns."""

    lines: tuple[Line, ...] = ()
    seat: SeatNumber | None = None  # whom the turn counts for
    place: SeatNumber | None = None  # whose go it was; none for an extra turn
    id: Index = 0  # 0 until the log gives it one
    vouched: bool = False  # a person corrected it, or answered a question about it

    @property
    def has_a_persons_word(self) -> bool:
        return self.vouched or any(line.origin.source not in ("camera", "inferred") for line in self.lines)

    def holding(self, lines: Sequence[Line]) -> "Row":
        return structs.replace(self, lines=tuple(lines))


Rows = tuple[Row, ...]


class _Edit(Struct, frozen=True, omit_defaults=True, tag_field="edit", tag=str.lower):
    at: Index  # the row's position on the sheet, from 0


class Put(_Edit, frozen=True):
    row: Row


class Extend(_Edit, frozen=True):
    lines: tuple[Line, ...]


class Rewrite(_Edit, frozen=True):
    row: Row


class Erase(_Edit, frozen=True):
    pass


Edit = Put | Extend | Rewrite | Erase


def make_edit(rows: list[Row], edit: Edit) -> None:
    """An imported log can hold anything, so an edit to a row that is not there does nothing."""
    at = slice(edit.at, edit.at + 1)
    match edit:
        case Put():
            rows.insert(edit.at, edit.row)
        case Extend():
            rows[at] = [row.holding((*row.lines, *edit.lines)) for row in rows[at]]
        case Rewrite():
            rows[at] = [edit.row for _ in rows[at]]
        case Erase():
            del rows[at]
        case _:
            assert_never(edit)


def lines_in(edit: Edit) -> tuple[Line, ...]:
    return edit.lines if isinstance(edit, Extend) else () if isinstance(edit, Erase) else edit.row.lines


def rows_alike(old: Sequence[Row], new: Sequence[Row]) -> int:
    """How many they begin with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))


def edits_between(old: Sequence[Row], new: Sequence[Row], same: int) -> Iterator[Edit]:
    """The first `same` rows are alike."""
    waiting, staying = list(reversed(old[same:])), {row.id for row in new[same:]}
    for at, row in enumerate(new[same:], start=same):
        while waiting and waiting[-1].id not in staying:
            waiting.pop()
            yield Erase(at)
        if not waiting or waiting[-1].id != row.id:
            yield Put(at, row)
        elif (was := waiting.pop()) != row:
            begins_alike = row.holding(row.lines[: len(was.lines)]) == was
            yield Extend(at, row.lines[len(was.lines) :]) if begins_alike else Rewrite(at, row)
    yield from (Erase(len(new)) for _ in waiting)


def standing_alone(state: State, move: Move) -> Move:
    """The move in the form that the sheet holds, whose points and dice do not depend on another turn."""
    if isinstance(move, Stakes) and not move.dice and state.offer:
        return Stakes(state.offer.dice)
    if isinstance(move, Score) and state.turn.stakes and move.points > state.turn.inherited and not move.on_top:
        return Score(move.points - state.turn.inherited, move.left, on_top=True)
    return move
