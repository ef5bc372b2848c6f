"""Tables for one turn: played for points, or played to reach a score."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.outcomes import Hand, Outcomes, outcomes_of
from scorekeeper.coach.solver import BARRED, Floats, solve_turn
from scorekeeper.rules.options import POINT_STEP, Rules

Steps = NDArray[np.intp]  # points, in steps of 50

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
    outcomes: Outcomes
    is_capped: bool = False  # by an exact target, which the last row is past

    def throw(self, points: int, hand: Hand) -> float:
        row, place = min(points // POINT_STEP, len(self._throw) - 1), self.outcomes.place(hand)
        beyond = 0 if self.is_capped else points - row * POINT_STEP
        return float(self._throw[row, place] + (1 - self.outcomes.farkle[place]) * beyond)

    def throws(self, steps: Steps) -> Floats:
        """As `[turn points in steps, hand]`."""
        rows = np.minimum(steps, len(self._throw) - 1)
        return self._throw[rows] + (1 - self.outcomes.farkle) * (steps - rows)[:, None] * POINT_STEP

    def bank_from(self, dice: int) -> int | None:
        """The least points from which banking is always right, or None if it never is."""
        points = np.arange(len(self._throw)) * POINT_STEP
        throws_on = (self._throw[:, dice - 1] > points + 1e-9) | (points < self.least_bank)
        if throws_on[-1] or (dice == self.rules.dice and self.rules.hot_dice == "must"):
            return None
        return int(points[throws_on][-1]) + POINT_STEP


@dataclass(frozen=True, eq=False)
class ChaseTable:
    """The chance of banking at least `needed` this turn."""

    needed: int
    _throw: Floats  # the last row has nothing more to find
    outcomes: Outcomes

    def throw(self, points: int, hand: Hand) -> float:
        return float(self._throw[-1 - max(0, self.needed - points) // POINT_STEP, self.outcomes.place(hand)])

    def bank(self, points: int, hand: Hand) -> float:
        return float(points >= self.needed)

    def farkle(self) -> float:
        return 0.0


def points_table(rules: Rules, least_bank: int = 0, farkle_cost: int = 0, most_bank: int | None = None) -> PointsTable:
    """`most_bank` is what an exact target leaves room for."""
    least_bank = max(least_bank, rules.min_bank, POINT_STEP)
    if most_bank is not None and most_bank < _USUAL_CHASE_ROWS * POINT_STEP:
        return _capped_points_table(rules, least_bank, farkle_cost, most_bank)
    return _points_table(rules, least_bank, farkle_cost)


@lru_cache(maxsize=256)
def _capped_points_table(rules: Rules, least_bank: int, farkle_cost: int, most_bank: int) -> PointsTable:
    outcomes = outcomes_of(rules)
    points = np.arange(max(most_bank, 0) // POINT_STEP + 2, dtype=np.float64)[:, None] * POINT_STEP
    bank = np.where((points >= least_bank) & (points <= most_bank), points, BARRED)
    throw = solve_turn(outcomes, bank, np.array([-float(farkle_cost)]), give_up=0.0)
    return PointsTable(rules, least_bank, farkle_cost, throw[:, :, 0], outcomes, is_capped=True)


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
    return PointsTable(rules, least_bank, farkle_cost, throw[:, :, 0], outcomes)


def chase_table(rules: Rules, needed: int) -> ChaseTable:
    rows = _USUAL_CHASE_ROWS
    while rows <= needed // POINT_STEP:
        rows *= 2
    return ChaseTable(needed, _chances_by_distance(rules, rows), outcomes_of(rules))


def chances_of_making(rules: Rules, needed: Steps) -> Floats:
    """The chance of banking so many more steps of 50 in one turn, as `[..., hand]`."""
    table = _chances_by_distance(rules, _USUAL_CHASE_ROWS)
    return table[-1 - np.clip(needed, 0, _USUAL_CHASE_ROWS - 1)]


@lru_cache(maxsize=16)
def _chances_by_distance(rules: Rules, rows: int) -> Floats:
    bank = np.full((rows, 1), BARRED)
    bank[-1] = 1
    return solve_turn(outcomes_of(rules), bank, np.zeros(1))[:, :, 0]
