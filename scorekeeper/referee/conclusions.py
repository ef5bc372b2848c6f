"""The keeps, banks and stakes that must have come between moves, by the number of dice thrown.

`hints` are what was concluded there before. A hint stands for as long as it fits.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_keep
from scorekeeper.game.moves import Bank, DiceLeft, Keep, Kept, Move, Pass, Roll, Stakes, TurnMove
from scorekeeper.game.sheet import Line
from scorekeeper.game.state import Origin, State
from scorekeeper.rules.dice import Dice, red_twice, without
from scorekeeper.rules.scoring import ScoredKeep, as_counted, score_keep


def _left_by(state: State, keep: ScoredKeep) -> int:
    return state.turn.dice_left - len(keep.dice) or state.rules.dice


def _keeps(state: State, hints: Sequence[Move]) -> list[ScoredKeep]:
    """Of the throw that waits for one: the hinted keep first, then the best."""
    hinted = [sorted(hint.dice) for hint in hints if isinstance(hint, Keep)]
    return sorted(keeps_of(state), key=lambda keep: sorted(keep.dice) not in hinted) if state.open_throw else []


def within_turn(state: State, move: Move, hints: Sequence[Move] = (), *, forced: bool = False) -> list[Move]:
    """What lets the same player make this move. With `forced`, a throw counts though no keep leaves that many dice."""
    keeps, is_first = _keeps(state, hints), not (state.turn.throws or state.turn.stakes)
    taken = next((hint for hint in hints if isinstance(hint, Stakes)), None) if is_first else None
    if isinstance(move, Kept) and keeps:
        keeps = [keep for keep in keeps if _left_by(state, keep) >= len(move.dice)]
        return [Keep(keep.dice) for keep in keeps[:1]]
    if not isinstance(move, Roll):
        return [taken] if taken and isinstance(move, TurnMove) and not isinstance(move, Stakes) else []
    count, offered = len(move.dice), state.offer.dice if state.offer else 0
    if taken and count == (taken.dice or offered):
        return [taken]
    if fitting := [keep for keep in keeps if _left_by(state, keep) == count]:
        return [Keep(fitting[0].dice)]
    if not keeps and count == state.turn.dice_left:
        return []
    if is_first and count == offered and DiceLeft(count) not in hints:
        return [Stakes()]
    is_forced = (forced or DiceLeft(count) in hints) and count <= state.rules.dice
    return [*(Keep(keep.dice) for keep in keeps[:1]), DiceLeft(count)] if is_forced else []


def end_of_turn(state: State, hints: Sequence[Move] = (), leaving: int = 0) -> list[Move]:
    """What ends the open turn: a bank, of a keep `leaving` so many dice if there is one, or else giving it up."""
    if not state.open_throw:
        return [Pass() if bank_refusal(state) else Bank()]
    keeps = sorted(_keeps(state, hints), key=lambda keep: _left_by(state, keep) != leaving)
    keep = next((keep for keep in keeps if not bank_refusal(with_keep(state, keep))), None)
    return [Keep(keep.dice), Bank()] if keep else [Pass()]


def leading_to(state: State, move: Move, hints: Sequence[Move] = (), *, forced: bool = False) -> list[Move]:
    """Like `within_turn`, but all the dice that the player cannot have left are the next player's throw."""
    was_the_end = any(isinstance(hint, Bank | Pass) for hint in hints)
    count = len(move.dice) if isinstance(move, Roll) else 0
    if state.turn.begun and (was_the_end or (count == state.rules.dice and not fits(state, move, hints))):
        ending = end_of_turn(state, hints, count * (count < state.rules.dice))
        state = reduce(apply, ending, state)
        return ending if state.over else ending + within_turn(state, move, hints, forced=forced)
    return within_turn(state, move, hints, forced=forced)


def fits(state: State, move: Move, hints: Sequence[Move] = ()) -> bool:
    with suppress(IllegalMove):
        reduce(apply, (*within_turn(state, move, hints), move), state)
        return True
    return False


def as_inferred(moves: Sequence[Move], shown_by: int = 0) -> list[Line]:
    return [Line(move, Origin(shown_by, "inferred")) for move in moves]


def keep_following(state: State, old: Dice, new: Dice, kept: Dice) -> Dice:
    """What a tapped keep becomes when the throw made in `state` turns out to be `new`, or nothing if it cannot stand.

    A kept die stays kept with its new face.
    """
    old, new, kept = (as_counted(state.rules, dice) for dice in (old, new, kept))
    lost = without(kept, new)
    followed = (*without(kept, lost), *without(new, old)[: len(lost)]) if lost else kept
    stands = (
        len(followed) == len(kept) and not red_twice(followed) and score_keep(state.rules, followed, state.kept_set)
    )
    return followed if stands else ()
