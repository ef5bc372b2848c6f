"""The end of a game: where everyone came, and its best moments."""

from collections.abc import Iterator

from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_facts import hot_dice_in, kept_points
from scorekeeper.view.recap import Recap


def ranking(state: State) -> list[tuple[int, Seat]]:
    """The winner, then the others by their totals. Those who are level share a place."""
    others = sorted((seat for seat in state.playing if seat.number != state.winner), key=lambda seat: -seat.total)
    return [(1, state.player), *((2 + sum(other.total > seat.total for other in others), seat) for seat in others)]


def best_moments(state: State, recap: Recap) -> Iterator[tuple[str, str]]:
    """Each with its title."""
    turns, names = state.turns, [seat.name for seat in state.seats]
    if (best := max(turns, key=kept_points, default=None)) and kept_points(best):
        yield "Best turn", f"{names[best.seat]}, {best.points:,}"
    if (hottest := max(turns, key=hot_dice_in, default=None)) and (count := hot_dice_in(hottest)):
        yield "Hot dice", f"{names[hottest.seat]}{f', {count} times in one turn' * (count > 1)}"
    lost = [turn for turn in turns if turn.points and (turn.outcome in ("farkle", "over") or turn.taken_back)]
    if worst := max(lost, key=lambda turn: turn.points, default=None):
        yield "Biggest loss", f"{names[worst.seat]}, {worst.points:,}"
    behind = max((max(turn["totals"]) - turn["totals"][state.turn.seat] for turn in recap.turns), default=0)
    if behind * 10 >= state.rules.target:
        yield "Comeback", f"{state.player.name}, from {behind:,} behind"
