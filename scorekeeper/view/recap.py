"""One game told in order: its score sheet, the race, and the frames of a replay."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.game.game import Game
from scorekeeper.game.state import Turn
from scorekeeper.game.turn_facts import marks_of
from scorekeeper.view.turns import turns_json


@dataclass(frozen=True)
class Recap:
    turns: list[dict[str, Any]]  # as the table's sheet has them, with `marks` and everyone's `totals` after each
    rounds: list[dict[int, dict[str, Any]]]  # seat -> turn


def recap_of(game: Game) -> Recap:
    state = game.state
    totals = [0] * len(state.seats)
    turns, rounds = turns_json(game), list[dict[int, dict[str, Any]]]()
    previous: Turn | None = None
    for turn, told in zip(state.turns, turns, strict=True):
        if previous and previous.taken_back:
            totals[previous.seat] -= previous.points
        totals[turn.seat] = told["total"]
        told.update(marks=sorted(marks_of(turn) - {"computer"}), totals=tuple(totals))
        if not rounds or turn.seat in rounds[-1]:
            rounds.append({})
        rounds[-1][turn.seat] = told
        previous = turn
    return Recap(turns, rounds)
