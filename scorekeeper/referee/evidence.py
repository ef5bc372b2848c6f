"""What a sighting costs each way of explaining it, by the dice alone."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from msgspec import structs

from scorekeeper.game.sighting import Learnt, SightedDie, Sighting, Story, faces
from scorekeeper.referee import costs
from scorekeeper.rules.dice import ALL_DICE, Dice, Die, are_among, red_twice, without_red
from scorekeeper.rules.options import Rules

Fallen = tuple[SightedDie, ...]

_MOST_ARRIVED = 9
_SPLITS_OF_A_SIZE = 3


class Split(NamedTuple):
    """The dice in new places, as those that were thrown and the cost of the others' being handled."""

    thrown: Fallen
    handled: float


def splits(sighting: Sighting, rules: Rules) -> list[Split]:
    """The likeliest few of each size."""
    arrived, found = _likeliest_arrived(sighting), list[Split]()
    for size in range(1, min(len(arrived), rules.dice) + 1):
        options = []
        for places in combinations(range(len(arrived)), size):
            others = [each for place, each in enumerate(arrived) if place not in places]
            together = sum(map(_coincidence, others))
            thrown = tuple(each for each in sighting.arrived if any(each is arrived[place] for place in places))
            together += _by_chance(thrown)
            options.append(Split(thrown, _handled(sighting, others) + (0 if sighting.asked_for else together)))
        options.sort(
            key=lambda split: split.handled - sum(each.tumbled for each in split.thrown) / size**costs.ERR_TOGETHER
        )
        distinct = {tuple(sorted(faces(split.thrown))): split for split in reversed(options)}
        ranked = [split for split in options if split in distinct.values()]
        found += ranked if sighting.asked_for else ranked[:_SPLITS_OF_A_SIZE]
    return found


def _likeliest_arrived(sighting: Sighting) -> list[SightedDie]:
    return sorted(sighting.arrived, key=lambda each: -each.presence)[:_MOST_ARRIVED]


def _by_chance(dice: Fallen) -> float:
    return costs.LANDS_AS_BEFORE * sum(each.as_before for each in dice)


def _coincidence(each: SightedDie) -> float:
    """Of a die's being put down just as others are thrown. It costs little if it may have lain there before."""
    if each.as_before:
        return 0.0
    earlier = min(max((each.age + each.hidden - costs.TOGETHER_SECONDS) / costs.TOGETHER_SECONDS, 0), 1)
    return min(costs.WITH_A_THROW + earlier * (costs.BEFORE_A_THROW - costs.WITH_A_THROW), max(each.presence, 0) * 2)


def _handled(sighting: Sighting, dice: Sequence[SightedDie]) -> float:
    """Each is a die that left and kept its face or tipped over, one that was dropped, or no die at all."""
    left, cost = [each.die.value for each in sighting.left], 0.0
    for each in sorted(dice, key=lambda each: each.tumbled):
        if sighting.asked_for:
            face = costs.FACE_KEPT * ALL_DICE / 2  # whether it is a kept die is for the story to say
        else:
            face = 1 - costs.FACE_KEPT + costs.FACE_KEPT * (6 * left.count(each.die.value) / len(left) if left else 0.3)
        if each.die.value in left:
            left.remove(each.die.value)
        cost -= math.log(face + costs.DROPPED * math.exp(each.tumbled) + math.exp(-each.presence))
    return cost


def _still_away(sighting: Sighting, story: Story, kept: Dice) -> Fallen:
    """Of the dice that left before the story's last throw, only the kept ones have not been thrown since."""
    if not (story.told and story.told[-1].fallen) or story.short:
        return sighting.left
    since, values = sighting.seconds_after(story.told[-1]), {die.value for die in kept}
    return tuple(each for each in sighting.left if each.age < since or each.die.value in values)


def of_handling(sighting: Sighting, story: Story, kept: Dice, side: float, rules: Rules) -> tuple[float, Learnt]:
    """Dice that are gathered and handed over in a heap may show any faces. A table that does so, does so again.

    `side` is the cost of their coming from the player who threw last, who is the likeliest to hand them over.
    """
    dice, habits = tuple(each for each in sighting.arrived if each.presence > 0), story.habits
    as_told = structs.replace(sighting, left=_still_away(sighting, story, kept))
    handled = _handled(as_told, _likeliest_arrived(sighting)) + costs.HANDLING * min(len(dice), _MOST_ARRIVED) ** 0.5
    if len(dice) < rules.dice - 1 or sighting.asked_for:
        return handled, habits
    usual = costs.HANDED_OVER[min(habits.heaps, len(costs.HANDED_OVER) - 1)]
    heap = usual + min(side, 0) + _by_chance(dice) + _of_picking_up(sighting, dice, story, costs.HEAP_AS_SHAKEN)[0]
    return (heap, structs.replace(habits, heaps=habits.heaps + 1)) if heap < handled else (handled, habits)


def of_throwing(sighting: Sighting, thrown: Fallen, story: Story, rules: Rules) -> tuple[float, Learnt]:
    """They either rolled in view or came from under a cover, and which is usual here is learnt."""
    habits = story.habits
    if sighting.asked_for:
        return 0.0, habits
    rolled = (1 - habits.unrolled) * math.exp(sum(each.tumbled for each in thrown) / len(thrown) ** costs.ERR_TOGETHER)
    latest = min(each.age for each in thrown)
    apart = sum(min(max(each.age - latest - costs.TOGETHER_SECONDS, 0), 2) for each in thrown)
    picking_up, away = _of_picking_up(sighting, thrown, story)
    if story.short and len(story.short.dice) + len(thrown) <= rules.dice:
        picking_up = max(picking_up, picking_up / 2)  # its first part has had the credit for that
    was_covered = median(each.hidden for each in thrown) >= costs.COVERED_SECONDS
    usual = (
        habits.covered / costs.HANDLED_COVERED if was_covered else (1 - habits.covered) / (1 - costs.HANDLED_COVERED)
    )
    unrolled = habits.unrolled * usual
    share = unrolled / (rolled + unrolled)
    return costs.EACH_SECOND_APART * apart + picking_up - math.log(rolled + unrolled), structs.replace(
        habits,
        unrolled=_learnt(habits.unrolled, share, costs.LEAST_UNROLLED),
        covered=_learnt(habits.covered, habits.covered + share * (was_covered - habits.covered)),
        away=_learnt(habits.away, away),
    )


def _of_picking_up(sighting: Sighting, dice: Fallen, story: Story, shaken: float = 0.0) -> tuple[float, float]:
    """Dice are picked up and shaken before they are thrown, while handled ones soon show again.

    `shaken`, from 0 to 1, stands in for their time out of sight. Also gives whether the hand left the picture.
    """
    last = next((told for told in reversed(story.told) if told.fallen), None)
    if sighting.unseen >= costs.UNSEEN_SECONDS or not any(each.track for each in sighting.dice):
        return 0.0, story.habits.away
    since = sighting.seconds_after(last) + costs.TOGETHER_SECONDS if last and not story.short else math.inf
    recent = [each for each in sighting.left if costs.IN_HAND_SECONDS < each.age < since]
    # The dice must come from the last throw, and are usually those of it that were picked up last.
    longest_first = sorted((each.age for each in recent), reverse=True)
    needed = min(len(dice), len(last.fallen)) if last else 0
    at_most = [math.inf, *longest_first, *[0.0] * ALL_DICE][needed]
    handled = max(sum(each.presence > 0 for each in sighting.arrived) - len(dice), 0)
    handled = handled and max(handled, len(recent) - len(dice))  # kept dice are moved together
    uncovered = are_among(faces(dice), faces(each for each in recent if each.covered))  # may be all that this is
    usually = min(
        [at_most, *sorted(each.age for each in recent if uncovered or not each.covered)[handled : handled + 1]]
    )
    shaken = shaken or fmean(min(seconds / costs.SHAKEN_SECONDS, 1) for seconds in (at_most, usually, usually))
    away = usually > sighting.clear_ago
    odds = story.habits.away / costs.HANDLED_AWAY if away else 1 - story.habits.away
    return costs.NOT_LIFTED + shaken**2 * (costs.SHAKEN - costs.NOT_LIFTED) - math.log(odds), away


def of_the_rest(sighting: Sighting, thrown: Fallen, kept: Dice, habits: Learnt, rules: Rules) -> tuple[float, Learnt]:
    """There are six dice, so those that were not thrown are the kept ones: in view, or taken out of it."""
    tracks = {each.track for each in thrown if each.track} | set(habits.idle)
    rest = [each for each in sighting.dice if each.track not in tracks and all(each is not die for die in thrown)]
    rest = sorted((each for each in rest if each.presence > 0), key=lambda each: (each.covered, -each.margin))
    unmatched, strange = list(kept), []
    for each in rest:
        if (die := each.die if rules.counts_red else Die(each.die.value)) in unmatched:
            unmatched.remove(die)
        else:
            strange.append(each)
    cost, idle = 0.0, list(habits.idle)
    for each in strange:
        if unmatched:
            die = min(unmatched, key=lambda die: of_face(each, die, rules))
            unmatched.remove(die)
            turned = costs.OTHER_FACE_COVERED if each.covered else costs.OTHER_FACE * (1 + sighting.asked_for)
            cost += min(turned, max(of_face(each, die, rules), 0) + 0.5)
        elif not each.covered:
            cost += min(costs.ONE_TOO_MANY * (1 + sighting.asked_for), each.presence + 0.5)
            idle += [each.track] * bool(each.track)
    share = habits.kept_in_view
    if kept:
        in_view = share * (0.15 * 0.4 ** (len(unmatched) - 1) if unmatched else 0.9)
        taken_out = (1 - share) * (0.95 if len(unmatched) == len(kept) else 0.05)
        cost, share = cost - math.log(in_view + taken_out), _learnt(share, in_view / (in_view + taken_out))
    lying = {each.track for each in sighting.dice}
    return cost, structs.replace(habits, kept_in_view=share, idle=tuple(track for track in idle if track in lying))


def of_face(seen: SightedDie, die: Die, rules: Rules) -> float:
    cost = 0.0 if die.value == seen.die.value else seen.margin + costs.THIRD_CHOICE * (die.value != seen.runner_up)
    return cost + seen.colour_margin * (rules.counts_red and die.red != seen.die.red)


def readings(fallen: Fallen, rules: Rules, kept: Dice = ()) -> Iterator[tuple[Dice, float]]:
    """The dice as read, then with one or two of them read otherwise, each with its cost."""
    others = [
        (cost, place, other)
        for place, each in enumerate(fallen)
        for other in (Die(each.runner_up or each.die.value, each.die.red), Die(each.die.value, not each.die.red))
        if other != each.die and (rules.counts_red or other.red == each.die.red)
        if (cost := of_face(each, other, rules)) < costs.WORTH_TELLING
        or (rules.counts_red and each.die.red and faces(fallen).count(each.die) > 1)
    ]
    others = sorted(others)[:4]
    possible = []
    for changes in ((), *combinations(others, 1), *combinations(others, 2)):
        dice = list(faces(fallen))
        for _, place, other in changes:
            dice[place] = other
        if not (rules.counts_red and red_twice(dice)) and len({place for _, place, _ in changes}) == len(changes):
            possible.append((tuple(dice), sum(cost for cost, _, _ in changes)))
    # Dice that cannot be as they were read are still a throw, and no other reading of them is then far-fetched.
    least = min((cost for _, cost in possible), default=0.0)
    for read, cost in possible:
        twice = sum(die.red and die in kept for die in read)
        yield read, (cost - least) / (4 if least else 1) + costs.RED_ALREADY_KEPT * twice
    if not possible:
        yield without_red(faces(fallen)), 0.0


def _learnt(share: float, now: float, least: float = 0.05) -> float:
    return round(min(max(share + costs.LEARNING * (now - share), least), 0.92), 3)
