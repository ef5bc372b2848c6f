"""Tables for one turn: played for points, or played to reach a score."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scorekeeper.coach.outcomes import outcomes_of
from scorekeeper.coach.solver import BARRED, Floats, solve_turn
from scorekeeper.rules.dice import ALL_DICE
from scorekeeper.rules.options import POINT_STEP, Rules

MAX_SOLVED_POINTS = 1_000_000
_MAX_ROWS = MAX_SOLVED_POINTS // POINT_STEP + 1
_USUAL_CHASE_ROWS = 1024


@dataclass(frozen=True, eq=False)
class PointsTable:
    """The points that a turn can expect to add to its player's total."""

    rules: Rules
    least_bank: int
    farkle_cost: int
    _throw: Floats

    def throw(self, points: int, dice: int) -> float:
        row = min(points // POINT_STEP, len(self._throw) - 1)
        past_the_table = points - row * POINT_STEP
        survives = 1 - outcomes_of(self.rules).farkle[dice - 1]
        return float(self._throw[row, dice - 1] + survives * past_the_table)

    def bank(self, points: int) -> float:
        return float(points)

    def farkle(self) -> float:
        return float(-self.farkle_cost)

    def bank_from(self, dice: int) -> int | None:
        """The least points from which banking is always right, or None if it never is."""
        points = np.arange(len(self._throw)) * POINT_STEP
        throws_on = (self._throw[:, dice - 1] > points + 1e-9) | (points < self.least_bank)
        if throws_on[-1] or (dice == ALL_DICE and self.rules.hot_dice == "must"):
            return None
        return int(points[throws_on][-1]) + POINT_STEP


@dataclass(frozen=True, eq=False)
class ChaseTable:
    """The chance of banking at least `needed` this turn."""

    needed: int
    _throw: Floats  # the last row has nothing more to find

    def throw(self, points: int, dice: int) -> float:
        return float(self._throw[-1 - max(0, self.needed - points) // POINT_STEP, dice - 1])

    def bank(self, points: int) -> float:
        return float(points >= self.needed)

    def farkle(self) -> float:
        return 0.0


def points_table(rules: Rules, least_bank: int = 0, farkle_cost: int = 0) -> PointsTable:
    return _points_table(rules, max(least_bank, rules.min_bank, POINT_STEP), farkle_cost)


@lru_cache(maxsize=64)
def _points_table(rules: Rules, least_bank: int, farkle_cost: int) -> PointsTable:
    outcomes = outcomes_of(rules)
    # One more throw stops paying where its risk equals its mean gain. Twice that far, nothing changes any more.
    risky = outcomes.farkle > 0
    break_even = ((outcomes.chances @ outcomes.gains[outcomes.layers[0]])[risky] / outcomes.farkle[risky]).max()
    rows = min(_MAX_ROWS, least_bank // POINT_STEP + 2 * int(break_even) + 200)
    points = np.arange(rows, dtype=np.float64)[:, None] * POINT_STEP
    bank = np.where(points >= least_bank, points, BARRED)
    throw = solve_turn(outcomes, bank, np.array([-float(farkle_cost)]), growth=POINT_STEP, give_up=0.0)
    return PointsTable(rules, least_bank, farkle_cost, throw[:, :, 0])


def chase_table(rules: Rules, needed: int) -> ChaseTable:
    rows = _USUAL_CHASE_ROWS
    while rows <= needed // POINT_STEP:
        rows *= 2
    return ChaseTable(needed, _chances_by_distance(rules, rows))


@lru_cache(maxsize=16)
def _chances_by_distance(rules: Rules, rows: int) -> Floats:
    bank = np.full((rows, 1), BARRED)
    bank[-1] = 1
    return solve_turn(outcomes_of(rules), bank, np.zeros(1))[:, :, 0]
