"""What a throw can offer, and how likely each offer is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise, zip_longest
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorekeeper.rules.dice import ALL_DICE, Dice, Die, without_red
from scorekeeper.rules.options import POINT_STEP, Rules
from scorekeeper.rules.scoring import KeptSet, is_toxic, score_keep, set_after


class Hand(NamedTuple):
    """The dice about to be thrown, and the set that they may join."""

    dice: int
    kept_set: KeptSet | None = None


_Offer = frozenset[tuple[int, Hand]]  # each keep's gain, in steps of 50 points, and the hand that it leaves


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Throws that offer the same keeps are one outcome.

    Outcomes with most keeps come first. The keeps lie in layers: every outcome's richest, then the second of each
    that has two, and so on, so that the best of each outcome is a few operations on whole slices.
    """

    hands: dict[Hand, int]  # each with its place; those with no set come first, from one die up
    gains: NDArray[np.intp]  # of each keep, in steps of 50 points
    hands_after: NDArray[np.intp]
    layers: tuple[slice, ...]
    chances: NDArray[np.float64]  # [hand, outcome]
    farkle: NDArray[np.float64]  # [hand]
    must_throw: NDArray[np.bool_]  # [hand]

    def place(self, hand: Hand) -> int:
        """A count of dice that was forced can leave a hand that no play does."""
        return self.hands.get(hand, hand.dice - 1)


def hand_after(rules: Rules, hand: Hand, kept: Dice) -> Hand:
    left = hand.dice - len(kept)
    return Hand(left, set_after(rules, hand.kept_set, kept)) if left else Hand(rules.dice)


def outcomes_of(rules: Rules, *, every_keep: bool = False) -> Outcomes:
    """Of keeps that leave the same hand only the richest is counted, unless more points may be worse."""
    return _outcomes(rules, every_keep or rules.must_hit_target)


@lru_cache(maxsize=16)
def _outcomes(rules: Rules, every_keep: bool) -> Outcomes:
    hands = {hand: place for place, hand in enumerate(_hands(rules))}
    offers: dict[_Offer, list[float]] = defaultdict(lambda: [0.0] * len(hands))
    for hand, throw, offer in _offers(rules, hands):
        richest = {after: gain for gain, after in sorted(offer, key=lambda keep: keep[0])}
        counted = offer if every_keep else frozenset((gain, after) for after, gain in richest.items())
        offers[counted][hands[hand]] += _ways_to_throw(rules.counts_red)[throw]
    all_ways = np.array([comb(ALL_DICE, hand.dice) * 6**hand.dice for hand in hands])
    farkles = np.array(offers.pop(frozenset(), [0.0] * len(hands)))
    widest_first = sorted(offers, key=len, reverse=True)
    richest_first = (sorted(((gain, hands[after]) for gain, after in offer), reverse=True) for offer in widest_first)
    layers = [[keep for keep in layer if keep] for layer in zip_longest(*richest_first)]
    gains, hands_after = np.array(list(chain(*layers)), dtype=np.intp).T
    return Outcomes(
        hands=hands,
        gains=gains,
        hands_after=hands_after,
        layers=tuple(slice(*ends) for ends in pairwise(accumulate(map(len, layers), initial=0))),
        chances=np.ascontiguousarray((np.array([offers[offer] for offer in widest_first]) / all_ways).T),
        farkle=farkles / all_ways,
        must_throw=np.array([rules.hot_dice == "must" and hand.dice == rules.dice for hand in hands]),
    )


def _hands(rules: Rules) -> list[Hand]:
    sets = [KeptSet(value, size) for value in range(1, 7) for size in (3, 4, 5) if rules.add_to_set == "on"]
    with_a_set = (Hand(dice, kept_set) for kept_set in sets for dice in range(1, rules.dice - kept_set.size + 1))
    return [*map(Hand, range(1, rules.dice + 1)), *with_a_set]


@cache
def _ways_to_throw(with_red: bool) -> dict[Dice, int]:
    """Each of the six dice is either left out or shows a face, so the dice thrown are a random draw from the six."""
    ways: Counter[Dice] = Counter({(): 1})
    for red_face in range(1, ALL_DICE + 1):
        faces = [Die(value, with_red and value == red_face) for value in range(1, 7)]
        for throw, count in list(ways.items()):
            for face in faces:
                ways[tuple(sorted((*throw, face)))] += count
    return ways


def _offers(rules: Rules, hands: Iterable[Hand]) -> Iterable[tuple[Hand, Dice, _Offer]]:
    @cache
    def gain(dice: Dice, kept_set: KeptSet | None) -> int | None:
        plain = without_red(dice)
        if plain != dice and gain(plain, kept_set) is None:
            return None  # red only doubles, so thousands of throws need not be scored
        keep = score_keep(rules, dice, kept_set)
        return keep.points // POINT_STEP if keep else None

    @cache
    def keeps(dice: Dice, kept_set: KeptSet | None) -> frozenset[Dice]:
        one_fewer = (keeps(dice[:place] + dice[place + 1 :], kept_set) for place in range(len(dice)))
        return frozenset(() if gain(dice, kept_set) is None else [dice]).union(*one_fewer)

    @cache
    def keeping(hand: Hand, dice: Dice) -> tuple[int, Hand]:
        return gain(dice, hand.kept_set) or 0, hand_after(rules, hand, dice)

    for hand in hands:
        for throw in (each for each in _ways_to_throw(rules.counts_red) if len(each) == hand.dice):
            legal = () if is_toxic(rules, throw) else keeps(throw, hand.kept_set)
            yield hand, throw, frozenset(keeping(hand, dice) for dice in legal)
