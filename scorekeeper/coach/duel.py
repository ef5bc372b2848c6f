"""Winning chances for two players, between turns: exact where that can be solved, and else on a coarser grid."""

from dataclasses import dataclass, replace

import numpy as np

from scorekeeper.coach.outcomes import Outcomes, outcomes_of
from scorekeeper.coach.solver import BARRED, Floats, solve_turn
from scorekeeper.coach.tables import Steps, chances_of_making
from scorekeeper.rules.options import POINT_STEP, Rules

MAX_DUEL_TARGET = 10_000
MAX_COARSE_TARGET = 50_000
_COARSE_TOTALS = 50
_FINE_BEFORE_AN_EXACT_TARGET = 10
_COARSE_TURN_STEPS = 200
_SETTLED, _COARSELY_SETTLED = 1e-7, 1e-3  # a step this small is taken along the slope, which leaves far less error
_OUT_OF_REACH = 1e-3  # a lead that one turn overtakes so seldom is banked


def has_exact_chances(rules: Rules) -> bool:
    """Whether two totals are all there is to know between turns, and the table is of a size to solve."""
    same = simplified(rules) == (replace(rules, tie="first") if rules.ends_at_once else rules)
    return same and not rules.counts_red and not rules.must_hit_target and rules.target <= MAX_DUEL_TARGET


def simplified(rules: Rules) -> Rules:
    """The nearest rules for which two totals are all there is to know."""
    finish = "exact" if rules.must_hit_target else "at_once" if rules.ends_at_once else "last_round"
    return replace(
        rules, finish=finish, tie="first", high_stakes="off", three_farkles=0, first_farkle=0, six_ones="score"
    )


@dataclass(frozen=True, eq=False)
class Duel:
    rules: Rules
    wins: Floats  # [total of the player about to throw, the rival's], in steps of 50 points
    is_exact: bool

    @property
    def stride(self) -> int:
        """Steps between the totals that were solved."""
        return _stride(self.rules, self.is_exact)


def keeps_in_a_duel(rules: Rules, is_exact: bool) -> Outcomes:
    """Before a last round, a total just short of the target can be better than one just past it."""
    return outcomes_of(rules, every_keep=is_exact and not rules.ends_at_once)


def safe_lead(rules: Rules) -> int:
    """In steps. Past it, throwing on cannot pay."""
    chances = chances_of_making(rules, np.arange(1024))[:, rules.dice - 1]
    return int((chances > _OUT_OF_REACH).sum())


def chance_of_overtaking(rules: Rules, lead: Steps) -> Floats:
    """In one last turn. A tie stays with the leader."""
    chances = chances_of_making(rules, np.maximum(lead + 1, rules.min_bank // POINT_STEP))[..., rules.dice - 1]
    return np.where(lead < 0, 1.0, chances)


def _stride(rules: Rules, is_exact: bool) -> int:
    return 1 if is_exact else -(-rules.target // POINT_STEP // _COARSE_TOTALS)


def solve_duel(rules: Rules, *, is_exact: bool = True) -> Duel:
    """A bank raises the sum of the totals, so each sum needs only the higher ones, and is solved all at once."""
    size = rules.target // POINT_STEP
    fine = _FINE_BEFORE_AN_EXACT_TARGET if rules.must_hit_target else 1
    grid = np.union1d(np.arange(0, size, _stride(rules, is_exact)), np.arange(max(size - fine, 0), size))
    count, outcomes = len(grid), keeps_in_a_duel(rules, is_exact)
    wins, passing = np.full((count, count), 0.5), np.full((count, count), 0.2)
    for both in range(2 * count - 2, -1, -1):
        mine = np.arange(max(0, both - count + 1), min(both, count - 1) + 1)
        theirs = both - mine
        near, further = ((mine, np.minimum(theirs + ahead, count - 1)) for ahead in (1, 2))
        guess = (2 * wins[near] - wins[further]).clip(0, 1)
        turn = _Turn(rules, outcomes, grid, wins, mine, theirs, is_exact)
        wins[mine, theirs], passing[mine, theirs] = _settle(turn, guess, passing[near], is_exact)
    for _ in range(2):
        wins = np.array([np.interp(np.arange(size), grid, row) for row in wins]).T
    return Duel(rules, np.ascontiguousarray(wins), is_exact)


class _Turn:
    """The positions of one sum. A bank that falls between the grid's totals is worth a share of each."""

    def __init__(
        self, rules: Rules, outcomes: Outcomes, grid: Steps, wins: Floats, mine: Steps, theirs: Steps, is_exact: bool
    ) -> None:
        size, totals, rivals = int(grid[-1]) + 1, grid[mine], grid[theirs]
        least = np.maximum(max(1, rules.min_bank // POINT_STEP), (totals == 0) * (rules.opening // POINT_STEP))
        enough = size - totals if rules.ends_at_once else np.maximum(size, rivals + safe_lead(rules)) - totals
        rows = int(max(enough.max(), least.max())) + 2
        self._rows = rows if is_exact else max(min(rows, _COARSE_TURN_STEPS), int(least.max()) + 1)
        points = np.arange(rows if rules.ends_at_once else 2 * rows)[:, None]
        banked = totals + points
        place = np.interp(banked, grid, np.arange(len(grid)))
        below = place.astype(np.intp)
        share = place - below
        # What falls to the present total is worth as much as a farkle, which is not yet known.
        self._like_a_farkle = (1 - share) * (below == mine) * (banked < size)
        short = (1 - share) * (below != mine) * (1 - wins[theirs, below])
        short += share * (1 - wins[theirs, np.minimum(below + 1, len(grid) - 1)])
        if rules.must_hit_target:
            reached, self._like_a_farkle = 1.0 * (banked == size), self._like_a_farkle + (banked > size)
        else:
            reached = np.ones_like(share) if rules.ends_at_once else 1 - chance_of_overtaking(rules, banked - rivals)
        self._bank = np.where(points < least, BARRED, np.where(banked < size, short, reached))
        self._outcomes, self._all_dice = outcomes, rules.dice

    def wins(self, farkle: Floats) -> Floats:
        bank = self._bank + self._like_a_farkle * farkle
        wins: Floats = solve_turn(self._outcomes, bank, farkle, rows=self._rows)[0, self._all_dice - 1]
        return wins


def _settle(turn: _Turn, guess: Floats, passing: Floats, is_exact: bool) -> tuple[Floats, Floats]:
    """Solve the positions of one sum, which a farkle hands to each other in mirrored pairs.

    A position's chance is piecewise linear in the worth of a farkle. The slope, `passing`, is the chance that the
    turn ends in one. The secant method on each pair is exact as soon as both stay on one piece.
    """
    farkle = 1 - guess[::-1]
    wins = turn.wins(farkle)
    for _ in range(100):
        gap = 1 - wins[::-1] - farkle
        step = (gap - passing[::-1] * gap[::-1]) / (1 - passing * passing[::-1])
        if np.abs(step).max() < (_SETTLED if is_exact else _COARSELY_SETTLED):
            return wins + passing * step, passing
        farkle, before = farkle + step, wins
        wins = turn.wins(farkle)
        passing = np.divide(wins - before, step, out=passing.copy(), where=np.abs(step) > 1e-12).clip(0, 1 - 1e-9)
    return wins, passing
