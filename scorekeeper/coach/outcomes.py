"""What a throw of one to six dice can offer, and how likely each offer is."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise, zip_longest
from math import comb

import numpy as np
from numpy.typing import NDArray

from scorekeeper.rules.dice import ALL_DICE, Dice, Die
from scorekeeper.rules.options import POINT_STEP, Rules
from scorekeeper.rules.scoring import score_keep

# A throw is a sorted tuple of these codes: twice the value, plus one for red.
_Throw = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Throws that offer the same keeps are one outcome. Of keeps with as many dice, only the richest matters.

    Outcomes with most keeps come first. The keeps lie in layers: every outcome's richest, then the second of each
    that has two, and so on, so that the best of each outcome is a few operations on whole slices.
    """

    gains: NDArray[np.intp]  # of each keep, in steps of 50 points
    dice_after: NDArray[np.intp]
    layers: tuple[slice, ...]
    chances: NDArray[np.float64]  # [dice thrown - 1, outcome]
    farkle: NDArray[np.float64]  # [dice thrown - 1]
    must_throw_hot_dice: bool


def dice_after(thrown: int, kept: int) -> int:
    return thrown - kept or ALL_DICE


@lru_cache(maxsize=16)
def outcomes_of(rules: Rules) -> Outcomes:
    ways = _ways_to_throw(rules.counts_red)
    richest = _richest_keeps(rules, sorted(ways, key=len))
    offers: dict[tuple[tuple[int, int], ...], list[int]] = defaultdict(lambda: [0] * ALL_DICE)
    for throw, count in ways.items():
        keeps = enumerate(richest[throw], start=1)
        offer = tuple((points // POINT_STEP, dice_after(len(throw), kept)) for kept, points in keeps if points)
        offers[offer][len(throw) - 1] += count
    all_ways = np.array([comb(ALL_DICE, dice) * 6**dice for dice in range(1, ALL_DICE + 1)])
    farkles = np.array(offers.pop((), [0] * ALL_DICE))
    widest_first = sorted(offers, key=len, reverse=True)
    richest_first = (sorted(offer, reverse=True) for offer in widest_first)
    layers = [[keep for keep in layer if keep] for layer in zip_longest(*richest_first)]
    gains, dice_left = np.array(list(chain(*layers)), dtype=np.intp).T
    return Outcomes(
        gains=gains,
        dice_after=dice_left,
        layers=tuple(slice(*ends) for ends in pairwise(accumulate(map(len, layers), initial=0))),
        chances=np.ascontiguousarray((np.array([offers[offer] for offer in widest_first]) / all_ways).T),
        farkle=farkles / all_ways,
        must_throw_hot_dice=rules.hot_dice == "must",
    )


@cache
def _ways_to_throw(with_red: bool) -> dict[_Throw, int]:
    """Each of the six dice is either left out or shows a face, so the dice thrown are a random draw from the six."""
    ways: Counter[_Throw] = Counter({(): 1})
    for red_face in range(1, ALL_DICE + 1):
        faces = [2 * value + (with_red and value == red_face) for value in range(1, 7)]
        for throw, count in list(ways.items()):
            for face in faces:
                ways[tuple(sorted((*throw, face)))] += count
    del ways[()]
    return ways


def _richest_keeps(rules: Rules, smallest_first: list[_Throw]) -> dict[_Throw, tuple[int, ...]]:
    """For each throw, the most that keeping one, two, ... of its dice can score."""

    @cache
    def points_if_all_kept(throw: _Throw) -> int:
        plain = tuple(code & ~1 for code in throw)
        if plain != throw and not points_if_all_kept(plain):
            return 0  # red only doubles, so thousands of throws need not be scored
        keep = score_keep(rules, _dice(throw))
        return keep.points if keep else 0

    richest: dict[_Throw, tuple[int, ...]] = {(): ()}
    for throw in smallest_first:
        one_fewer = (richest[throw[:index] + throw[index + 1 :]] for index in range(len(throw)))
        richest[throw] = (*map(max, zip(*one_fewer, strict=True)), points_if_all_kept(throw))
    return richest


def _dice(throw: _Throw) -> Dice:
    return tuple(Die(code // 2, bool(code % 2)) for code in throw)
