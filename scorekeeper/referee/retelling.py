"""Tells part of the sheet another way, and deals the camera's later throws out again until play is back in step."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.game import Game, Position
from scorekeeper.game.moves import Bank, Keep, Move, Roll, Stakes, TurnMove
from scorekeeper.game.playback import play_row, write_next
from scorekeeper.game.sheet import Line, Row, Rows
from scorekeeper.game.state import State
from scorekeeper.referee.conclusions import as_inferred, end_of_turn, keep_following, leading_to

BEFORE_ALL = Position(-1, 0)


class Retold(NamedTuple):
    rows: Rows
    told_in: int | None  # the row that took the last of the new lines


def lines_back_from(game: Game, end: Position) -> Iterator[tuple[Position, Line]]:
    """Those before `end`, the latest first."""
    for at in reversed(range(min(end.row + 1, len(game.rows)))):
        lines = game.rows[at].lines[: end.line if at == end.row else None]
        yield from ((Position(at, place), lines[place]) for place in reversed(range(len(lines))))


def move_before(game: Game, end: Position) -> Position:
    """The last one that was not inferred."""
    return next((at for at, line in lines_back_from(game, end) if not line.is_inferred), BEFORE_ALL)


def cut_after(game: Game, last: Position) -> Game:
    """The game up to and with this line."""
    rows = game.rows[: last.row + 1]
    return game.trying((*rows[:-1], *(row.holding(row.lines[: last.line + 1]) for row in rows[-1:])))


def deal(rows: list[Row], state: State, lines: Sequence[Line], hints: list[Move]) -> State:
    """Writes these as the next moves, each after what must have come before it. Inferred lines are only hints."""
    for line in lines:
        if line.is_inferred:
            hints.append(line.move)
            continue
        lead = leading_to(state, line.move, hints, forced=True) if isinstance(line.move, TurnMove) else []
        hints.clear()
        for each in (*as_inferred(lead, line.origin.entry), line):
            state = write_next(rows, state, each)
    return state


def retold(game: Game, after: Position, lines: Sequence[Line], sightings: Collection[int] = ()) -> Retold:
    """`lines` follow the move at `after`, in place of the throws from `sightings`. Raises if they cannot.

    The rest of their turn follows them, and later turns may move along by a player.
    """
    start = cut_after(game, after)
    rows, hints = list(start.rows), list[Move]()
    rest, later, replaced = _what_follows(game, after, sightings)
    old = next((line for line in replaced if isinstance(line.move, Roll)), None)
    if old and lines and not lines[-1].is_inferred:
        lines = [*lines[:-1], Line(lines[-1].move, structs.replace(lines[-1].origin, entry=old.origin.entry))]
    state = deal(rows, start.state, lines, hints)
    if hints and not state.over:  # a bank with no throw after it
        state = _ended(rows, state, hints)
    told_in = len(rows) - 1 if lines else None
    if old and lines and rest and not rest[0].is_inferred:
        rest = [*_keep_followed(state, old.move, lines[-1].move, rest[0]), *rest[1:]]
    for line in rest:
        try:
            trial = rows.copy()
            is_left_over = isinstance(line.move, Keep | Bank) and not state.turn.begun
            state, rows = state if is_left_over else deal(trial, state, [line], hints), trial
        except IllegalMove:
            if not isinstance(line.move, Keep | Bank):  # it is kept, as a conflict
                rows[-1:] = [rows[-1].holding((*rows[-1].lines, line)) if rows else Row((line,))]
    if later or any(isinstance(hint, Bank) for hint in hints):
        first = next((line.move for row in later[:1] for line in row.lines), None)
        state = _ended(rows, state, hints, first.dice if isinstance(first, Stakes) else 0)
    rows += moved_along(later, state)
    return Retold(with_their_ids(rows, game.rows, max(after.row, 0)), told_in)


def moved_along(rows: Rows, state: State) -> Iterator[Row]:
    """Each turn goes to whoever is due, up to the first that is in step or has a person's word in it."""
    for at, row in enumerate(rows):
        if row.has_a_persons_word or state.over or state.turn.seat == row.place or not state.player.throws_real_dice:
            yield from rows[at:]
            return
        yield (moved := structs.replace(row, seat=state.turn.seat, place=state.turn.seat))
        state = play_row(state, moved).after


def _what_follows(game: Game, after: Position, sightings: Collection[int]) -> tuple[list[Line], Rows, list[Line]]:
    """The lines to deal out again, the whole rows after those, and the lines that are replaced."""
    following = ((at, line) for at in range(max(after.row, 0), len(game.rows)) for line in game.rows[at].lines)
    following_lines = list(following)[after.line + 1 if after.row >= 0 else 0 :]
    last_row, used, replaced = after.row, 0, []
    for count, (at, line) in enumerate(following_lines, start=1):
        if not line.is_inferred:
            if line.origin.sighting not in sightings:
                break
            last_row, used = at, count
            replaced.append(line)
    rest = [line for at, line in following_lines[used:] if at == last_row]
    return rest, game.rows[last_row + 1 :], replaced


def _keep_followed(state: State, old: Move, new: Move, line: Line) -> list[Line]:
    if not (isinstance(line.move, Keep) and isinstance(old, Roll) and isinstance(new, Roll)):
        return [line]
    kept = keep_following(state, old.dice, new.dice, line.move.dice)
    return [Line(Keep(kept), line.origin)] if kept else []


def _ended(rows: list[Row], state: State, hints: list[Move], leaving: int = 0) -> State:
    with suppress(IllegalMove):  # a keep of six 1s may have won already
        for line in as_inferred(end_of_turn(state, hints, leaving)) if state.turn.begun else ():
            state = write_next(rows, state, line)
    hints.clear()
    return state


def with_their_ids(rows: Sequence[Row], old: Rows, same: int) -> Rows:
    """A turn that is written again is still the same turn, if it begins with the same throw."""

    def first(row: Row) -> int:
        return next((line.origin.entry for line in row.lines if not line.is_inferred), 0)

    in_use = {row.id for row in rows[same:]}
    ids = {first(row): row.id for row in old[same:] if first(row) and row.id not in in_use}
    return *rows[:same], *(row if row.id else structs.replace(row, id=ids.pop(first(row), 0)) for row in rows[same:])
