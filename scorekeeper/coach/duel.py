"""Exact winning chances for two players who race to the target."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.outcomes import outcomes_of
from scorekeeper.coach.solver import BARRED, Floats, solve_turn
from scorekeeper.rules.options import POINT_STEP, Rules

MAX_DUEL_TARGET = 10_000
_SETTLED = 1e-7  # a step this small is taken along the slope, which leaves an error far smaller still

_Steps = NDArray[np.intp]


def has_exact_chances(rules: Rules) -> bool:
    """Whether two totals are all there is to know between turns, and the table is of a size to solve."""
    return (
        rules.finish == "at_once"
        and not rules.counts_red
        and rules.high_stakes == "off"
        and not rules.opening
        and not rules.three_farkles
        and rules.target <= MAX_DUEL_TARGET
    )


@dataclass(frozen=True, eq=False)
class DuelTurn:
    """The chance of winning the game, from inside one turn."""

    _throw: Floats
    _bank: Floats
    _farkle: float

    def throw(self, points: int, dice: int) -> float:
        return float(self._throw[min(points // POINT_STEP, len(self._throw) - 1), dice - 1])

    def bank(self, points: int) -> float:
        return float(self._bank[min(points // POINT_STEP, len(self._bank) - 1)])

    def farkle(self) -> float:
        return self._farkle


@dataclass(frozen=True, eq=False)
class Duel:
    rules: Rules
    wins: Floats  # [total of the player about to throw, the rival's], in steps of 50 points

    def turn(self, total: int, rival_total: int) -> DuelTurn:
        return _turn(self, total // POINT_STEP, rival_total // POINT_STEP)


@lru_cache(maxsize=256)
def _turn(duel: Duel, mine: int, theirs: int) -> DuelTurn:
    bank = _worth_of_banking(duel.rules, duel.wins, np.array([mine]), np.array([theirs]))
    farkle = 1 - float(duel.wins[theirs, mine])
    throw = solve_turn(outcomes_of(duel.rules), bank, np.array([farkle]))
    return DuelTurn(throw[:, :, 0], bank[:, 0], farkle)


def solve_duel(rules: Rules) -> Duel:
    """A bank raises the sum of the totals, so each sum needs only the higher ones, and is solved all at once."""
    size = rules.target // POINT_STEP
    wins = np.full((size, size), 0.5)
    passing = np.full((size, size), 0.2)
    for both in range(2 * size - 2, -1, -1):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        theirs = both - mine
        near, further = ((mine, np.minimum(theirs + ahead, size - 1)) for ahead in (1, 2))
        guess = (2 * wins[near] - wins[further]).clip(0, 1)
        wins[mine, theirs], passing[mine, theirs] = _settle(
            rules, _worth_of_banking(rules, wins, mine, theirs), guess, passing[near]
        )
    return Duel(rules, wins)


def _settle(rules: Rules, bank: Floats, guess: Floats, passing: Floats) -> tuple[Floats, Floats]:
    """Solve the positions of one sum, which a farkle hands to each other in mirrored pairs.

    A position's chance is piecewise linear in the worth of a farkle. The slope, `passing`, is the chance that the
    turn ends in one. The secant method on each pair is exact as soon as both stay on one piece.
    """
    outcomes = outcomes_of(rules)
    farkle = 1 - guess[::-1]
    wins = solve_turn(outcomes, bank, farkle)[0, -1]
    for _ in range(100):
        gap = 1 - wins[::-1] - farkle
        step = (gap - passing[::-1] * gap[::-1]) / (1 - passing * passing[::-1])
        if np.abs(step).max() < _SETTLED:
            return wins + passing * step, passing
        farkle, before = farkle + step, wins
        wins = solve_turn(outcomes, bank, farkle)[0, -1]
        passing = np.divide(wins - before, step, out=passing.copy(), where=np.abs(step) > 1e-12).clip(0, 1 - 1e-9)
    return wins, passing


def _worth_of_banking(rules: Rules, wins: Floats, mine: _Steps, theirs: _Steps) -> Floats:
    size, least = len(wins), max(1, rules.min_bank // POINT_STEP)
    points = np.arange(max(size - int(mine.min()), least) + 1)[:, None]
    banked = mine + points
    worth = np.where(banked >= size, 1.0, 1 - wins[theirs, np.minimum(banked, size - 1)])
    worth[:least] = BARRED
    return worth
