"""Plays a log's moves in order, with their inferences. A move that no longer fits is a conflict, never a failure."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.errors import GameOver, IllegalMove
from scorekeeper.fold import apply, refuse_if_over
from scorekeeper.inference import ending_before, lead_in
from scorekeeper.log import Slot
from scorekeeper.moves import NEW_TURN, SAME_TURN, SEAT_VERBS, Move
from scorekeeper.state import Origin, State


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    origin: Origin
    before: State
    after: State


@dataclass(frozen=True, slots=True)
class Played:
    """A slot and what came of it: the inferred steps, then its own, unless it is struck out or a conflict."""

    slot: Slot
    before: State
    steps: tuple[Step, ...] = ()
    conflict: IllegalMove | None = None
    # These two keep an edit's effects inside its own turn.
    turn_just_ended: bool = False
    turn_is_owed: bool = False  # the move that began this turn is a conflict, but the turn was still taken

    @property
    def after(self) -> State:
        return self.steps[-1].after if self.steps else self.before

    @property
    def turn_index(self) -> int:
        return (self.steps[-1].before if self.steps else self.before).turns_finished


def play_slot(state: State, slot: Slot, previous: Played | None = None) -> Played:
    move = slot.move
    just_ended, owed = (previous.turn_just_ended, previous.turn_is_owed) if previous else (False, False)
    if move is None:
        return Played(slot, state, turn_is_owed=owed)
    steps: list[Step] = []
    try:
        if move.verb not in SEAT_VERBS:
            refuse_if_over(state)
            if move.turn == SAME_TURN and just_ended:
                raise IllegalMove("The turn had already ended")
            _infer(steps, state, move, slot.origin.entry, owed)
        _take(steps, state, [move], slot.origin)
    except IllegalMove as conflict:
        conflict.__traceback__ = None
        begins_turn = move.turn == NEW_TURN
        # What ended the turn before stands, if it is not in doubt.
        ended = [step for step in steps if step.before.turns_finished == state.turns_finished]
        stands = (begins_turn or isinstance(conflict, GameOver)) and ended and _ends_turn(ended[-1])
        just_ended = just_ended and move.turn == SAME_TURN
        return Played(slot, state, tuple(ended) if stands else (), conflict, just_ended, owed or begins_turn)
    if move.verb in SEAT_VERBS:
        return Played(slot, state, tuple(steps), None, just_ended, owed)
    return Played(slot, state, tuple(steps), turn_just_ended=_ends_turn(steps[-1]))


def _ends_turn(step: Step) -> bool:
    return step.after.turns_finished > step.before.turns_finished


def _take(steps: list[Step], start: State, moves: Iterable[Move], origin: Origin) -> State:
    state = steps[-1].after if steps else start
    for move in moves:
        steps.append(Step(move, origin, state, apply(state, move, origin)))
        state = steps[-1].after
    return state


def _infer(steps: list[Step], start: State, move: Move, entry: int, owed: bool) -> None:
    origin = Origin(entry, "inferred")
    ending = [Move("pass")] if owed and move.turn == NEW_TURN and not start.turn.begun else ending_before(start, move)
    state = _take(steps, start, ending, origin)
    if move.seat not in (None, state.turn.seat):
        state = _take(steps, start, [Move("turn", seat=move.seat)], origin)
    _take(steps, start, lead_in(state, move, bank_was_inferred=bool(ending)), origin)


def stamped(state: State, move: Move) -> Move:
    """A move that a person makes now, marked with its place in the turn so that later edits cannot shift it."""
    if move.verb in SEAT_VERBS:
        return move
    return replace(move, turn=SAME_TURN if state.turn.begun else NEW_TURN)
