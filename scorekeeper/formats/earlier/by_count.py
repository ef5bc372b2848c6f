"""What the number of dice thrown shows about the keep or bank before it.

This is frozen, with the order of `legal_keeps`: format 1 stored no conclusions, and its upgrade draws them here.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from scorekeeper.errors import IllegalMove
from scorekeeper.formats.earlier.log import NEW_TURN, SAME_TURN, Clues, Played, Slot, play_slot
from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_keep
from scorekeeper.game.moves import Bank, DiceLeft, GiveTurn, Keep, Kept, Move, Pass, Roll, Stakes, TurnMove
from scorekeeper.game.state import State
from scorekeeper.rules.dice import Dice, are_among
from scorekeeper.rules.scoring import ScoredKeep, as_counted


def drawn_afresh(state: State, slot: Slot, previous: Played | None) -> Played:
    move, clues, conclusions, now = slot.move, slot.clues, list[Move](), state
    if isinstance(move, TurnMove) and not state.over:
        owed = previous and previous.turn_is_owed and clues.turn == NEW_TURN and not state.turn.begun
        conclusions = [Pass()] if owed else _ending_before(state, move, clues)
        bank_was_inferred = bool(conclusions)
        with suppress(IllegalMove):  # playing them finds the same fault, and shows it as a conflict
            now = reduce(apply, conclusions, now)
            if clues.seat is not None and clues.seat != now.turn.seat:
                conclusions.append(GiveTurn(clues.seat))
                now = apply(now, conclusions[-1])
            conclusions += _lead_in(now, move, clues, bank_was_inferred=bank_was_inferred)
    return play_slot(state, slot._replace(conclusions=tuple(conclusions)), previous)


def _ending_before(state: State, move: Move, clues: Clues) -> list[Move]:
    """The moves that end the open turn, if `move` belongs to the next one."""
    if not state.turn.begun or clues.turn == SAME_TURN:
        return []
    if clues.turn == NEW_TURN or clues.seat not in (None, state.turn.seat):
        return _end_of_turn(state, move, clues)
    if (
        clues.seat is None
        and isinstance(move, Roll)
        and len(move.dice) == state.rules.dice
        and not _has_six_to_throw(state)
    ):
        # A bank that is not allowed makes the throw a conflict, until a person says that the turn was given up.
        return [Bank()] if bank_refusal(state) else _end_of_turn(state, move, clues)
    return []


def _lead_in(state: State, move: Move, clues: Clues, *, bank_was_inferred: bool) -> list[Move]:
    """The moves that let the current player make `move`: a keep from the open throw, or taking the stakes."""
    if isinstance(move, Kept) and state.open_throw:
        fitting = [keep for keep in _open_keeps(state) if _left_by(state, keep) >= len(move.dice)]
        return [Keep(fitting[0].dice)] if fitting else []
    if not isinstance(move, Roll):
        return []
    count = len(move.dice)
    if state.open_throw:
        if keep := _keep_leaving(state, count, clues.aside):
            return [Keep(keep.dice)]
        if clues.forced:
            return [Keep(_open_keeps(state)[0].dice), DiceLeft(count)]
        return []
    # Six dice after a bank that nobody tapped are simply the next turn.
    deliberate = count < state.rules.dice or not bank_was_inferred
    if clues.may_take_stakes and state.offer and state.offer.dice == count and deliberate:
        return [Stakes()]
    return [DiceLeft(count)] if clues.forced and count != state.turn.dice_left else []


def _open_keeps(state: State) -> Sequence[ScoredKeep]:
    return keeps_of(state) if state.open_throw else ()


def _left_by(state: State, keep: ScoredKeep) -> int:
    return state.turn.dice_left - len(keep.dice) or state.rules.dice


def _has_six_to_throw(state: State) -> bool:
    if state.open_throw:
        return any(_left_by(state, keep) == state.rules.dice for keep in _open_keeps(state))
    return state.turn.dice_left == state.rules.dice


def _keep_leaving(state: State, count: int, aside: Dice) -> ScoredKeep | None:
    """The best keep that leaves this many dice, preferring those that hold the dice seen set aside."""
    keeps = [keep for keep in _open_keeps(state) if _left_by(state, keep) == count]
    seen = as_counted(state.rules, aside)
    return next((keep for keep in keeps if are_among(seen, keep.dice)), keeps[0] if keeps else None)


def _end_of_turn(state: State, move: Move, clues: Clues) -> list[Move]:
    if not state.open_throw:
        return [Pass() if bank_refusal(state) else Bank()]
    keeps = _open_keeps(state)
    # Fewer than six dice thrown by the next player are the ones this player left.
    if (
        isinstance(move, Roll)
        and len(move.dice) < state.rules.dice
        and (left := _keep_leaving(state, len(move.dice), clues.aside))
    ):
        keeps = (left, *keeps)
    keep = next((keep for keep in keeps if not bank_refusal(with_keep(state, keep))), None)
    return [Keep(keep.dice), Bank()] if keep else [Pass()]
