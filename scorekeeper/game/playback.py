"""Plays a log's moves, each after its stored conclusions. A move that does not fit is a conflict, never a failure."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.errors import GameOver, IllegalMove, WrongDiceCount
from scorekeeper.game.fold import apply
from scorekeeper.game.log import BEGINS_TURN, IN_TURN, NEW_TURN, NO_CLUES, SAME_TURN, Clues, Entry, Slot
from scorekeeper.game.moves import Move, Roll, TurnMove
from scorekeeper.game.state import Origin, State
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.words import count_of_dice


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    origin: Origin
    before: State
    after: State


@dataclass(frozen=True, slots=True, eq=False)
class Played:
    """A slot and what came of it: its conclusions' steps, then its own, unless it is struck out or a conflict."""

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


PlaySlot = Callable[[State, Slot, Played | None], Played]


def play_slot(state: State, slot: Slot, previous: Played | None = None) -> Played:
    origin, move, clues, conclusions = slot
    just_ended, owed = (previous.turn_just_ended, previous.turn_is_owed) if previous else (False, False)
    if move is None:
        return Played(slot, state, turn_is_owed=owed)
    steps: list[Step] = []
    try:
        if not isinstance(move, TurnMove):
            return Played(slot, state, (Step(move, origin, state, apply(state, move, origin)),), None, just_ended, owed)
        refuse_if_over(state)
        if clues.turn == SAME_TURN and just_ended:
            raise IllegalMove("The turn had already ended")
        now = state
        for conclusion in conclusions:
            inferred = Origin(origin.entry, "inferred")
            steps.append(Step(conclusion, inferred, now, now := apply(now, conclusion, inferred)))
        _refuse_if_out_of_place(state, now, move, clues)
        steps.append(Step(move, origin, now, apply(now, move, origin)))
    except IllegalMove as conflict:
        conflict.__traceback__ = None
        begins_turn = clues.turn == NEW_TURN
        # What ended the turn before stands, if it is not in doubt.
        ended = [step for step in steps if step.before.turns_finished == state.turns_finished]
        stands = (begins_turn or isinstance(conflict, GameOver)) and ended and _ends_turn(ended[-1])
        just_ended = just_ended and clues.turn == SAME_TURN
        return Played(slot, state, tuple(ended) if stands else (), conflict, just_ended, owed or begins_turn)
    return Played(slot, state, tuple(steps), turn_just_ended=_ends_turn(steps[-1]))


def _refuse_if_out_of_place(start: State, now: State, move: Move, clues: Clues) -> None:
    """`now` follows from `start` by the move's conclusions."""
    if clues.turn == NEW_TURN and start.turn.begun and now.turns_finished == start.turns_finished:
        raise IllegalMove(f"{now.player.name}'s turn has not ended")
    if clues.seat not in (None, now.turn.seat) and now.winner is None:
        raise IllegalMove(f"It is {now.player.name}'s turn")
    if isinstance(move, Roll) and (throw := now.open_throw):
        thrown = count_of_dice(throw.count)
        raise WrongDiceCount(f"No keep from a throw of {thrown} like that leaves {len(move.dice)} to throw")


def _ends_turn(step: Step) -> bool:
    return step.after.turns_finished > step.before.turns_finished


def made_now(state: State, move: Move, source: str = "hand") -> Entry:
    """A move that a person makes now, marked with its place in the turn so that later edits cannot shift it."""
    clues = NO_CLUES if not isinstance(move, TurnMove) else IN_TURN if state.turn.begun else BEGINS_TURN
    return Entry("move", move, clues=clues, source=source)
