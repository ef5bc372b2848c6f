"""The chance of winning the game from inside one turn, given what a duel says of the turns to come.

With more than one rival, the odds against the player are taken to be the sum of the odds in a duel with each.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, reduce

import numpy as np

from scorekeeper.coach.duel import Duel, chance_of_overtaking, keeps_in_a_duel, safe_lead
from scorekeeper.coach.outcomes import Hand, Outcomes
from scorekeeper.coach.situation import Situation
from scorekeeper.coach.solver import BARRED, Floats, solve_turn
from scorekeeper.coach.tables import Steps, chances_of_making, points_table
from scorekeeper.rules.options import POINT_STEP

# A turn is solved for this many steps of 50 points, and again from there if it gets half as far.
_WINDOW = 200
_LONGEST_CHASE = 400
_NEAR_THE_END = 60  # from here the player's own total is not rounded


@dataclass(frozen=True, eq=False)
class _Table:
    first: int
    throw: Floats
    bank: Floats


class Prospects:
    def __init__(self, situation: Situation, duel: Duel) -> None:
        self._duel, self._situation = duel, _rounded(situation, duel)
        self._tables: dict[int, _Table] = {}
        self.outcomes = keeps_in_a_duel(situation.rules, duel.is_exact)

    def throw(self, points: int, hand: Hand) -> float:
        table = self._table(points)
        return float(
            table.throw[min(points // POINT_STEP - table.first, len(table.throw) - 1), self.outcomes.place(hand)]
        )

    def bank(self, points: int, hand: Hand) -> float:
        table = self._table(points)
        return float(
            table.bank[min(points // POINT_STEP - table.first, len(table.bank) - 1), self.outcomes.place(hand)]
        )

    def farkle(self, cost: int = 0, taken_back: int = 0) -> float:
        """It costs the player so much, and the one who played last loses a bank."""
        situation = self._situation
        *others, last = situation.rivals
        return _without_a_bank(
            replace(situation, rivals=(*others, last - taken_back)) if taken_back else situation, self._duel, cost
        )

    def _table(self, points: int) -> _Table:
        half = _WINDOW // 2
        first = 0 if self._duel.is_exact else points // POINT_STEP // half * half
        if first not in self._tables:
            self._tables[first] = _solve(self._situation, self._duel, first)
        return self._tables[first]


def can_see_ahead(situation: Situation) -> bool:
    return bool(situation.rivals) and (situation.to_lead or 0) < _LONGEST_CHASE * POINT_STEP


def _rounded(situation: Situation, duel: Duel) -> Situation:
    """To the duel's own grid, so that a table serves many turns."""
    unit, target = duel.stride * POINT_STEP, situation.rules.target
    if situation.is_ending or duel.is_exact:
        return situation

    def nearest(total: int) -> int:
        return min((total + unit // 2) // unit * unit, max(total, target - POINT_STEP))

    near = target - situation.total < _NEAR_THE_END * POINT_STEP or situation.rules.must_hit_target
    rivals = tuple(map(nearest, situation.rivals))
    return replace(situation, total=situation.total if near else nearest(situation.total), rivals=rivals, to_win=None)


@lru_cache(maxsize=256)
def _solve(situation: Situation, duel: Duel, first: int) -> _Table:
    rules, total = situation.rules, situation.total // POINT_STEP
    outcomes, least = keeps_in_a_duel(rules, duel.is_exact), situation.least_bank // POINT_STEP
    top = max(situation.rivals) // POINT_STEP
    end = (
        len(duel.wins)
        if rules.ends_at_once and not situation.is_ending
        else max(len(duel.wins), top + safe_lead(rules))
    )
    enough = max(end - total, least, first) + 2 - first
    window = max(_WINDOW, (situation.to_lead or 0) // POINT_STEP + _WINDOW // 2 - first, least + 1 - first)
    steps = first + np.arange(2 * enough if not rules.ends_at_once else enough)
    farkle, give_up = (_without_a_bank(situation, duel, cost) for cost in (situation.farkle_cost, 0))

    bank = np.repeat(_after_a_bank(situation, duel, total + steps)[:, None], len(outcomes.hands), axis=1)
    if rules.high_stakes != "off":
        bank = np.minimum(bank, _if_the_stakes_are_taken(situation, duel, steps, outcomes))
    if rules.must_hit_target:
        bank[total + steps > len(duel.wins)] = give_up
    bank[steps < least] = BARRED
    may_give_up = give_up if situation.farkle_cost or rules.must_hit_target else BARRED
    rows = enough if duel.is_exact else min(enough, window)
    throw = solve_turn(outcomes, bank[:, :, None], np.array([farkle]), give_up=may_give_up, rows=rows)
    return _Table(first, throw[:, :, 0], bank if duel.is_exact else bank[:rows].copy())


def _rivals(situation: Situation) -> list[int]:
    return [total // POINT_STEP for total in situation.rivals]


def _against_all(chances: list[Floats]) -> Floats:
    if len(chances) == 1:
        return chances[0]
    odds_against: Floats = reduce(np.add, (1 / np.maximum(each, 1e-12) - 1 for each in chances))
    return 1 / (1 + odds_against)


def _first_to_throw(duel: Duel, total: Steps | int, rival: Steps | int) -> Floats:
    """A total that a penalty or a handicap has put off the table is taken at its edge."""
    last = len(duel.wins) - 1
    return np.asarray(duel.wins[np.clip(total, 0, last), np.clip(rival, 0, last)])


def _in_the_race(situation: Situation, duel: Duel, totals: Steps) -> list[Floats]:
    return [1 - _first_to_throw(duel, rival, totals) for rival in _rivals(situation)]


def _unbeaten_by(situation: Situation, totals: Steps) -> list[Floats]:
    """By each rival, in a last round."""
    return [
        1 - chance_of_overtaking(situation.rules, totals - rival)
        if place < situation.answering
        else (totals > rival).astype(np.float64)
        for place, rival in enumerate(_rivals(situation))
    ]


def _without_a_bank(situation: Situation, duel: Duel, cost: int) -> float:
    total = np.array([(situation.total - cost) // POINT_STEP])
    if situation.is_ending:
        return float(np.prod(_unbeaten_by(situation, total)))
    return float(_against_all(_in_the_race(situation, duel, total))[0])


def _after_a_bank(situation: Situation, duel: Duel, totals: Steps) -> Floats:
    reached = totals >= len(duel.wins)
    last_round = np.prod(_unbeaten_by(situation, totals), axis=0)
    short = last_round if situation.is_ending else _against_all(_in_the_race(situation, duel, totals))
    return np.where(reached, 1.0 if situation.rules.ends_at_once else last_round, short)


def _if_the_stakes_are_taken(situation: Situation, duel: Duel, steps: Steps, outcomes: Outcomes) -> Floats:
    """As `[points, hand]`. If the next player's first throw scores, they are taken to make what they can expect."""
    rules, size, total = situation.rules, len(duel.wins), situation.total // POINT_STEP
    rival, plain = _rivals(situation)[0], [hand.dice - 1 for hand in outcomes.hands]
    risk, banked = outcomes.farkle[plain], (total + steps)[:, None]
    left = banked if rules.high_stakes == "safe" else np.full_like(banked, total)

    def in_the_race(mine: Steps, against_the_next: Floats) -> Floats:
        return _against_all([against_the_next, *_in_the_race(situation, duel, mine)[1:]])

    made = points_table(rules).throws(steps)[:, plain] / np.maximum(1 - risk, 1e-9) / POINT_STEP
    theirs = rival + made.round().astype(np.intp)
    overtaken = 0.0 if rules.ends_at_once else chance_of_overtaking(rules, theirs - banked)
    scored = np.where(theirs < size, _first_to_throw(duel, banked, theirs), overtaken)
    race = risk * in_the_race(left, _first_to_throw(duel, left, rival)) + (1 - risk) * in_the_race(banked, scored)

    def past_the_others(mine: Steps) -> Floats:
        return reduce(np.multiply, _unbeaten_by(situation, mine)[1:], np.ones(mine.shape))

    # They start from these very points, so what they still need does not depend on how many there are.
    chase = chances_of_making(rules, np.array(max(total - rival + 1, 1)))[plain]
    last_round = risk * (left > rival) * past_the_others(left) + (1 - risk - chase) * past_the_others(banked)
    is_last = situation.is_ending | (banked >= size)
    no_offer = (is_last & (not situation.answering)) | ((banked >= size) & rules.ends_at_once)
    return np.where(no_offer, 1.0, np.where(is_last, last_round, race))
