"""The end of a game: where everyone came, and its best moments."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_facts import hot_dice_in, kept_points
from scorekeeper.game.turn_order import level_with
from scorekeeper.messages import Message, Series, say, say_count
from scorekeeper.view.play_events import side_name
from scorekeeper.view.recap import Recap


class Placing(NamedTuple):
    """Of a player, or of a team."""

    place: int
    seat: Seat
    name: str
    total: int


def ranking(state: State) -> list[Placing]:
    """The winners, then the others by their totals. Those who are level share a place."""

    def standing(seat: Seat) -> tuple[bool, int]:
        return seat.number in state.winners, state.total_of(seat)

    sides = {state.team_of(seat): seat for seat in state.playing}.values()
    return [
        Placing(1 + sum(standing(other) > standing(seat) for other in sides), seat, side_name(state, seat), total)
        for seat in sorted(sides, key=standing, reverse=True)
        for total in [state.total_of(seat)]
    ]


def why_the_tie_was_broken(state: State) -> Message | None:
    if state.ended_in == "playoff":
        return say("The game was tied, and a play-off decided it.")
    level = [seat.name for seat in level_with(state, state.player) if seat.number not in state.winners]
    if not state.winners or not level or not state.turns_finished:
        return None
    return say("Level with {others}, but {name} got there first.", others=Series(level), name=state.player.name)


def best_moments(state: State, recap: Recap) -> Iterator[tuple[Message, Message]]:
    """Each with its title."""
    turns, names = state.turns, [seat.name for seat in state.seats]
    if (best := max(turns, key=kept_points, default=None)) and kept_points(best):
        yield say("Best turn"), say("{name}, {points}", name=names[best.seat], points=best.points)
    if (hottest := max(turns, key=hot_dice_in, default=None)) and (count := hot_dice_in(hottest)):
        name = names[hottest.seat]
        yield say("Hot dice"), say_count("{name}, once", "{name}, {count} times in one turn", count, name=name)
    lost = [turn for turn in turns if turn.points and (turn.outcome in ("farkle", "over") or turn.taken_back)]
    if worst := max(lost, key=lambda turn: turn.points, default=None):
        yield say("Biggest loss"), say("{name}, {points}", name=names[worst.seat], points=worst.points)
    if state.winners and (behind := _most_behind(state, recap)) * 10 >= state.rules.target:
        yield say("Comeback"), say("{name}, from {points} behind", name=side_name(state, state.player), points=behind)


def _most_behind(state: State, recap: Recap) -> int:
    """From the winner's first turn on, so that a latecomer was not behind before joining."""
    team = [seat.number for seat in state.team_of(state.player)]
    first = next((at for at, turn in enumerate(recap.turns) if turn["seat"] in team), len(recap.turns))
    sides = {tuple(each.number for each in state.team_of(seat)) for seat in state.seats}

    def behind(totals: list[int]) -> int:
        return max(sum(totals[number] for number in side) for side in sides) - sum(totals[number] for number in team)

    return max((behind(turn["totals"]) for turn in recap.turns[first:]), default=0)
