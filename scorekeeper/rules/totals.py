"""Which points a turn's keeps can add up to, and which are likely."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from scorekeeper.rules.dice import Die
from scorekeeper.rules.options import POINT_STEP, Rules
from scorekeeper.rules.scoring import best_keep, score_keep

_CHECKED_UP_TO = 20_000  # hot dice can make any larger total
_USUAL_THROWS = 20  # a turn is seldom worth more than this many average first throws


def can_be_made(rules: Rules, points: int, thrown: int, left: int) -> bool:
    """Whether some keeps, from a first throw of so many dice, come to these points with so many left."""
    if points > _CHECKED_UP_TO or rules.add_to_set == "on":  # what a die adds to a set is not worked out here
        return True
    totals = {dice: set[int]() for dice in range(1, rules.dice + 1)}
    waiting = [(thrown, 0)]
    while waiting:
        dice, so_far = waiting.pop()
        for kept in range(1, dice + 1):
            after = dice - kept or rules.dice
            for total in {so_far + gain for gain in _gains(rules, kept) if so_far + gain <= points} - totals[after]:
                totals[after].add(total)
                waiting.append((after, total))
    return points in totals.get(left, {points}) or points % POINT_STEP > 0  # the move itself is refused for that


@lru_cache(maxsize=16)
def most_likely_points(rules: Rules) -> float:
    """More than this in one turn is probably a slip of the finger. Red dice about double what a throw is worth."""
    total = 0
    for values in combinations_with_replacement(range(1, 7), rules.dice):
        orders = factorial(rules.dice) // prod(map(factorial, Counter(values).values()))
        total += orders * keep.points if (keep := best_keep(rules, tuple(map(Die, values)))) else 0
    return float(_USUAL_THROWS * total / 6**rules.dice * (1 + rules.counts_red))


@lru_cache(maxsize=64)
def _gains(rules: Rules, kept: int) -> set[int]:
    gains = set()
    for values in combinations_with_replacement(range(1, 7), kept):
        if score_keep(rules, map(Die, values)):
            firsts = sorted({values.index(value) for value in values}) if rules.counts_red else []
            for reds in (each for count in range(len(firsts) + 1) for each in combinations(firsts, count)):
                keep = score_keep(rules, (Die(value, place in reds) for place, value in enumerate(values)))
                gains.add(keep.points if keep else 0)
    return gains
