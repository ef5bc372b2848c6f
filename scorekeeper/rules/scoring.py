"""What dice are worth: the legal keeps of a throw, each at its best split."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.errors import BadInput
from scorekeeper.messages import Series, say
from scorekeeper.rules.dice import ALL_DICE, Dice, Die, red_twice, without, without_red
from scorekeeper.rules.options import OPTIONS, PATTERNS, Pattern, Rules

_SIZES = sorted({1, 3, 4, 5, 6, *(len(pattern.example) for pattern in PATTERNS)}, reverse=True)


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
        if not self.doublings:
            return say("{combination} ({points})", combination=self.name, points=self.points)
        factor = 1 << self.doublings
        return say(
            "{combination} ({points} × {factor} for red)",
            combination=self.name,
            points=self.plain_points,
            factor=factor,
        )


@dataclass(frozen=True)
class ScoredKeep:
    dice: Dice  # sorted
    points: int
    parts: tuple[Combination, ...]

    @cached_property
    def explanation(self) -> str:
        """Such as "Three 4s (400) + Two 5s (100)": single dice that are alike are told together."""
        told = []
        for part, count in Counter(self.parts).items():
            together = Combination(alike(part.dice[0].value, count), part.dice * count, part.points * count, 0)
            told += [together] if len(part.dice) == 1 and count > 1 else [part] * count
        return Series((part.explanation for part in told), "+")


@cache
def alike(face: int, count: int) -> str:
    return (
        say("One {face}", face=face),
        say("Two {face}s", face=face),
        say("Three {face}s", face=face),
        say("Four {face}s", face=face),
        say("Five {face}s", face=face),
        say("Six {face}s", face=face),
    )[count - 1]


class KeptSet(NamedTuple):
    """Three or more of a face, kept earlier in the turn, which later dice may join."""

    value: int
    size: int


def set_after(rules: Rules, before: KeptSet | None, kept: Dice) -> KeptSet | None:
    """The set that later dice may join, once these are kept. Hot dice end it."""
    if rules.add_to_set == "off":
        return None
    counts = Counter(die.value for die in kept) + Counter(dict([before] if before else []))
    value, size = counts.most_common(1)[0]
    return KeptSet(value, size) if 3 <= size < ALL_DICE else None


def wins_outright(rules: Rules, kept: Dice) -> bool:
    return rules.six_ones == "wins" and [die.value for die in kept] == [1] * ALL_DICE


def is_toxic(rules: Rules, dice: Dice) -> bool:
    return rules.toxic_twos == "on" and sum(die.value == 2 for die in dice) >= 4


def as_counted(rules: Rules, dice: Iterable[Die]) -> Dice:
    """The dice as these rules see them: red is dropped where it does not count."""
    return tuple(dice) if rules.counts_red else without_red(dice)


def as_scored(rules: Rules, dice: Iterable[Die]) -> Dice:
    """Like `as_counted`, but refuses dice that no spicy set can show."""
    dice = as_counted(rules, dice)
    if len(dice) > rules.dice:
        raise BadInput(say("These rules have {dice} dice, not {count}", dice=rules.dice, count=len(dice)))
    if value := red_twice(dice):
        raise BadInput(say("Two red {face}s cannot be: only one of the six dice has a red {face}", face=value))
    return dice


def score_keep(rules: Rules, dice: Iterable[Die], kept_set: KeptSet | None = None) -> ScoredKeep | None:
    """These dice kept together, or None unless every one of them scores."""
    kept = tuple(sorted(as_scored(rules, dice)))
    if not kept or is_toxic(rules, kept):
        return None
    whole = (
        (keep for keep in _legal_keeps(rules, kept, kept_set) if keep.dice == kept)
        if len(kept) == ALL_DICE
        else iter(())
    )
    return _best_with_set(rules, kept, kept_set) or next(whole, None)


def legal_keeps(rules: Rules, throw: Iterable[Die], kept_set: KeptSet | None = None) -> tuple[ScoredKeep, ...]:
    """Best first. Of keeps worth the same, the whole throw leads, then the one with fewest dice."""
    return _legal_keeps(rules, tuple(sorted(as_scored(rules, throw))), kept_set)


def best_keep(rules: Rules, throw: Iterable[Die]) -> ScoredKeep | None:
    """None is a farkle."""
    return next(iter(legal_keeps(rules, throw)), None)


@lru_cache(maxsize=16384)
def _legal_keeps(rules: Rules, throw: Dice, kept_set: KeptSet | None) -> tuple[ScoredKeep, ...]:
    if is_toxic(rules, throw):
        return ()
    subsets = {dice for size in range(1, len(throw) + 1) for dice in combinations(throw, size)}
    keeps = [keep for dice in subsets if (keep := _best_with_set(rules, dice, kept_set))]
    if not keeps and len(throw) == ALL_DICE and rules.no_score_six:
        part = _combination(rules, OPTIONS["no_score_six"].label, throw, rules.no_score_six)
        return (ScoredKeep(throw, part.points, (part,)),)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice) % len(throw), keep.dice)))


def _best_with_set(rules: Rules, dice: Dice, kept_set: KeptSet | None) -> ScoredKeep | None:
    """Any number of the set's face may join it, and the others score by themselves."""
    best = _best_split(rules, dice)
    if kept_set is None:
        return best
    value, size = kept_set
    points = 0
    for count in range(1, min(dice.count(Die(value)), ALL_DICE - size) + 1):
        longer, shorter = (of_a_kind(rules, value, size + count - fewer) for fewer in (0, 1))
        points += max(longer - shorter, rules.single(value))
        name = say("Added to make {count} of a kind", count=size + count)
        part = Combination(name, (Die(value),) * count, points, 0)
        left = without(dice, part.dice)
        rest = _best_split(rules, left) if left else ScoredKeep((), 0, ())
        if rest and (best is None or points + rest.points >= best.points):
            best = ScoredKeep(dice, points + rest.points, (part, *rest.parts))
    return best


@lru_cache(maxsize=32768)
def _best_split(rules: Rules, dice: Dice) -> ScoredKeep | None:
    """The first die belongs to some combination: try each, with the best split of what it leaves."""
    best = None
    for size in _SIZES:
        for others in combinations(range(1, len(dice)), size - 1):
            group = (dice[0], *(dice[index] for index in others))
            for name, points in _ways_to_score(rules, tuple(die.value for die in group)):
                left = tuple(die for index, die in enumerate(dice) if index and index not in others)
                rest = _best_split(rules, left) if left else ScoredKeep((), 0, ())
                part = _combination(rules, name, group, points)
                if points and rest and (best is None or part.points + rest.points > best.points):
                    parts = sorted((part, *rest.parts), key=lambda each: -len(each.dice))
                    best = ScoredKeep(dice, part.points + rest.points, tuple(parts))
    return best


def _combination(rules: Rules, name: str, dice: Dice, points: int) -> Combination:
    doubles = rules.red_doubles == "on" or (rules.red_doubles == "sets" and len(dice) > 1)
    return Combination(name, dice, points, sum(die.red for die in dice) if doubles else 0)


def _ways_to_score(rules: Rules, values: tuple[int, ...]) -> Iterator[tuple[str, int]]:
    """The combinations that use exactly these sorted values. One that is turned off is worth 0."""
    if len(values) == 1:
        yield alike(values[0], 1), rules.single(values[0])
    elif values[0] == values[-1] and len(values) >= 3:
        yield alike(values[0], len(values)), of_a_kind(rules, values[0], len(values))
    for pattern in _patterns_in(values):
        yield pattern.name, pattern.points(rules, values)


@cache
def _patterns_in(values: tuple[int, ...]) -> list[Pattern]:
    def shape(faces: tuple[int, ...]) -> list[int]:
        return sorted(Counter(faces).values())

    return [
        each for each in PATTERNS if each.example == values or (each.any_faces and shape(each.example) == shape(values))
    ]


def of_a_kind(rules: Rules, value: int, count: int) -> int:
    triple, extra = rules.triple(value), count - 3
    if not extra:
        return triple
    flat = (rules.four_of_a_kind, rules.five_of_a_kind, rules.six_of_a_kind)[extra - 1]
    return {"double": triple << extra, "add": triple * (extra + 1), "flat": flat, "off": 0}[rules.long_sets]
