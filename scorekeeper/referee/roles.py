"""Gives each die in a new place a role: thrown, handled, lying there all along, or no die. It knows no rules."""

import math
from collections.abc import Iterator, Sequence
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
    by_hand: bool = False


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


def _arrived(sighting: Sighting) -> list[SightedDie]:
    return sorted(sighting.arrived, key=lambda each: -each.presence)[:MOST_ARRIVED]


def _roles_open_to(die: SightedDie, left: Seen, late: float, with_a_throw: bool) -> Iterator[_Role]:
    """For a die that was not thrown. It came `late` seconds after the first die to arrive."""
    faint, rolled = softplus(-die.presence), max(die.tumbled, 0)
    yield _Role(cost_of(no_die=softplus(die.presence)))
    if die.glimpsed:
        yield _Role(cost_of(glimpsed_in_passing=1, passing_yet_clear=die.margin > costs.WORTH_TELLING))
    earlier = [old for old in left if old.age + late >= 0]
    alike = [old for old in earlier if _show_one_face(old, die)]
    for old in alike:
        if (far := apart(old, die)) < costs.SAME_PLACE:
            bare = 0 if old.covered else math.log1p(old.age + late)
            yield _Role(cost_of(lay_there=1, lay_there_rolling=rolled, lay_there_bare=bare, faint_die=faint), old)
            continue
        cost = cost_of(
            moved=1,
            moved_one_of_many=math.log(len(earlier) / len(alike)),
            moved_far=min(far / costs.NEAR, 1),
            moved_at_once=short_of(old.age + late, costs.SHAKE_SECONDS / 3),
            moved_slowly=math.log1p(old.age + late),
            moved_rolling=rolled,
            faint_die=faint,
        )
        yield _Role(cost, old, by_hand=far > costs.BESIDE)
    latest = min(earlier, key=lambda old: old.age, default=None)
    turned = cost_of(turned=1, turned_rolling=rolled, came_from_nowhere=latest is None, faint_die=faint)
    yield _Role(turned, latest, by_hand=True)
    for old in earlier if with_a_throw else ():
        if abs(old.age) < costs.TOGETHER_SECONDS and apart(old, die) < costs.NEAR:
            yield _Role(cost_of(knocked_over=1, faint_die=faint), old)


def _during_a_throw(die: SightedDie, role: _Role) -> _Role:
    """Nobody puts a die down just as others are thrown. But it may have lain there for as long as it was hidden."""
    if role.by_hand:
        earlier = min(max((die.age + die.hidden) / costs.TOGETHER_SECONDS - 1, 0), 1)
        cost = cost_of(handled_during_a_throw=1 - earlier, handled_before_a_throw=earlier)
    else:
        cost = cost_of(knocked_by_a_throw=role.was is not None and apart(die, role.was) >= costs.SAME_PLACE)
    return role._replace(cost=role.cost + cost)


def _likeliest_roles(dice: Sequence[SightedDie], left: Seen, sighting: Sighting, *, with_a_throw: bool) -> list[_Role]:
    """Each die that left can turn up once. Those that keep their faces choose first."""
    values, roles = {old.die.value for old in left}, []
    for die in sorted(dice, key=lambda die: (die.die.value not in values, die.tumbled)):
        open_to = _roles_open_to(die, left, sighting.first_age - die.age, with_a_throw)
        role = min(
            (_during_a_throw(die, each) if with_a_throw else each for each in open_to), key=lambda each: each.cost
        )
        roles.append(role)
        left = tuple(old for old in left if old is not role.was)
    return roles


def of_no_throw(sighting: Sighting, left: Seen) -> Cost:
    roles = _likeliest_roles(_arrived(sighting), left, sighting, with_a_throw=False)
    cost = sum((role.cost for role in roles), FREE)
    return cost + cost_of(handling=any(role.by_hand for role in roles), any_turned="turned" in dict(cost.terms))


def _of_landing(thrown: Seen, sighting: Sighting, left: Seen) -> Cost:
    latest, glimpsed = min(each.age for each in thrown), sum(each.glimpsed for each in thrown)
    lying = [each for each in sighting.dice if each.stayed and each.presence > 0]
    return cost_of(
        thrown_dice=len(thrown),
        faint_die=sum(softplus(-each.presence) for each in thrown),
        throw_snatched_up=glimpsed == len(thrown),
        thrown_glimpsed=glimpsed if glimpsed < len(thrown) else 0,
        thrown_long_apart=sum(min(max(each.age - latest - costs.TOGETHER_SECONDS, 0), 2) for each in thrown),
        thrown_as_it_lay=sum(
            any(_show_one_face(old, each) and apart(old, each) < costs.SAME_PLACE for old in left) for each in thrown
        ),
        thrown_beside_a_die=sum(any(apart(each, other) < costs.BESIDE for other in lying) for each in thrown),
    )


def splits(sighting: Sighting, left: Seen, most_thrown: int) -> list[Split]:
    """The likeliest few of each size."""
    arrived, found = _arrived(sighting), list[Split]()

    def split(places: Sequence[int]) -> Split:
        thrown = tuple(each for each in sighting.arrived if any(each is arrived[place] for place in places))
        if sighting.asked_for:  # which of the others are kept dice is for each story to say
            return Split(thrown, cost_of(faint_die=sum(softplus(-each.presence) for each in thrown)), ())
        others = [each for place, each in enumerate(arrived) if place not in places]
        roles = _likeliest_roles(others, left, sighting, with_a_throw=True)
        lifted = tuple(old for old in left if not any(old is role.was for role in roles))
        return Split(thrown, sum((role.cost for role in roles), _of_landing(thrown, sighting, left)), lifted)

    everything = range(len(arrived))
    # How surely each was thrown: by what it costs to give that die alone another role.
    surely = [
        each.tumbled / 4 + (split([at for at in everything if at != place]).cost.total if arrived[1:] else 0)
        for place, each in enumerate(arrived)
    ]
    for size in range(1, min(len(arrived), most_thrown) + 1):
        distinct: dict[object, Sequence[int]] = {}
        for places in sorted(combinations(everything, size), key=lambda each: -sum(surely[at] for at in each)):
            distinct.setdefault(tuple(sorted(faces(arrived[place] for place in places))), places)
            if len(distinct) == _SPLITS_OF_A_SIZE and not sighting.asked_for:
                break
        found += map(split, distinct.values())
    return found


def spread(dice: Seen) -> float | None:
    """The logarithm of the usual distance from each die to the next."""
    if len(dice) < 3 or not all(each.place for each in dice):
        return None
    nearest = (min(apart(each, other) for other in dice if other is not each) for each in dice)
    return math.log(fmean(min(max(each, 0.5), costs.NEAR) for each in nearest))
