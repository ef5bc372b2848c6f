"""Who plays next, and when the game is over."""

from dataclasses import replace

from scorekeeper.errors import GameOver
from scorekeeper.game.state import Past, Seat, State, Turn


def refuse_if_over(state: State) -> None:
    if state.winner is not None:
        raise GameOver(f"The game is over: {state.seats[state.winner].name} won")


def seats_after(state: State, seat: int) -> tuple[int, ...]:
    """Round the table from `seat`, ending with it."""
    place = state.order.index(seat) + 1
    return state.order[place:] + state.order[:place]


def next_seat(state: State) -> Seat | None:
    """Who follows the current player, if that is known."""
    coming = state.to_play[1:] if state.ending else seats_after(state, state.turn.seat)
    return state.seats[coming[0]] if coming and state.winner is None else None


def leader(state: State) -> Seat:
    return min(state.playing, key=lambda seat: (-seat.total, seat.total_since))


def finish_turn(state: State) -> State:
    """Files the turn, whose outcome is set and whose points are counted, and passes the dice on."""
    turn = replace(state.turn, total=state.player.total)
    return pass_dice(replace(state, past=Past(turn, state.past), turns_finished=state.turns_finished + 1))


def pass_dice(state: State) -> State:
    rules, seat = state.rules, state.player
    round_the_table = seats_after(state, seat.number)
    state = replace(state, order=tuple(number for number in state.order if not state.seats[number].removed))
    coming = tuple(number for number in round_the_table if number in state.order)
    if state.ending:
        return _play_on(state, state.to_play[1:], coming)
    if seat.total < rules.target or seat.removed:
        return give_dice(state, coming[0])
    if rules.finish == "at_once":
        return _won(state, seat)
    rest_of_round = state.order[state.order.index(seat.number) + 1 :]
    to_play = coming[:-1] if rules.finish == "last_round" else rest_of_round
    return _play_on(replace(state, ending="last_round"), to_play, coming)


def give_dice(state: State, seat: int) -> State:
    offer = state.offer if state.offer and state.offer.seat != seat else None
    return replace(state, turn=Turn(seat), offer=offer)


def _play_on(state: State, to_play: tuple[int, ...], round_the_table: tuple[int, ...]) -> State:
    if to_play:
        return give_dice(replace(state, to_play=to_play), to_play[0])
    best = leader(state)
    tied = tuple(number for number in round_the_table if state.seats[number].total == best.total)
    if len(tied) > 1 and state.rules.tie == "playoff":
        return give_dice(replace(state, ending="playoff", to_play=tied), tied[0])
    return _won(state, best)


def _won(state: State, winner: Seat) -> State:
    return replace(
        state, winner=winner.number, turn=Turn(winner.number), offer=None, ending="", ended_in=state.ending, to_play=()
    )
