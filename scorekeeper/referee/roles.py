"""Gives each die in a new place a role: thrown, handled, lying there all along, or no die. It knows no rules."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from scorekeeper.game.sighting import SightedDie, Sighting, faces
from scorekeeper.referee import costs
from scorekeeper.referee.features import FREE, Cost, cost_of

Seen = tuple[SightedDie, ...]

MOST_ARRIVED = 9
_SPLITS_OF_A_SIZE = 3


class Split(NamedTuple):
    """One way to divide the dice in new places into those that were thrown and the others."""

    thrown: Seen
    cost: Cost  # of the others' roles, and of the thrown ones' being dice that have just landed
    lifted: Seen  # the dice that left and have not turned up among the others


class _Role(NamedTuple):
    cost: Cost
    was: SightedDie | None = None  # the die that left, and is this one
    way: float = 0.0  # how far it went, from 0 to 1


def softplus(odds: float) -> float:
    """The cost of going against these log odds."""
    return max(odds, 0) + math.log1p(math.exp(-abs(odds)))


def short_of(amount: float, enough: float) -> float:
    """From 0, when it is enough, to 1."""
    return min(max(1 - amount / enough, 0), 1)


def apart(one: SightedDie, other: SightedDie) -> float:
    return math.dist(one.place, other.place) if one.place and other.place else math.inf


def _show_one_face(one: SightedDie, other: SightedDie) -> bool:
    is_colour_clear = min(one.colour_margin, other.colour_margin) > costs.WORTH_TELLING
    return one.die == other.die if is_colour_clear else one.die.value == other.die.value


def doubt_about(die: SightedDie) -> float:
    """From 0 to 1: that it was seen badly, or was no die at all."""
    return short_of(min(die.margin, 2 * die.presence), costs.WORTH_TELLING)


def _roles_open_to(die: SightedDie, left: Seen, late: float) -> Iterator[_Role]:
    """For a die that was not thrown. It came `late` seconds after the first die to arrive."""
    faint, rolled = cost_of(faint_die=softplus(-die.presence)), max(die.tumbled, 0)
    yield _Role(cost_of(no_die=softplus(die.presence)))
    if die.glimpsed:
        yield _Role(cost_of(glimpsed_in_passing=1, passing_yet_clear=1 - doubt_about(die), passing_rolling=rolled))
    nowhere = cost_of(turned=1, turned_rolling=rolled, turned_far=1, turned_slowly=1, came_from_nowhere=1)
    yield _Role(faint + nowhere, way=1)
    earlier = [old for old in left if old.age + late >= -costs.TOGETHER_SECONDS / 2]
    alike = sum(_show_one_face(old, die) for old in earlier)
    for old in earlier:
        away, way = max(old.age + late, 0), min(apart(old, die) / costs.NEAR, 1)
        if not _show_one_face(old, die):
            cost = cost_of(
                turned=1,
                turned_rolling=rolled,
                turned_far=way,
                turned_slowly=math.log1p(away),
                turned_from_a_doubt=max(doubt_about(old), doubt_about(die)) * (1 - way),
            )
        elif apart(old, die) < costs.SAME_PLACE:
            bare = 0 if old.covered else math.log1p(away)
            cost, way = cost_of(lay_there=1, lay_there_rolling=rolled, lay_there_bare=bare), 0
        else:
            cost = cost_of(
                moved=1,
                moved_one_of_many=math.log(len(earlier) / alike),
                moved_far=way,
                moved_at_once=short_of(away, costs.SHAKE_SECONDS / 3),
                moved_slowly=math.log1p(away),
                moved_rolling=rolled,
            )
        yield _Role(faint + cost, old, way)


def _during_a_throw(die: SightedDie, role: _Role) -> _Role:
    """A throw may knock a die a short way. Nobody puts one down just then, but it may have lain there hidden."""
    if not role.way:
        return role
    earlier = min(max((die.age + die.hidden) / costs.TOGETHER_SECONDS - 1, 0), 1)
    knocked = (1 - role.way) * short_of(abs(role.was.age), costs.SHAKE_SECONDS) if role.was else 0
    cost = cost_of(
        handled_during_a_throw=1 - earlier,
        handled_before_a_throw=earlier,
        knocked_by_a_throw=knocked,
        knocked_rolling=knocked * max(die.tumbled, 0),
    )
    return role._replace(cost=role.cost + cost)


class Roles:
    """Those that the dice of one sighting can have, if these are the dice that have `left` their places."""

    def __init__(self, sighting: Sighting, left: Seen, most_thrown: int = MOST_ARRIVED) -> None:
        self._sighting, self._left, self._most_thrown = sighting, left, most_thrown
        values = {old.die.value for old in left}
        arrived = sorted(sighting.arrived, key=lambda each: -each.presence)[:MOST_ARRIVED]
        # Each die that left can turn up once. Those that keep their faces choose first.
        self._dice = sorted(arrived, key=lambda die: (die.die.value not in values, die.tumbled))
        self._alone = [sorted(_roles_open_to(die, left, sighting.first_age - die.age), key=_cost) for die in self._dice]
        self._by_a_throw = [
            sorted((_during_a_throw(die, role) for role in roles), key=_cost)
            for die, roles in zip(self._dice, self._alone, strict=True)
        ]

    @cached_property
    def with_no_throw(self) -> Cost:
        roles = _likeliest(self._alone)
        rolled = sorted(max(die.tumbled, 0) for die, role in zip(self._dice, roles, strict=True) if role.way)
        handling = cost_of(handling=bool(rolled), handled_second_rolling=sum(rolled[-2:-1]))
        return sum(map(_cost, roles), handling)

    @cached_property
    def taken_unseen(self) -> tuple[int, ...]:
        """The tracks of the dice that, with no throw, were taken from places that are still hidden."""
        return tuple(role.was.track for role in _likeliest(self._alone) if role.way and role.was and role.was.covered)

    @cached_property
    def beside_a_throw(self) -> Cost:
        """None was thrown, but they came to rest with a throw that has already been reported."""
        return sum(map(_cost, _likeliest(self._by_a_throw)), FREE)

    @cached_property
    def turned_by_a_throw(self) -> set[int]:
        """The tracks of the dice that then show another face."""
        pairs = zip(self._dice, _likeliest(self._by_a_throw), strict=True)
        return {role.was.track for die, role in pairs if role.was and role.was.die.value != die.die.value}

    @cached_property
    def splits(self) -> list[Split]:
        """The likeliest few of each size."""
        everything, found = range(len(self._dice)), list[Split]()
        surely = [
            die.tumbled / 4 + roles[0].cost.total for die, roles in zip(self._dice, self._by_a_throw, strict=True)
        ]
        for size in range(1, min(len(self._dice), self._most_thrown) + 1):
            distinct: dict[object, Sequence[int]] = {}
            for places in sorted(combinations(everything, size), key=lambda each: -sum(surely[at] for at in each)):
                distinct.setdefault(tuple(sorted(faces(self._dice[place] for place in places))), places)
                if len(distinct) == _SPLITS_OF_A_SIZE and not self._sighting.asked_for:
                    break
            found += map(self._split, distinct.values())
        return found

    def _split(self, places: Sequence[int]) -> Split:
        thrown = tuple(each for each in self._sighting.arrived if any(each is self._dice[place] for place in places))
        cost = cost_of(faint_die=sum(softplus(-each.presence) for each in thrown))
        if self._sighting.asked_for:  # which of the others are kept dice is for each story to say
            return Split(thrown, cost, ())
        roles = _likeliest([roles for place, roles in enumerate(self._by_a_throw) if place not in places])
        lifted = tuple(old for old in self._left if not any(old is role.was for role in roles))
        return Split(thrown, sum(map(_cost, roles), cost + self._of_landing(thrown)), lifted)

    def _of_landing(self, thrown: Seen) -> Cost:
        latest = min(each.age for each in thrown)
        lying = [each for each in self._sighting.dice if each.stayed and each.presence > 0 and not each.covered]
        return cost_of(
            throw_snatched_up=all(each.glimpsed for each in thrown),
            thrown_long_apart=sum(min(max(each.age - latest - costs.TOGETHER_SECONDS, 0), 2) for each in thrown),
            thrown_beside_a_die=sum(any(apart(each, other) < costs.BESIDE for other in lying) for each in thrown),
        )


def _cost(role: _Role) -> Cost:
    return role.cost


def _likeliest(choices: Sequence[Sequence[_Role]]) -> list[_Role]:
    """One from each list, which has its cheapest first."""
    chosen: list[_Role] = []
    for roles in choices:
        chosen.append(next(each for each in roles if not any(each.was is old.was is not None for old in chosen)))
    return chosen


def spread(dice: Seen) -> float | None:
    """The logarithm of the usual distance from each die to the next."""
    if len(dice) < 3 or not all(each.place for each in dice):
        return None
    nearest = (min(apart(each, other) for other in dice if other is not each) for each in dice)
    return math.log(fmean(min(max(each, 0.5), costs.NEAR) for each in nearest))
