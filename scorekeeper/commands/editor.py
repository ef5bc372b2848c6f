"""The corrections as the turn editor sends them. Each names a turn by its row's id."""

from collections.abc import Sequence
from typing import Annotated, Literal, assert_never

from msgspec import Meta, Struct

from scorekeeper.commands import corrections as do
from scorekeeper.commands.verbs import strike, target
from scorekeeper.errors import StaleVersion, TurnEnded
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import (
    Bank,
    DiceLeft,
    Farkle,
    Keep,
    Kept,
    Move,
    Pass,
    Roll,
    Score,
    SeatNumber,
    SomeDice,
    Stakes,
    dice_of,
)
from scorekeeper.game.sheet import Line, Row
from scorekeeper.game.state import Origin, State
from scorekeeper.limits import MAX_THROWS_A_TURN, MAX_TURN_POINTS
from scorekeeper.messages import say
from scorekeeper.referee.conclusions import keep_following
from scorekeeper.rules.dice import ALL_DICE, Dice


class HeldThrow(Struct, frozen=True):
    dice: SomeDice
    whole: bool = True
    entry: int = 0  # of the throw that this was
    kept: Dice = ()  # where the person has chosen it


class Holds(Struct, frozen=True):
    """What a turn holds: its `points`, or else its `throws`."""

    ending: Literal["", "bank", "farkle", "first_farkle", "pass"] = ""  # with none, as it was
    points: Annotated[int, Meta(ge=0, le=MAX_TURN_POINTS)] = 0  # without any that it took over
    left: Annotated[int, Meta(ge=0, le=ALL_DICE)] = 0
    throws: Annotated[tuple[HeldThrow, ...], Meta(max_length=MAX_THROWS_A_TURN)] = ()
    stakes: bool = False


class _Correction(Struct, frozen=True, tag_field="do", tag=str.lower):
    turn: int


class Change(_Correction, frozen=True):
    holds: Holds


class Reassign(_Correction, frozen=True):
    seat: SeatNumber


class TakeOut(_Correction, frozen=True):
    entry: int = 0  # only this move, which is no part of the turn, or does not fit it


class PutIn(_Correction, frozen=True):
    """Before `turn`, or with 0 after the last finished one."""

    seat: SeatNumber
    holds: Holds


class Shift(_Correction, frozen=True):
    seat: SeatNumber


Correction = Change | Reassign | TakeOut | PutIn | Shift


def corrected(game: Game, then: Game, corrections: Sequence[Correction], entry: Entry) -> Game:
    """`then` is the game as the editor showed it. Play may have gone on since, unless it changed the same thing."""
    trial = game
    for each in corrections:
        was, now = (None if (at := one.find_row(each.turn)) is None else one.rows[at] for one in (then, game))
        if each.turn and now is None:
            raise _changed_meanwhile()
        since = _played_since(was, now, each) if now and was != now and isinstance(each, Change | TakeOut) else []
        trial = _made(trial, each, entry.source, since)
    named = (each.turn for each in corrections if not isinstance(each, PutIn) and not getattr(each, "entry", 0))
    return do.logged(game, trial, entry, named)


def _played_since(was: Row | None, now: Row, correction: Change | TakeOut) -> list[Line]:
    """A turn may go on while its earlier dice are corrected. Any other change to it stops the correction."""
    is_of_dice = isinstance(correction, Change) and correction.holds.throws and not correction.holds.ending
    if not was or not is_of_dice or now.holding(now.lines[: len(was.lines)]) != was:
        raise _changed_meanwhile()
    return do.turn_lines(now)[len(do.turn_lines(was)) :]


def _made(game: Game, correction: Correction, source: str, since: list[Line]) -> Game:
    at = game.find_row(correction.turn) if correction.turn else None
    if isinstance(correction, PutIn):
        at = len(game.rows) - game.state.turn.begun if at is None else at
        lines = _lines(game.state_before(at), [], correction.holds, source)
        return _without_leftovers(do.put_in(game, at, correction.seat, lines), at)
    if isinstance(correction, TakeOut) and correction.entry:
        return strike(target(game, correction.entry, source))
    if at is None or (row := game.rows[at]).seat is None:
        raise _changed_meanwhile()
    match correction:
        case Change(_, holds):
            old = do.turn_lines(row)
            shown = old[: len(old) - len(since)]
            lines = _lines(game.state_before(at), shown, holds, do.source_for(row, source)) + since
            ends = any(line.is_inferred and isinstance(line.move, Bank | Pass) for line in old)
            if not (holds.throws or holds.points or holds.ending):
                return do.take_out(game, at)
            return _without_leftovers(do.change(game, at, lines, ends=ends, leaving=holds.left), at)
        case Reassign(_, seat):
            return do.reassign(game, at, seat)
        case TakeOut():
            return do.take_out(game, at)
        case Shift(_, seat):
            return do.shift(game, at, seat)
    assert_never(correction)


def _changed_meanwhile() -> StaleVersion:
    return StaleVersion(say("That turn was changed while you were correcting it. Look at it again"))


def _without_leftovers(game: Game, at: int) -> Game:
    """A throw that is a farkle ends its turn, and takes a keep or a bank with it. Later throws stay, as conflicts."""
    late = [each.line for each in game.played[at].conflicts if isinstance(each.error, TurnEnded)]
    if not late or any(isinstance(line.move, Roll | Kept) for line in late):
        return game
    return do.change(game, at, [line for line in do.turn_lines(game.rows[at]) if line not in late])


def _lines(state: State, old: Sequence[Line], holds: Holds, source: str) -> list[Line]:
    """A move that the turn held already keeps its id, its source and its picture."""

    def line(move: Move) -> Line:
        return next((each for each in old if each.move == move and not each.is_inferred), Line(move, Origin(0, source)))

    first = next((len(throw.dice) for throw in holds.throws[:1] if throw.whole and not holds.points), 0)
    offered = state.past.turn.dice_left if state.past else 0
    taken = next((each.move.dice for each in old if isinstance(each.move, Stakes)), offered)
    start = [line(Stakes(first or taken or state.rules.dice))] if holds.stakes else []
    if holds.points:
        return [*start, line(Score(holds.points, holds.left, on_top=holds.stakes))]
    if not holds.stakes and 0 < first < state.rules.dice and holds.throws[0].entry:
        start = [Line(DiceLeft(first), Origin(0, "inferred"))]  # those dice were thrown, stakes or no stakes
    endings: dict[str, Move] = {
        "bank": Bank(),
        "farkle": Farkle(later=not holds.throws),
        "first_farkle": Farkle(),
        "pass": Pass(),
    }
    as_it_was = [each for each in old[-1:] if isinstance(each.move, Bank | Farkle | Pass)]
    throws = (each for throw in holds.throws for each in _throw_lines(state, old, throw, source))
    return [*start, *throws, *([line(endings[holds.ending])] if holds.ending else as_it_was)]


def _throw_lines(state: State, old: Sequence[Line], throw: HeldThrow, source: str) -> list[Line]:
    """A keep that was tapped follows the dice, unless another has been chosen."""
    move, new = Roll(throw.dice) if throw.whole else Kept(throw.dice), Origin(0, source)
    throws = (at for at, each in enumerate(old) if isinstance(each.move, Roll | Kept))
    at = next((at for at in throws if old[at].origin.entry == throw.entry), len(old))
    was, keep = next(iter(old[at:]), None), next((e for e in old[at + 1 : at + 2] if isinstance(e.move, Keep)), None)
    lines = [each for each in old[at - 1 : at] if was and at > 1 and isinstance(each.move, DiceLeft)]
    lines.append(do.with_move(was, move, source) if was else Line(move, new))
    if throw.kept and throw.whole:
        return [*lines, do.with_move(keep, Keep(throw.kept), source) if keep else Line(Keep(throw.kept), new)]
    if not was or not keep or move == was.move:
        return [*lines, *filter(None, [keep])]
    kept = () if keep.is_inferred else keep_following(state, dice_of(was.move), throw.dice, dice_of(keep.move))
    return [*lines, Line(Keep(kept), keep.origin)] if kept else lines
