"""Plays the sheet, row by row. A move that does not fit is a conflict, never a failure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.errors import CannotBank, IllegalMove, TurnEnded
from scorekeeper.game.fold import apply, with_best_keep
from scorekeeper.game.moves import Bank, Begin, Keep, Move, Pass, Score, Stakes, TurnMove
from scorekeeper.game.sheet import Line, Row, Rows, standing_alone
from scorekeeper.game.state import Origin, State, Turn
from scorekeeper.messages import say


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    origin: Origin
    before: State
    after: State

    @property
    def as_typed(self) -> Move:
        """The move as a person would give it there: points include those taken over, and stakes are as offered."""
        move, offer = self.move, self.before.offer
        if isinstance(move, Score) and move.on_top:
            return Score(move.points + self.before.turn.inherited, move.left)
        return Stakes() if isinstance(move, Stakes) and offer and offer.dice == move.dice else move


@dataclass(frozen=True, slots=True)
class Conflict:
    line: Line
    error: IllegalMove


@dataclass(frozen=True, slots=True, eq=False)
class Played:
    """A row, and what came of it."""

    row: Row
    before: State
    steps: tuple[Step, ...] = ()
    conflicts: tuple[Conflict, ...] = ()

    @property
    def after(self) -> State:
        return self.steps[-1].after if self.steps else self.before

    @property
    def turn(self) -> Turn | None:
        """As it stood at the row's end. None between turns, and for a turn that does not count."""
        after = self.after
        if after.turns_finished > self.before.turns_finished:
            return after.past.turn if after.past else None
        return after.turn if after.turn.begun else None

    @property
    def is_open(self) -> bool:
        return self.after.turn.begun


def play_row(state: State, row: Row, *, is_last: bool = True) -> Played:
    """Only the last row's turn can be open. Any other that does not end by itself scores nothing."""
    start, steps, conflicts = state, list[Step](), list[Conflict]()
    lines = [line for line in row.lines if not line.misfit]
    refusal: IllegalMove | None = TurnEnded(say("The turn had already ended"))
    if row.seat is not None and (lines or not row.lines):
        try:
            steps += _beginning(state, Begin(row.seat, row.place), lines)
            state, refusal = steps[-1].after if steps else state, None
        except IllegalMove as error:
            refusal = error
    for line in row.lines:
        try:
            if line.misfit or isinstance(line.move, Begin):
                raise IllegalMove(say("It did not fit the moves before it"))
            if isinstance(line.move, TurnMove) and (refusal or state.turns_finished > start.turns_finished):
                raise refusal or TurnEnded(say("The turn had already ended"))
            steps.append(Step(line.move, line.origin, state, apply(state, line.move, line.origin)))
        except IllegalMove as error:
            conflicts.append(Conflict(line, error.with_traceback(None)))
            if isinstance(error, CannotBank):
                steps.append(_not_banked(state, line))
        state = steps[-1].after if steps else state
    if not refusal and not is_last and state.turns_finished == start.turns_finished:
        origin = Origin(lines[-1].origin.entry if lines else 0, "inferred")
        steps.append(Step(Pass(), origin, state, apply(state, Pass(), origin)))
    return Played(row, start, tuple(steps), tuple(conflicts))


def _beginning(state: State, begin: Begin, lines: Sequence[Line]) -> list[Step]:
    """A turn needs no step of its own to begin it, if its player is due and its first move is a legal one."""
    if lines and isinstance(lines[0].move, TurnMove) and begin.seat == begin.place == state.turn.seat:
        with suppress(IllegalMove):
            apply(state, lines[0].move)
            return []
    origin = lines[0].origin if lines else Origin()
    return [Step(begin, origin, state, apply(state, begin, origin))]


def _not_banked(state: State, line: Line) -> Step:
    """A bank that is no longer allowed still ends its turn, which keeps its points on show but does not count them."""
    origin, shown = Origin(line.origin.entry, "inferred"), with_best_keep(state)
    if isinstance(score := line.move, Score):
        shown = state.with_turn(throws=(), as_total=True, points=score.points + state.turn.inherited * score.on_top)
    return Step(Pass(), origin, state, apply(shown, Pass(), origin))


def play_rows(start: State, rows: Sequence[Row], known: Sequence[Played] = (), same: int = 0) -> tuple[Played, ...]:
    """The first `same` of the rows have been played as `known`."""
    # The last row is played by its own rule, so it is played again when it stops or starts being the last.
    played = list(known[: max(0, min(same, len(known) - 1, len(rows) - 1))])
    for at in range(len(played), len(rows)):
        played.append(play_row(played[-1].after if played else start, rows[at], is_last=at == len(rows) - 1))
    return tuple(played)


def keep_to_write(state: State, move: Move) -> list[Keep]:
    """With an exact finish the best keep depends on the total, which a correction to another turn may change."""
    is_needed = isinstance(move, Bank) and state.open_throw and state.rules.must_hit_target
    return [Keep(with_best_keep(state).turn.throws[-1].kept)] if is_needed else []


def write_next(rows: list[Row], state: State, line: Line) -> State:
    """Writes the next move at the foot of these rows, which have led to `state`. Raises if it is not legal."""
    for keep in keep_to_write(state, line.move):
        if not (state := write_next(rows, state, Line(keep, Origin(0, "inferred")))).turn.begun:
            return state
    after, move = apply(state, line.move, line.origin), standing_alone(state, line.move)
    line = line if move is line.move else Line(move, line.origin)
    if isinstance(move, Begin):
        rows.append(Row((), move.seat, move.place))
    elif state.turn.begun:
        rows[-1] = rows[-1].holding((*rows[-1].lines, line))
    else:
        seat = state.turn.seat if isinstance(move, TurnMove) else None
        rows.append(Row((line,), seat, seat))
    return after


def written(rows: Rows, state: State, lines: Sequence[Line]) -> Rows:
    """With these as the next moves."""
    longer = list(rows)
    for line in lines:
        state = write_next(longer, state, line)
    return tuple(longer)
