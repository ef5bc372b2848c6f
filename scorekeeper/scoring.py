"""What dice are worth: the legal keeps of a throw, each at its best split."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from scorekeeper.dice import ALL_DICE, Dice, Die, red_twice, without_red
from scorekeeper.errors import BadInput
from scorekeeper.rules import Rules
from scorekeeper.words import NUMBER_WORDS

_SHORT_STRAIGHTS = {(1, 2, 3, 4, 5): 500, (2, 3, 4, 5, 6): 750}


@dataclass(frozen=True)
class Combination:
    name: str
    dice: Dice
    plain_points: int
    doublings: int

    @property
    def points(self) -> int:
        return self.plain_points << self.doublings

    @property
    def explanation(self) -> str:
        plain = f"{self.name}, {self.plain_points:,}"
        if not self.doublings:
            return plain
        reds = "by a red" if self.doublings == 1 else f"by each of {NUMBER_WORDS[self.doublings]} reds"
        return f"{plain}, doubled {reds}: {self.points:,}"


@dataclass(frozen=True)
class Keep:
    dice: Dice  # sorted
    points: int
    parts: tuple[Combination, ...]

    @property
    def explanation(self) -> str:
        return "; ".join(part.explanation for part in self.parts)


def as_counted(rules: Rules, dice: Iterable[Die]) -> Dice:
    """The dice as these rules see them: red is dropped where it does not count."""
    return tuple(dice) if rules.counts_red else without_red(dice)


def as_scored(rules: Rules, dice: Iterable[Die]) -> Dice:
    """Like `as_counted`, but refuses dice that no spicy set can show."""
    dice = as_counted(rules, dice)
    if value := red_twice(dice):
        raise BadInput(f"Two red {value}s cannot be: only one of the six dice has a red {value}")
    return dice


def score_keep(rules: Rules, dice: Iterable[Die]) -> Keep | None:
    """These dice kept together, or None unless every one of them scores."""
    kept = tuple(sorted(as_scored(rules, dice)))
    if not kept:
        return None
    return _best_split(rules, kept) or next((keep for keep in _legal_keeps(rules, kept) if keep.dice == kept), None)


def legal_keeps(rules: Rules, throw: Iterable[Die]) -> tuple[Keep, ...]:
    """Best first. Of keeps worth the same, the whole throw leads, then the one with fewest dice."""
    return _legal_keeps(rules, tuple(sorted(as_scored(rules, throw))))


def best_keep(rules: Rules, throw: Iterable[Die]) -> Keep | None:
    """None is a farkle."""
    return next(iter(legal_keeps(rules, throw)), None)


@lru_cache(maxsize=16384)
def _legal_keeps(rules: Rules, throw: Dice) -> tuple[Keep, ...]:
    subsets = {dice for size in range(1, len(throw) + 1) for dice in combinations(throw, size)}
    keeps = [keep for dice in subsets if (keep := _best_split(rules, dice))]
    if not keeps and len(throw) == ALL_DICE and rules.no_score_six:
        part = _combination(rules, "six dice with no score", throw, rules.no_score_six)
        return (Keep(throw, part.points, (part,)),)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice) % len(throw), keep.dice)))


@lru_cache(maxsize=32768)
def _best_split(rules: Rules, dice: Dice) -> Keep | None:
    """The first die belongs to some combination: try each, with the best split of what it leaves."""
    best = None
    for size in (6, 5, 4, 3, 1):
        for others in combinations(range(1, len(dice)), size - 1):
            group = (dice[0], *(dice[index] for index in others))
            for name, points in _ways_to_score(rules, tuple(die.value for die in group)):
                left = tuple(die for index, die in enumerate(dice) if index and index not in others)
                rest = _best_split(rules, left) if left else Keep((), 0, ())
                part = _combination(rules, name, group, points)
                if points and rest and (best is None or part.points + rest.points > best.points):
                    parts = sorted((part, *rest.parts), key=lambda each: -len(each.dice))
                    best = Keep(dice, part.points + rest.points, tuple(parts))
    return best


def _combination(rules: Rules, name: str, dice: Dice, points: int) -> Combination:
    doubles = rules.red_doubles == "on" or (rules.red_doubles == "sets" and len(dice) > 1)
    return Combination(name, dice, points, sum(die.red for die in dice) if doubles else 0)


def _ways_to_score(rules: Rules, values: tuple[int, ...]) -> Iterator[tuple[str, int]]:
    """The combinations that use exactly these sorted values. One that is turned off is worth 0."""
    if len(values) == 1:
        yield f"a {values[0]}", rules.single(values[0])
    elif values[0] == values[-1]:
        yield f"{NUMBER_WORDS[len(values)]} {values[0]}s", _of_a_kind(rules, values[0], len(values))
    elif len(values) == ALL_DICE:
        shape = sorted(Counter(values).values())
        if len(shape) == ALL_DICE:
            yield "a straight", rules.straight
        elif shape == [2, 2, 2]:
            yield "three pairs", rules.three_pairs
        elif shape == [3, 3]:
            yield "two triplets", rules.two_triplets
        elif shape == [2, 4] and rules.four_and_pair == "on":
            yield "four of a kind and a pair", rules.three_pairs
    elif values in _SHORT_STRAIGHTS and rules.short_straights == "on":
        yield f"a run from {values[0]} to {values[-1]}", _SHORT_STRAIGHTS[values]


def _of_a_kind(rules: Rules, value: int, count: int) -> int:
    triple, extra = rules.triple(value), count - 3
    if not extra:
        return triple
    return {"double": triple << extra, "add": triple * (extra + 1), "flat": 1000 * extra, "off": 0}[rules.long_sets]
