"""Moves that change who sits at the table, and in what order."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.errors import IllegalMove
from scorekeeper.game.moves import Add, Away, Back, Begin, GiveTurn, Order, Plays, Remove, Rename, Return, SeatMove
from scorekeeper.game.state import Origin, Seat, State
from scorekeeper.game.turn_order import finish_turn, give_dice, pass_dice, refuse_if_over, seats_after, seats_from
from scorekeeper.limits import MAX_PLAYERS, MAX_SEATS_EVER
from scorekeeper.messages import say
from scorekeeper.words import distinct_name


def change_seats(state: State, move: SeatMove, origin: Origin) -> State:
    match move:
        case Begin(number, place):
            return _begin(state, still_playing(state, number), place, origin)
        case Order(order):
            return _reorder(state, order)
        case Add():
            return _add(state, move) if move.seat is None else _add_again(state, _seat(state, move.seat))
        case Return(number):
            return _return(state, _seat(state, number))
        case Rename(number, name, person):
            seat = _seat(state, number)
            name = distinct_name(name, (other.name for other in state.seats if other is not seat))
            return state.with_seat(number, name=name, person=person)
        case Remove(number):
            return _remove(state, still_playing(state, number), origin)
        case GiveTurn(number):
            return _give_turn(state, still_playing(state, number))
        case Plays(number, plays):
            return state.with_seat(still_playing(state, number).number, plays=plays)
        case Away(number) | Back(number):
            return state.with_seat(still_playing(state, number).number, away=isinstance(move, Away))
    assert_never(move)


def _seat(state: State, number: int) -> Seat:
    if number >= len(state.seats):
        raise IllegalMove(say("That player is not in this game"))
    return state.seats[number]


def still_playing(state: State, number: int) -> Seat:
    if (seat := _seat(state, number)).removed:
        raise IllegalMove(say("{name} has left this game", name=seat.name))
    return seat


def _begin(state: State, seat: Seat, place: int | None, origin: Origin) -> State:
    _refuse_in_mid_turn(state)
    place = None if place is None else _seat(state, place).number
    extra = place not in (state.to_play or state.order)
    if place is None or extra:
        place = state.turn.seat
    if not extra and all(turn.extra for turn in state.turns_newest_first()):
        state = replace(state, opener=None if place == state.order[0] else place)
    if place != state.turn.seat:
        state = replace(state, to_play=tuple(number for number in seats_from(state, place) if number in state.to_play))
    return give_dice(state, seat.number).with_turn(start=origin, in_place_of=place, extra=extra)


def _refuse_in_mid_turn(state: State) -> None:
    if state.turn.begun:
        raise IllegalMove(say("{name} is in the middle of a turn", name=state.player.name))


def _add_again(state: State, seat: Seat) -> State:
    if not seat.removed:
        raise IllegalMove(say("{name} is already playing", name=seat.name))
    return _sit_down(state.with_seat(seat.number, removed=False), seat.number)


def _return(state: State, seat: Seat) -> State:
    if not seat.left_before_last_turn or not state.last_ending:
        refuse_if_over(state)
    *others, _ = _add_again(state, seat).order
    others.insert(seat.left_from, seat.number)
    state = replace(state.with_seat(seat.number, removed=False), order=tuple(others))
    if not (seat.left_before_last_turn and state.last_ending):
        return state
    # The round goes on from whoever is in mid-turn, or else from whoever played last.
    playing = (state.turn.place,) * state.turn.begun
    last = next((turn.place for turn in state.turns_newest_first() if turn.place in state.order), state.order[-1])
    coming = (n for n in seats_after(state, last) if n in (seat.number, *state.to_play) and n not in playing)
    state = replace(state, over=False, winners=(), ending=state.last_ending, ended_in="", to_play=(*playing, *coming))
    return state if playing else give_dice(state, state.to_play[0])


def _add(state: State, move: Add) -> State:
    if len(state.seats) >= MAX_SEATS_EVER:
        raise IllegalMove(say("No more than {most} people can join one game", most=MAX_SEATS_EVER))
    name = distinct_name(move.name, (seat.name for seat in state.seats))
    team = None if state.seats[0].team is None else len(state.seats)
    if move.partner is not None and (team := _seat(state, move.partner).team) is None:
        raise IllegalMove(say("This game has no teams"))
    seat = Seat(len(state.seats), name, move.person, team=team, total_since=state.turns_finished)
    state = _sit_down(replace(state, seats=(*state.seats, seat)), seat.number)
    return replace(state, to_play=(*state.to_play, seat.number)) if state.ending in ("last_round", "called") else state


def _sit_down(state: State, number: int) -> State:
    if len(state.order) >= MAX_PLAYERS:
        raise IllegalMove(say("A game takes at most {most} players", most=MAX_PLAYERS))
    return replace(state, order=(*state.order, number))


def _remove(state: State, seat: Seat, origin: Origin) -> State:
    if len(state.order) == 1:
        raise IllegalMove(say("{name} is the only player left: abandon the game instead", name=seat.name))
    owed = not state.ending or seat.number in state.to_play
    state = state.with_seat(
        seat.number, removed=True, left_from=state.order.index(seat.number), left_before_last_turn=owed
    )
    if seat.number != state.turn.seat:
        if seat.number == state.turn.place:  # someone else is playing in their place, and goes on to the end
            following = (state.to_play[1:] or seats_after(state, seat.number))[0]
            state = state.with_turn(in_place_of=following, extra=True)
        order, to_play = (tuple(n for n in seats if n != seat.number) for seats in (state.order, state.to_play))
        return replace(state, order=order, to_play=to_play)
    if state.turn.begun:
        return finish_turn(replace(state, offer=None).with_turn(outcome="skip", end=origin))
    return pass_dice(state)


def _reorder(state: State, order: tuple[int, ...]) -> State:
    if sorted(order) != sorted(state.order):
        raise IllegalMove(say("A new order must name every player once"))
    state = replace(state, order=order, opener=None)
    if not state.turns_finished and not state.turn.begun:
        return give_dice(state, order[0])
    coming = (number for number in seats_after(state, state.turn.place) if number in state.to_play[1:])
    return replace(state, to_play=(*state.to_play[:1], *coming))


def _give_turn(state: State, seat: Seat) -> State:
    _refuse_in_mid_turn(state)
    from_here = seats_from(state, seat.number)
    if state.ending:
        if seat.number not in state.to_play:
            raise IllegalMove(say("{name} has no turn left in this round", name=seat.name))
        state = replace(state, to_play=tuple(number for number in from_here if number in state.to_play))
    elif not state.turns_finished:
        state = replace(state, order=from_here)
    return give_dice(state, seat.number)
