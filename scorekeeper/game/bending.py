"""Moves that bend a game under way: a new rule, points outside any turn, and an early end."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.errors import BadRules, IllegalMove
from scorekeeper.game.moves import Adjust, Change, End, GameMove, Result
from scorekeeper.game.seating import still_playing
from scorekeeper.game.state import Origin, Seat, State
from scorekeeper.game.turn_order import filed, leader, play_on, seats_after, won
from scorekeeper.rules.options import POINT_STEP


def bend(state: State, move: GameMove, origin: Origin) -> State:
    match move:
        case Change(option, value):
            return _short_of_an_exact_target(_change(state, option, value))
        case Adjust(seat, points):
            if not points or points % POINT_STEP:
                raise IllegalMove(f"Points come in multiples of {POINT_STEP}, so {points:,} cannot be added")
            return _short_of_an_exact_target(state.with_points(still_playing(state, seat).number, points))
        case End(after_round):
            return _end_round(state) if after_round else _end_now(state, origin)
        case Result(seat, totals):
            return _result(state, still_playing(state, seat), totals)
    assert_never(move)


def _change(state: State, option: str, value: int | str) -> State:
    if state.turn.begun:
        raise IllegalMove(f"Rules change between turns, and {state.player.name} is in the middle of one")
    if option == "dice":
        raise IllegalMove("The number of dice cannot change during a game")
    try:
        rules = state.rules.with_options({option: value})
    except BadRules as error:
        raise IllegalMove(error.in_words) from None
    before, state = state.rules, replace(state, rules=rules, offer=None if rules.high_stakes == "off" else state.offer)
    if option not in ("target", "finish") or rules == before:
        return state
    best = leader(state)
    if best.total < rules.target or rules.must_hit_target:
        is_off = state.ending != "called" and (rules.target > before.target or rules.ends_at_once)
        return replace(state, ending="", to_play=()) if is_off else state
    if rules.finish == "at_once":
        return won(state, best)
    if state.ending:
        return state
    # The highest counts as just banked, and play goes on from whoever is up.
    coming, place = _from_the_player_up(state), state.order.index(state.turn.seat)
    others = tuple(seat for seat in coming if seat != best.number)
    rest_of_round = state.order[place:] if place else ()
    return play_on(
        replace(state, ending="last_round"), rest_of_round if rules.finish == "equal_turns" else others, coming
    )


def _from_the_player_up(state: State) -> tuple[int, ...]:
    return state.turn.seat, *seats_after(state, state.turn.seat)[:-1]


def _short_of_an_exact_target(state: State) -> State:
    best, target = leader(state), state.rules.target
    if state.rules.must_hit_target and best.total >= target:
        raise IllegalMove(f"The target of {target:,} must be hit exactly, and {best.name} would have {best.total:,}")
    return state


def _end_round(state: State) -> State:
    to_play = state.to_play or state.order[state.order.index(state.turn.seat) :]
    return replace(state, ending=state.ending if state.ending == "playoff" else "called", to_play=to_play)


def _end_now(state: State, origin: Origin) -> State:
    """Points that are not banked do not count."""
    if state.turn.begun:
        state = filed(state.with_turn(outcome="skip", end=origin))
    return won(replace(state, ending=""), leader(state))


def _result(state: State, winner: Seat, totals: tuple[int, ...]) -> State:
    if state.turns_finished or state.turn.begun:
        raise IllegalMove("A result stands for a whole game, so it cannot follow any turn")
    if len(totals) != len(state.order):
        raise IllegalMove(f"A result needs a total for each of the {len(state.order)} players, not {len(totals)}")
    for seat, total in zip(state.order, totals, strict=True):
        state = state.with_seat(seat, total=total)
    if state.seats[winner.number].total < max(totals):
        raise IllegalMove(f"{winner.name} cannot have won, since {leader(state).name} has more")
    return won(state, winner)
