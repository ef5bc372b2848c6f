"""Whether dice were thrown, by the dice alone: for practice, and for listing a video."""

import math
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from scorekeeper.game.sighting import Landed, Learnt, SightedDie, Sighting, Story
from scorekeeper.referee import costs, evidence, roles
from scorekeeper.referee.features import Cost, cost_of
from scorekeeper.referee.roles import Seen


class LoneThrow(NamedTuple):
    dice: Seen
    cost: Cost
    is_sure: bool  # handling is no close rival


def _is_clear(die: SightedDie) -> bool:
    return die.presence > 0 and not (die.glimpsed and die.margin < costs.DOUBTFUL)


def _are_among(dice: Seen, others: Seen) -> bool:
    return Counter(each.die.value for each in dice) <= Counter(each.die.value for each in others)


def thrown_in(sighting: Sighting) -> LoneThrow | None:
    """Any number of dice may be thrown, and none is ever kept."""
    latest = min((old.age for old in sighting.left if not old.covered), default=0)
    left = tuple(old for old in sighting.left if old.age < latest + costs.SHAKE_SECONDS)  # the rest were thrown since
    just_left = tuple(old for old in left if old.age < costs.TOGETHER_SECONDS)
    last = Landed(tuple(old.track for old in left), -math.inf) if left else None
    habits = Learnt(usual={"rolling": costs.SEEN_TO_ROLL / 2}, last_throw=last)
    throws, arrived = [], sum(map(_is_clear, sighting.arrived))
    possible = roles.Roles(sighting, left)
    for split in possible.splits:
        left_out = min(arrived, roles.MOST_ARRIVED) - sum(map(_is_clear, split.thrown))
        cost = split.cost + evidence.of_throwing(sighting, split, habits)[0]
        same_faces = len(split.thrown) * _are_among(split.thrown, just_left)
        cost += cost_of(left_out_with_no_game=left_out, same_faces_with_no_game=same_faces)
        throws.append((cost, split.thrown))
    were_glimpsed = all(each.glimpsed for each in sighting.arrived)
    if not throws or (were_glimpsed and fmean(each.tumbled for each in sighting.arrived) < costs.SEEN_TO_ROLL):
        return None
    cost, dice = min(throws, key=lambda throw: throw[0].total)
    lead = evidence.of_no_throw(sighting, possible, Story(habits=habits), same_side=False)[0].total - cost.total
    if len(dice) == roles.MOST_ARRIVED:  # more were not weighed
        dice = tuple(each for each in sighting.arrived if each.presence > 0)
    return LoneThrow(dice, cost, lead > costs.ASK_WITHIN) if lead > 0 else None
