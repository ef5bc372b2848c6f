"""One game told in order: its score sheet, the race, and the frames of a replay."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust
from scorekeeper.game.turn_facts import marks_of
from scorekeeper.view.turns import adjustments_json, turns_json


@dataclass(frozen=True)
class Recap:
    turns: list[dict[str, Any]]  # as the table's sheet has them, with `marks` and everyone's `totals` after each
    rounds: list[dict[int, dict[str, Any]]]  # seat -> turn
    adjustments: list[dict[str, Any]]
    # Points from outside any turn, by the row of the player's next turn, or one past the last, and their seat.
    given: dict[tuple[int, int], int]


def recap_of(game: Game) -> Recap:
    state, turns, rounds = game.state, turns_json(game), list[dict[int, dict[str, Any]]]()
    # The last state before each next turn, so that points from outside a turn show too.
    after = {step.after.turns_finished: step.after for step in game.steps}
    for number, (turn, told) in enumerate(zip(state.turns, turns, strict=True), start=1):
        totals = [seat.total for seat in after.get(number, state).seats]
        told.update(
            marks=sorted(marks_of(turn) - {"computer"}), totals=(*totals, *[0] * (len(state.seats) - len(totals)))
        )
        if not rounds or turn.seat in rounds[-1] or told["round"] != turns[number - 2]["round"]:
            rounds.append({})
        rounds[-1][turn.seat] = told
    given = Counter[tuple[int, int]]()
    for step in game.steps:
        if isinstance(step.move, Adjust):
            seat, played = step.move.seat, step.before.turns_finished
            later = (at for at, row in enumerate(rounds) if seat in row and row[seat]["number"] > played)
            given[next(later, len(rounds)), seat] += step.move.points
    return Recap(turns, rounds, adjustments_json(game), dict(given))
