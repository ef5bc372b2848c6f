"""One move applied to a state. Pure: no clock, chance or guesswork."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from scorekeeper.errors import BadInput, CannotBank, IllegalKeep, IllegalMove, WrongDiceCount
from scorekeeper.game import moves
from scorekeeper.game.adjustments import adjust_game
from scorekeeper.game.moves import GameMove, Move, SeatMove
from scorekeeper.game.seating import change_seats
from scorekeeper.game.state import UNLOGGED, Offer, Origin, Past, State, TurnThrow
from scorekeeper.game.turn_order import filed, finish_turn, refuse_if_over, rivals_of, seats_after, won
from scorekeeper.limits import MAX_THROWS_A_TURN, MAX_TURN_POINTS
from scorekeeper.messages import Message, say, say_count
from scorekeeper.rules.dice import Dice, are_among, dice_words, without
from scorekeeper.rules.options import POINT_STEP, Rules
from scorekeeper.rules.scoring import (
    KeptSet,
    ScoredKeep,
    as_scored,
    is_toxic,
    legal_keeps,
    score_keep,
    wins_outright,
)


def apply(state: State, move: Move, origin: Origin = UNLOGGED) -> State:
    if not isinstance(move, moves.Rename | moves.Return):
        refuse_if_over(state)
    if isinstance(move, SeatMove):
        return change_seats(state, move, origin)
    if isinstance(move, GameMove):
        return adjust_game(state, move, origin)
    if not state.turn.begun:
        state = state.with_turn(start=origin)
    if state.offer and not isinstance(move, moves.Stakes):
        state = replace(state, offer=None)
    match move:
        case moves.Roll(dice):
            return _roll(state, dice, origin)
        case moves.Keep(dice):
            return _unless_won(_keep(state, dice, origin), origin)
        case moves.Kept(dice):
            return _unless_won(_kept(state, dice, origin), origin)
        case moves.Bank():
            return _bank(with_best_keep(state, Origin(origin.entry, "inferred")), origin)
        case moves.Stakes(count):
            return _take_stakes(state, count)
        case moves.Score():
            return _score(state, move, origin)
        case moves.Farkle(later):
            return _farkle(state, origin, later=later)
        case moves.Pass():
            return _give_up(state, origin)
        case moves.Skip():
            return _end(state, "skip", origin)
        case moves.DiceLeft(count):
            _refuse_if_unkept(state)
            return state.with_turn(dice_left=_in_the_game(state, count))
    assert_never(move)


def with_best_keep(state: State, origin: Origin = UNLOGGED) -> State:
    return with_keep(state, keeps_of(state)[0], origin) if state.open_throw else state


def keeps_of(state: State) -> Sequence[ScoredKeep]:
    """Those of the turn's last throw, best first. One that passes an exact target is worse than any that does not."""
    rules, throw = state.rules, state.turn.throws[-1]
    keeps = legal_keeps(rules, throw.dice, throw.kept_set)
    if not rules.must_hit_target and rules.six_ones == "score":
        return keeps
    earlier = state.turn.points - throw.points
    return sorted(keeps, key=lambda keep: (not wins_outright(rules, keep.dice), is_over(state, earlier + keep.points)))


def is_over(state: State, points: int) -> bool:
    return state.rules.must_hit_target and state.total_of(state.player) + points > state.rules.target


def is_spare_bank(state: State, move: Move) -> bool:
    """People bank after keeping six 1s, though that has won already."""
    throw = state.latest_throw
    return isinstance(move, moves.Bank) and state.over and bool(throw and wins_outright(state.rules, throw.kept))


def with_keep(state: State, keep: ScoredKeep, origin: Origin = UNLOGGED) -> State:
    """Makes this the keep of the turn's last throw, in place of any other."""
    *earlier, throw = state.turn.throws
    return state.with_turn(
        throws=(
            *earlier,
            replace(throw, kept=keep.dice, points=keep.points, keep_origin=origin, explanation=keep.explanation),
        ),
        points=state.turn.points - throw.points + keep.points,
        dice_left=throw.count - len(keep.dice) or state.rules.dice,
    )


def bank_refusal(state: State) -> Message | None:
    """Why `bank` would be refused now, if it would."""
    state = with_best_keep(state)
    turn, name = state.turn, state.player.name
    if not turn.throws and not turn.as_total:
        return say("{name} has nothing to bank yet", name=name)
    if _has_won_outright(state):
        return None
    if state.rules.hot_dice == "must" and turn.dice_left == state.rules.dice:
        return say("Hot dice: {name} must throw all the dice again", name=name)
    if turn.points >= state.least_bank:
        return None
    if state.least_bank > state.rules.min_bank:
        return say(
            "{name} needs {least} in one turn to get on the board, and has {points}",
            name=name,
            least=state.least_bank,
            points=turn.points,
        )
    return say(
        "A bank must be at least {least}, and {name} has {points}",
        least=state.least_bank,
        name=name,
        points=turn.points,
    )


def _has_won_outright(state: State) -> bool:
    return any(wins_outright(state.rules, throw.kept) for throw in state.turn.throws[-1:])


def _unless_won(state: State, origin: Origin) -> State:
    return _bank(state, origin) if _has_won_outright(state) else state


def _in_the_game(state: State, count: int) -> int:
    if count > state.rules.dice:
        raise WrongDiceCount(say("This game has {dice} dice, not {given}", dice=state.rules.dice, given=count))
    return count


def _dice_as_scored(rules: Rules, dice: Dice) -> Dice:
    try:
        return as_scored(rules, dice)
    except BadInput as error:
        raise IllegalMove(error.message) from None


def _refuse_if_unkept(state: State) -> None:
    if throw := state.open_throw:
        raise IllegalMove(
            say("{name} must first keep from {dice}, or bank", name=state.player.name, dice=dice_words(throw.dice))
        )


def _wrong_count(state: State, dice: Dice) -> WrongDiceCount:
    return WrongDiceCount(
        say_count(
            "{name} has {count} die to throw, not {given}",
            "{name} has {count} dice to throw, not {given}",
            state.turn.dice_left,
            name=state.player.name,
            given=len(dice),
        )
    )


def _with_throw(state: State, throw: TurnThrow) -> State:
    if len(state.turn.throws) >= MAX_THROWS_A_TURN:
        raise IllegalMove(say("A turn holds at most {most} throws: bank it", most=MAX_THROWS_A_TURN))
    return state.with_turn(throws=(*state.turn.throws, throw))


def _roll(state: State, dice: Dice, origin: Origin) -> State:
    _refuse_if_unkept(state)
    if len(dice) > state.rules.dice or len(dice := _dice_as_scored(state.rules, dice)) != state.turn.dice_left:
        raise _wrong_count(state, dice)
    kept_set = state.kept_set
    throw = TurnThrow(dice, len(dice), origin, farkle=not legal_keeps(state.rules, dice, kept_set), kept_set=kept_set)
    state = _with_throw(state, throw)
    return _farkle(state, origin) if throw.farkle else state


def _keep(state: State, dice: Dice, origin: Origin) -> State:
    throw = state.open_throw
    if throw is None:
        raise IllegalKeep("There is no throw to keep from: enter the roll first, or use kept for the kept dice alone")
    dice = _dice_as_scored(state.rules, dice)
    if not are_among(dice, throw.dice):
        raise IllegalKeep(
            say("Cannot keep {kept}: the throw was {dice}", kept=dice_words(dice), dice=dice_words(throw.dice))
        )
    return with_keep(state, _scoring_keep(state.rules, dice, throw.kept_set), origin)


def _kept(state: State, dice: Dice, origin: Origin) -> State:
    _refuse_if_unkept(state)
    dice = _dice_as_scored(state.rules, dice)
    if len(dice) > state.turn.dice_left:
        raise _wrong_count(state, dice)
    keep = _scoring_keep(state.rules, dice, state.kept_set)
    throw = TurnThrow(dice, state.turn.dice_left, origin, whole=False, kept_set=state.kept_set)
    return with_keep(_with_throw(state, throw), keep, origin)


def _scoring_keep(rules: Rules, dice: Dice, kept_set: KeptSet | None) -> ScoredKeep:
    if keep := score_keep(rules, dice, kept_set):
        return keep
    if is_toxic(rules, dice):
        raise IllegalKeep(say("Four or more 2s are a farkle in this game"))
    idle = min((without(dice, keep.dice) for keep in legal_keeps(rules, dice, kept_set)), key=len, default=dice)
    raise IllegalKeep(
        say_count(
            "Every kept die must score, and {dice} does not",
            "Every kept die must score, and {dice} do not",
            len(idle),
            dice=dice_words(idle),
        )
    )


def _take_stakes(state: State, count: int) -> State:
    """A stored turn names its dice, and takes over whatever the turn before banks, however that is corrected."""
    turn = state.turn
    if state.rules.high_stakes == "off":
        raise IllegalMove(say("High Stakes is off in this game"))
    count = _in_the_game(state, count) or (state.offer.dice if state.offer else 0)
    if not count or turn.stakes or turn.throws:
        raise IllegalMove(
            say("There are no stakes to take: they are offered straight after a bank with known dice left")
        )
    points = state.past.turn.banked if state.past else 0
    return replace(state, offer=None).with_turn(stakes=True, inherited=points, points=points, dice_left=count)


def _score(state: State, move: moves.Score, origin: Origin) -> State:
    inherited = state.turn.inherited
    points = move.points + inherited * move.on_top
    if points % POINT_STEP or points > MAX_TURN_POINTS:
        raise IllegalMove(
            say(
                "A turn's points are a multiple of 50, up to {most}: {points} is not",
                most=MAX_TURN_POINTS,
                points=points,
            )
        )
    state = state.with_turn(throws=(), as_total=True, points=points, dice_left=_in_the_game(state, move.left))
    if not points:
        return _give_up(state, origin)
    if points <= inherited:
        raise IllegalMove(
            say("The points include the {points} taken over, so they must be more than that", points=inherited)
        )
    return _bank(state, origin)


def _bank(state: State, origin: Origin) -> State:
    if refusal := bank_refusal(state):
        raise CannotBank(refusal)
    turn, seat = state.turn, state.player
    if is_over(state, turn.points) and not _has_won_outright(state):
        return _end(_given_away(state).with_seat(seat.number, farkles=0), "over", origin)
    state = state.with_points(seat.number, turn.points).with_seat(seat.number, banks=seat.banks + 1, farkles=0)
    if _has_won_outright(state):
        return won(filed(replace(state, ending="").with_turn(outcome="bank", end=origin)), [seat])
    if state.rules.high_stakes != "off" and turn.dice_left:
        state = replace(state, offer=Offer(seat.number, turn.points, turn.dice_left))
    return _end(state, "bank", origin)


def _given_away(state: State) -> State:
    rivals = rivals_of(state, state.player)
    others = (state.seats[number] for number in seats_after(state, state.turn.seat) if state.seats[number] in rivals)
    lowest, points = min(others, key=state.total_of, default=None), state.turn.points
    if state.rules.finish != "welfare" or lowest is None or state.total_of(lowest) + points >= state.rules.target:
        return state
    return state.with_points(lowest.number, points).with_turn(given_to=lowest.number)


def _farkle(state: State, origin: Origin, *, later: bool = False) -> State:
    turn, seat, past = state.turn, state.player, state.past
    on_first_throw = not later and all(throw.farkle for throw in turn.throws)
    if turn.inherited and on_first_throw and state.rules.high_stakes == "on" and past:
        loser = state.seats[past.turn.seat]
        state = state.with_points(loser.number, -turn.inherited).with_seat(loser.number, banks=loser.banks - 1)
        state = replace(state, past=Past(replace(past.turn, taken_back=True), past.earlier))
    farkles, penalty = seat.farkles + 1, state.rules.first_farkle * on_first_throw
    if farkles == 3 and state.rules.three_farkles:
        farkles, penalty = 0, penalty + state.rules.three_farkles
    if penalty := penalty_paid(state.rules, state.total_of(state.player), penalty):
        state = state.with_points(seat.number, -penalty).with_turn(penalty=penalty)
    return _end(state.with_seat(seat.number, farkles=farkles), "farkle", origin)


def penalty_paid(rules: Rules, total: int, penalty: int) -> int:
    return min(penalty, max(total, 0)) if rules.floor == "zero" else penalty


def _give_up(state: State, origin: Origin) -> State:
    return _end(state.with_seat(state.turn.seat, farkles=0), "pass", origin)


def _end(state: State, outcome: str, origin: Origin) -> State:
    return finish_turn(state.with_turn(outcome=outcome, end=origin))
