"""Moves that change a game under way: a new rule, points outside any turn, and an early end."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.errors import BadRules, IllegalMove
from scorekeeper.game.moves import Adjust, Change, End, GameMove, Result
from scorekeeper.game.seating import still_playing
from scorekeeper.game.state import Origin, State
from scorekeeper.game.turn_order import filed, leader, level_with, play_on, seats_from, won, won_on_totals
from scorekeeper.messages import say
from scorekeeper.rules.options import POINT_STEP


def adjust_game(state: State, move: GameMove, origin: Origin) -> State:
    match move:
        case Change(option, value):
            return _short_of_an_exact_target(_change(state, option, value))
        case Adjust(seat, points):
            if not points or points % POINT_STEP:
                raise IllegalMove(
                    say(
                        "Points come in multiples of {step}, so {points} cannot be added",
                        step=POINT_STEP,
                        points=points,
                    )
                )
            return _short_of_an_exact_target(state.with_points(still_playing(state, seat).number, points))
        case End(after_round):
            return _end_round(state) if after_round else _end_now(state, origin)
        case Result():
            return _result(state, move)
    assert_never(move)


def _change(state: State, option: str, value: int | str) -> State:
    if state.turn.begun:
        raise IllegalMove(say("Rules change between turns, and {name} is in the middle of one", name=state.player.name))
    if option == "dice":
        raise IllegalMove(say("The number of dice cannot change during a game"))
    try:
        rules = state.rules.with_options({option: value})
    except BadRules as error:
        raise IllegalMove(error.in_words) from None
    before, state = state.rules, replace(state, rules=rules, offer=None if rules.high_stakes == "off" else state.offer)
    if option not in ("target", "finish") or rules == before:
        return state
    best = leader(state)
    if state.total_of(best) < rules.target or rules.must_hit_target:
        is_off = state.ending != "called" and (rules.target > before.target or rules.ends_at_once)
        return replace(state, ending="", to_play=()) if is_off else state
    if rules.finish == "at_once":
        return won_on_totals(state)
    if state.ending:
        return state
    # The highest counts as just banked, and play goes on from whoever is up.
    coming = seats_from(state, state.turn.seat)
    others = tuple(seat for seat in coming if seat != best.number)
    rest_of_round = coming[: coming.index(state.round_order[0])]
    return play_on(
        replace(state, ending="last_round"), rest_of_round if rules.finish == "equal_turns" else others, coming
    )


def _short_of_an_exact_target(state: State) -> State:
    best, target = leader(state), state.rules.target
    if state.rules.must_hit_target and (total := state.total_of(best)) >= target:
        raise IllegalMove(
            say(
                "The target of {target} must be hit exactly, and {name} would have {total}",
                target=target,
                name=best.name,
                total=total,
            )
        )
    return state


def _end_round(state: State) -> State:
    to_play = state.to_play or state.round_order[state.round_order.index(state.turn.place) :]
    return replace(state, ending=state.ending if state.ending == "playoff" else "called", to_play=to_play)


def _end_now(state: State, origin: Origin) -> State:
    """Points that are not banked do not count."""
    if state.turn.begun:
        state = filed(state.with_turn(outcome="skip", end=origin))
    return won_on_totals(replace(state, ending=""))


def _result(state: State, move: Result) -> State:
    still_playing(state, move.seat)
    if state.turns_finished or state.turn.begun:
        raise IllegalMove(say("A result stands for a whole game, so it cannot follow any turn"))
    if len(move.totals) != len(state.order):
        raise IllegalMove(
            say(
                "A result needs a total for each of the {players} players, not {totals}",
                players=len(state.order),
                totals=len(move.totals),
            )
        )
    for seat, total in zip(state.order, move.totals, strict=True):
        state = state.with_seat(seat, total=total)
    winner, best = state.seats[move.seat], leader(state)
    if state.total_of(winner) < state.total_of(best):
        raise IllegalMove(say("{name} cannot have won, since {other} has more", name=winner.name, other=best.name))
    return won(state, level_with(state, winner) if move.shared or state.rules.tie == "shared" else [winner])
