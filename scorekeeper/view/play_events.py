"""What each move did, in words that can be shown large and spoken."""

from collections.abc import Iterator
from typing import TypedDict, assert_never

from scorekeeper.game import moves
from scorekeeper.game.fold import keeps_of
from scorekeeper.game.moves import GameMove, SeatMove
from scorekeeper.game.playback import Step
from scorekeeper.game.state import Seat, State, Turn
from scorekeeper.game.turn_order import leader, points_needed
from scorekeeper.messages import Message, Series, say, say_count
from scorekeeper.rules.dice import dice_words
from scorekeeper.rules.options import OPTIONS, value_words


class Event(TypedDict):
    kind: str
    text: str
    player: str | None
    points: int


def event(kind: str, text: str, player: str | None = None, points: int = 0) -> Event:
    return {"kind": kind, "player": player, "points": points, "text": text}


def side_name(state: State, seat: Seat) -> Series:
    """The player's name or, in a team game, the team's."""
    return Series(each.name for each in state.team_of(seat) if each is seat or not each.removed)


def totals_event(state: State, kind: str = "totals") -> Event:
    sides = {side_name(state, seat): state.total_of(seat) for seat in state.playing}
    each = (say("{name} {total}", name=name, total=total) for name, total in sides.items())
    return event(kind, say("Totals: {totals}.", totals=Series(each, ",")))


def next_events(state: State) -> Iterator[Event]:
    """Who is up and what they need, or who has won."""
    seat = state.player
    if state.winners:
        names, total = Series(state.seats[number].name for number in state.winners), state.total_of(seat)
        words = say_count(
            "{names} wins with {total}!", "{names} win with {total}!", len(state.winners), names=names, total=total
        )
        yield event("win", words, seat.name, total)
    elif state.over:
        yield event("ended", say("The game is over, with no winner."))
    else:
        yield event("next", say("{name}’s turn.", name=seat.name), seat.name)
        if state.ending and (needed := points_needed(state, seat)):
            yield event("needs", say("{name} needs {points}.", name=seat.name, points=needed), seat.name, needed)


def adjustment_words(move: GameMove, state: State) -> Message:
    match move:
        case moves.Change(option, value):
            return say("From here on, {rule}: {value}.", rule=OPTIONS[option].label, value=value_words(option, value))
        case moves.Adjust(seat, points):
            name = state.seats[seat].name
            if points > 0:
                return say("{name} gets {points}.", name=name, points=points)
            return say("{name} loses {points}.", name=name, points=-points)
        case moves.End(after_round):
            return say("This is the last round.") if after_round else say("The game is ended here.")
        case moves.Result():
            return say("Only the final totals are known.")
    assert_never(move)


def step_events(step: Step) -> Iterator[Event]:
    before, after = step.before, step.after
    if isinstance(step.move, GameMove):
        yield event("adjustment", adjustment_words(step.move, after))
    elif isinstance(step.move, SeatMove):
        yield from (event("seats", words) for words in [_seat_words(step, step.move)] if words)
    else:
        yield from _throw_events(step)
    turn_ended = after.turns_finished > before.turns_finished
    if turn_ended:
        yield from _turn_end_events(after)
    if after.ending == "last_round" and not before.ending:
        total = after.total_of(best := leader(after))
        yield event("last_round", say("Last round! The total to beat is {total}.", total=total), best.name, total)
    elif after.ending == "playoff" and len(before.to_play) <= 1 < len(after.to_play):
        names = Series(after.seats[seat].name for seat in after.to_play)
        yield event("playoff", say("A tie! {names} play off.", names=names))
    elif turn_ended and not (after.over or after.ending) and after.turn.seat == after.round_order[0] != after.order[-1]:
        yield totals_event(after, "round")
    if turn_ended or after.turn.seat != before.turn.seat or after.over != before.over:
        yield from next_events(after)


def _throw_events(step: Step) -> Iterator[Event]:
    move, turn, name = step.move, step.after.turn, step.before.player.name
    throw = step.after.latest_throw
    if isinstance(move, moves.Stakes):
        words = say_count(
            "{name} takes the stakes: {points} with {count} die.",
            "{name} takes the stakes: {points} with {count} dice.",
            turn.dice_left,
            name=name,
            points=turn.inherited,
        )
        yield event("stakes", words, name, turn.inherited)
    elif isinstance(move, moves.Roll) and throw and throw.farkle:
        yield event("throw", say("{name} throws {dice}.", name=name, dice=dice_words(throw.dice)), name)
    elif isinstance(move, moves.Roll) and throw:
        points = keeps_of(step.after)[0].points
        words = say("{name} throws {dice}: {points}.", name=name, dice=dice_words(throw.dice), points=points)
        yield event("throw", words, name, points)
    elif isinstance(move, moves.Keep | moves.Kept) and throw:
        words = say("{name} keeps {dice}: {points}.", name=name, dice=dice_words(throw.kept), points=throw.points)
        yield event("keep", words, name, throw.points)
        if turn.dice_left == step.after.rules.dice and turn.begun:
            words = say("Hot dice! {name} has {points}.", name=name, points=turn.points)
            yield event("hot_dice", words, name, turn.points)


def _outcome_words(state: State, turn: Turn) -> Message:
    seat = state.seats[turn.seat]
    name, points = seat.name, turn.points
    match turn.outcome:
        case "bank":
            return say("{name} banks {points}, making {total}.", name=name, points=points, total=state.total_of(seat))
        case "farkle" if points:
            return say("Farkle! {name} loses {points}.", name=name, points=points)
        case "farkle":
            return say("Farkle! Nothing for {name}.", name=name)
        case "over":
            return say("Too many! {points} would take {name} past the target.", name=name, points=points)
        case "pass":
            return say("{name} gives the turn up.", name=name)
    return say("{name}’s turn is skipped.", name=name)


def _turn_end_events(state: State) -> Iterator[Event]:
    if state.past is None:
        return
    turn, earlier = state.past.turn, state.past.earlier
    name = state.seats[turn.seat].name
    yield event(turn.outcome, _outcome_words(state, turn), name, turn.points)
    if earlier and earlier.turn.taken_back:
        loser = state.seats[earlier.turn.seat].name
        words = say("{name} loses the {points} staked.", name=loser, points=turn.inherited)
        yield event("stakes_lost", words, loser, turn.inherited)
    if turn.penalty:
        words = say("That farkle costs {name} {points}.", name=name, points=turn.penalty)
        yield event("penalty", words, name, turn.penalty)
    if turn.given_to is not None:
        yield event("welfare", say("{name} gets them.", name=state.seats[turn.given_to].name), name, turn.points)


def _seat_words(step: Step, move: SeatMove) -> Message | None:
    if isinstance(move, moves.Order):
        return say("The order is now {names}.", names=Series(seat.name for seat in step.after.playing))
    name = step.after.seats[-1 if move.seat is None else move.seat].name
    match move:
        case moves.Rename(seat):
            return say("{old} is now {name}.", old=step.before.seats[seat].name, name=name)
        case moves.Plays(_, "real"):
            return say("{name} throws real dice.", name=name)
        case moves.Plays(_, "virtual"):
            return say("{name} throws virtual dice.", name=name)
        case moves.Plays():
            return say("The computer plays for {name}.", name=name)
        case moves.Add():
            return say("{name} joins the game.", name=name)
        case moves.Return():
            return say("{name} is back in the game.", name=name)
        case moves.Remove():
            return say("{name} leaves the game.", name=name)
        case moves.Away():
            return say("{name} is away.", name=name)
        case moves.Back():
            return say("{name} is back.", name=name)
        case moves.GiveTurn() | moves.Begin():
            return None  # the next player is announced
    assert_never(move)
