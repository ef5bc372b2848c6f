"""Who plays next, and when the game is over."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.errors import GameOver
from scorekeeper.game.state import Past, Seat, State, Turn
from scorekeeper.messages import Series, say, say_count
from scorekeeper.rules.options import POINT_STEP


def refuse_if_over(state: State) -> None:
    if state.winners:
        names = Series(state.seats[number].name for number in state.winners)
        raise GameOver(
            say_count("The game is over: {names} won", "The game is over: {names} won", len(state.winners), names=names)
        )
    if state.over:
        raise GameOver(say("The game is over"))


def seats_after(state: State, seat: int) -> tuple[int, ...]:
    """Round the table from `seat`, ending with it."""
    place = state.order.index(seat) + 1
    return state.order[place:] + state.order[:place]


def seats_from(state: State, seat: int) -> tuple[int, ...]:
    return seat, *seats_after(state, seat)[:-1]


def _seats_to_come(state: State) -> tuple[int, ...]:
    """Round the table, from whoever follows the turn under way."""
    return (seats_from if state.turn.extra else seats_after)(state, state.turn.place)


def next_seat(state: State) -> Seat | None:
    """Who follows the current player, if that is known."""
    coming = state.to_play[not state.turn.extra :] if state.ending else _seats_to_come(state)
    return state.seats[coming[0]] if coming and not state.over else None


def leader(state: State) -> Seat:
    """Of those who are level, the one whose total has stood longest."""
    return min(
        state.playing, key=lambda seat: (-state.total_of(seat), max(each.total_since for each in state.team_of(seat)))
    )


def rivals_of(state: State, seat: Seat) -> list[Seat]:
    """Those still playing who are no partners of this player."""
    team = state.team_of(seat)
    return [each for each in state.playing if each not in team]


def level_with(state: State, seat: Seat) -> list[Seat]:
    return [each for each in state.playing if state.total_of(each) == state.total_of(seat)]


def points_needed(state: State, seat: Seat) -> int:
    """To reach the target or, once the game is ending, to take the lead."""
    best, total = leader(state), state.total_of(seat)
    if not state.ending:
        return 0 if state.over else max(0, state.rules.target - total)
    is_ahead = best in state.team_of(seat) and state.ending != "playoff"
    return 0 if is_ahead else state.total_of(best) + POINT_STEP - total


def filed(state: State) -> State:
    """With the turn, whose outcome is set and whose points are counted, among the finished ones."""
    turn = replace(state.turn, total=state.player.total)
    return replace(state, past=Past(turn, state.past), turns_finished=state.turns_finished + 1)


def finish_turn(state: State) -> State:
    return pass_dice(filed(state))


def pass_dice(state: State) -> State:
    rules, seat, turn = state.rules, state.player, state.turn
    round_order, round_the_table = state.round_order, _seats_to_come(state)
    state = replace(state, order=tuple(number for number in state.order if not state.seats[number].removed))
    coming = tuple(number for number in round_the_table if number in state.order)
    others, total = tuple(number for number in coming if number != seat.number), state.total_of(seat)
    reached = turn.banked and total >= rules.target  # by a bank: points from elsewhere end no game
    if reached and rules.ends_at_once:
        return won(state, [seat])
    if state.ending:
        to_beat = max(map(state.total_of, rivals_of(state, seat)), default=0)
        again = (
            rules.finish == "until_unbeaten" and state.ending == "last_round" and total - turn.banked <= to_beat < total
        )
        still_to_play = tuple(number for number in state.to_play[not turn.extra :] if number in state.order)
        return play_on(state, others if again else still_to_play, coming)
    if not reached:
        return give_dice(state, coming[0])
    rest_of_round = coming[: coming.index(round_order[0])]
    return play_on(
        replace(state, ending="last_round"), rest_of_round if rules.finish == "equal_turns" else others, coming
    )


def give_dice(state: State, seat: int) -> State:
    offer = state.offer if state.offer and state.offer.seat != seat else None
    return replace(state, turn=Turn(seat, state.rules.dice), offer=offer)


def play_on(state: State, to_play: tuple[int, ...], round_the_table: tuple[int, ...]) -> State:
    if to_play:
        return give_dice(replace(state, to_play=to_play), to_play[0])
    best = leader(state)
    level = {seat.number for seat in level_with(state, best)}
    if state.rules.tie == "playoff" and any(seat.number in level for seat in rivals_of(state, best)):
        tied = tuple(number for number in round_the_table if number in level)
        return give_dice(replace(state, ending="playoff", to_play=tied), tied[0])
    return won_on_totals(state)


def won_on_totals(state: State) -> State:
    if not any(seat.banks or seat.total for seat in state.seats):
        return won(state, [])
    best = leader(state)
    return won(state, level_with(state, best) if state.rules.tie == "shared" else [best])


def won(state: State, seats: Sequence[Seat]) -> State:
    """By these players and their partners."""
    sharing = {partner.number for seat in seats for partner in state.team_of(seat)}
    winners = tuple(number for number in state.order if number in sharing)
    return replace(
        state,
        over=True,
        winners=winners,
        turn=Turn((winners or state.order)[0], state.rules.dice),
        offer=None,
        ending="",
        ended_in=state.ending,
        to_play=(),
    )


def next_to_start(state: State) -> list[Seat]:
    """Those still playing, from the one who sat after this game's first player."""
    first = state.seats[state.turns[0].place if state.turns else state.order[0]]
    place = first.left_from if first.removed else state.order.index(first.number) + 1
    return [*state.playing[place:], *state.playing[:place]]
