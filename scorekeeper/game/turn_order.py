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


def filed(state: State) -> State:
    """With the turn, whose outcome is set and whose points are counted, among the finished ones."""
    turn = replace(state.turn, total=state.player.total)
    return replace(state, past=Past(turn, state.past), turns_finished=state.turns_finished + 1)


def finish_turn(state: State) -> State:
    return pass_dice(filed(state))


def pass_dice(state: State) -> State:
    rules, seat, banked = state.rules, state.player, state.turn.banked
    round_the_table = seats_after(state, seat.number)
    state = replace(state, order=tuple(number for number in state.order if not state.seats[number].removed))
    coming = tuple(number for number in round_the_table if number in state.order)
    reached = banked and seat.total >= rules.target  # by a bank: points from elsewhere end no game
    if reached and rules.ends_at_once:
        return won(state, seat)
    if state.ending:
        to_beat = max((state.seats[number].total for number in coming if number != seat.number), default=0)
        again = (
            rules.finish == "until_unbeaten"
            and state.ending == "last_round"
            and seat.total - banked <= to_beat < seat.total
        )
        return play_on(state, coming[:-1] if again else state.to_play[1:], coming)
    if not reached:
        return give_dice(state, coming[0])
    rest_of_round = state.order[state.order.index(seat.number) + 1 :]
    to_play = rest_of_round if rules.finish == "equal_turns" else coming[:-1]
    return play_on(replace(state, ending="last_round"), to_play, coming)


def give_dice(state: State, seat: int) -> State:
    offer = state.offer if state.offer and state.offer.seat != seat else None
    return replace(state, turn=Turn(seat, state.rules.dice), offer=offer)


def play_on(state: State, to_play: tuple[int, ...], round_the_table: tuple[int, ...]) -> State:
    if to_play:
        return give_dice(replace(state, to_play=to_play), to_play[0])
    best = leader(state)
    tied = tuple(number for number in round_the_table if state.seats[number].total == best.total)
    if len(tied) > 1 and state.rules.tie == "playoff":
        return give_dice(replace(state, ending="playoff", to_play=tied), tied[0])
    return won(state, best)


def won(state: State, winner: Seat) -> State:
    return replace(
        state,
        winner=winner.number,
        turn=Turn(winner.number, state.rules.dice),
        offer=None,
        ending="",
        ended_in=state.ending,
        to_play=(),
    )


def next_to_start(state: State) -> list[Seat]:
    """Those still playing, from the one who sat after this game's first player."""
    first = state.seats[state.turns[0].seat if state.turns else state.order[0]]
    place = first.left_from if first.removed else state.order.index(first.number) + 1
    return [*state.playing[place:], *state.playing[:place]]
