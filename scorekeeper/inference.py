"""The keeps and banks that must have happened before a move, when nobody tapped them.

They are never stored, but worked out each time a log is played, so they follow every correction. That makes this
file part of the stored format: a change in what it concludes would change the scores of old games. So would
one in `playback.py`, or in the order of `scoring.legal_keeps`. `test_formats.py` pins each kind of conclusion. To infer
something new, give `Move` a field that old entries lack, and keep these conclusions for entries without it.
"""

from scorekeeper.dice import ALL_DICE, Dice, are_among
from scorekeeper.errors import CannotBank, WrongDiceCount
from scorekeeper.fold import bank_refusal, with_keep
from scorekeeper.moves import NEW_TURN, SAME_TURN, Move
from scorekeeper.scoring import Keep, as_counted, legal_keeps
from scorekeeper.state import State
from scorekeeper.words import count_of_dice


def ending_before(state: State, move: Move) -> list[Move]:
    """The moves that end the open turn, if `move` belongs to the next one."""
    if not state.turn.begun or move.turn == SAME_TURN:
        return []
    if move.turn == NEW_TURN or move.seat not in (None, state.turn.seat):
        return _end_of_turn(state, move)
    if move.seat is None and move.verb == "roll" and len(move.dice) == ALL_DICE and not _has_six_to_throw(state):
        if refusal := bank_refusal(state):
            raise CannotBank(refusal)
        return _end_of_turn(state, move)
    return []


def lead_in(state: State, move: Move, *, bank_was_inferred: bool) -> list[Move]:
    """The moves that let the current player make `move`: a keep from the open throw, or taking the stakes."""
    if move.verb == "kept" and state.open_throw:
        fitting = [keep for keep in _open_keeps(state) if _left_by(state, keep) >= len(move.dice)]
        return [Move("keep", fitting[0].dice)] if fitting else []
    if move.verb != "roll":
        return []
    count = len(move.dice)
    if throw := state.open_throw:
        if keep := _keep_leaving(state, count, move.aside):
            return [Move("keep", keep.dice)]
        if move.forced:
            return [Move("keep", _open_keeps(state)[0].dice), Move("dice", count=count)]
        raise WrongDiceCount(f"No keep from a throw of {count_of_dice(throw.count)} like that leaves {count} to throw")
    # Six dice after a bank that nobody tapped are simply the next turn.
    deliberate = count < ALL_DICE or not bank_was_inferred
    if move.may_take_stakes and state.offer and state.offer.dice == count and deliberate:
        return [Move("stakes")]
    return [Move("dice", count=count)] if move.forced and count != state.turn.dice_left else []


def _open_keeps(state: State) -> tuple[Keep, ...]:
    return legal_keeps(state.rules, state.open_throw.dice) if state.open_throw else ()


def _left_by(state: State, keep: Keep) -> int:
    return state.turn.dice_left - len(keep.dice) or ALL_DICE


def _has_six_to_throw(state: State) -> bool:
    if state.open_throw:
        return any(_left_by(state, keep) == ALL_DICE for keep in _open_keeps(state))
    return state.turn.dice_left == ALL_DICE


def _keep_leaving(state: State, count: int, aside: Dice) -> Keep | None:
    """The best keep that leaves this many dice, preferring those that hold the dice seen set aside."""
    keeps = [keep for keep in _open_keeps(state) if _left_by(state, keep) == count]
    seen = as_counted(state.rules, aside)
    return next((keep for keep in keeps if are_among(seen, keep.dice)), keeps[0] if keeps else None)


def _end_of_turn(state: State, move: Move) -> list[Move]:
    if not state.open_throw:
        return [Move("pass" if bank_refusal(state) else "bank")]
    keeps = _open_keeps(state)
    # Fewer than six dice thrown by the next player are the ones this player left.
    if move.verb == "roll" and len(move.dice) < ALL_DICE and (left := _keep_leaving(state, len(move.dice), move.aside)):
        keeps = (left, *keeps)
    keep = next((keep for keep in keeps if not bank_refusal(with_keep(state, keep))), None)
    return [Move("keep", keep.dice), Move("bank")] if keep else [Move("pass")]
