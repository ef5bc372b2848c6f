"""What a throw costs in the light of a story: whether it is like this table's others, and where the other dice are."""

import math
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean, median

from msgspec import structs

from scorekeeper.game.sighting import Landed, Learnt, SightedDie, Sighting, Story, faces
from scorekeeper.referee import costs
from scorekeeper.referee.features import FREE, Cost, charged, cost_of, gathered, once_more
from scorekeeper.referee.roles import Roles, Seen, Split, apart, doubt_about, short_of, softplus, spread
from scorekeeper.rules.dice import ALL_DICE, Dice, Die, red_twice, without_red
from scorekeeper.rules.options import Rules


def _learnt(old: float, new: float) -> float:
    return round(old + costs.LEARNING * (new - old), 3)


def _left_since_the_last_throw(old: SightedDie, sighting: Sighting, habits: Learnt) -> bool:
    if (last := habits.last_throw) is None or (old.track and old.track in last.tracks):
        return True
    return old.age + sighting.first_age < sighting.seconds_after(last)


def still_away(sighting: Sighting, habits: Learnt, kept: Dice) -> Seen:
    """Of the dice that left before the story's last throw, only the kept ones have not been thrown since.

    Nor has one that shows again as and where it was.
    """
    values = {die.value for die in kept} | {value for _, value in habits.spare}
    away = (old for old in sighting.left if not _was_read_afresh(old, sighting))
    return tuple(
        old
        for old in away
        if old.die.value in values or _left_since_the_last_throw(old, sighting, habits) or _is_back(old, sighting)
    )


def _is_back(old: SightedDie, sighting: Sighting) -> bool:
    return any(new.die.value == old.die.value and apart(old, new) < costs.SAME_PLACE for new in sighting.arrived)


def _was_read_afresh(old: SightedDie, sighting: Sighting) -> bool:
    """Another track took its place as it left, so no die was picked up."""
    return any(
        each.stayed
        and each.track != old.track
        and apart(old, each) < costs.SAME_PLACE
        and abs(each.age - sighting.first_age - old.age) < costs.TOGETHER_SECONDS
        for each in sighting.dice
    )


def with_places_seen(story: Story, sighting: Sighting) -> Story:
    """A hand has lifted from where the story took a die to have been picked up. The die may still be there."""
    taken = [each for each in sighting.dice if each.track in story.habits.taken]
    habits = structs.replace(story.habits, taken=tuple(each.track for each in taken if each.covered))
    return charged(story, cost_of(taken_yet_still_there=sum(not each.covered for each in taken)), habits=habits)


def of_no_throw(sighting: Sighting, roles: Roles, story: Story, same_side: bool) -> tuple[Cost, Learnt]:
    """The dice were handled one by one, knocked by the last throw, or put down together with any faces up.

    `same_side` is that of the last throw.
    """
    each_die, habits, landed = roles.with_no_throw, story.habits, story.short or story.habits.last_throw
    at_once = short_of(sighting.seconds_after(landed) - sighting.first_age, costs.TOGETHER_SECONDS) if landed else 0
    if "handling" in dict(each_die.terms):
        each_die += cost_of(handled_by_last_thrower=same_side, handled_at_once=at_once)
    handled = structs.replace(habits, taken=habits.taken + roles.taken_unseen)
    ways = [once_more("turned", each_die, handled) if "turned" in dict(each_die.terms) else (each_die, handled)]
    # A die that its own throw turns over counts as it ends up, which is another story.
    if at_once > 0.5 and (not isinstance(landed, Landed) or roles.turned_by_a_throw.isdisjoint(landed.tracks)):
        ways.append((roles.beside_a_throw, habits))
    if len(dice := tuple(each for each in sighting.arrived if each.presence > 0)) > 1:
        together = cost_of(
            put_down=1,
            put_down_only_some=min(max(ALL_DICE - len(dice), 0), 3),
            put_down_rolling=fmean(max(each.tumbled, 0) for each in dice),
            put_down_spread=spread(dice) or 0,
            put_down_by_last_thrower=same_side,
        )
        ways.append(once_more("put_down", together, habits))
    return min(ways, key=lambda way: way[0])


def of_throwing(sighting: Sighting, split: Split, habits: Learnt) -> tuple[Cost, dict[str, float]]:
    """Dice are picked up, shaken and let go. Also gives how that usually looks at this table, with this throw."""
    if sighting.asked_for:
        return FREE, habits.usual
    thrown = split.thrown
    looks = {
        "rolling": fmean(each.tumbled for each in thrown) / 2,
        "hidden": math.log(median(each.hidden for each in thrown) + 0.3),
    }
    if (scatter := spread(thrown)) is not None:
        looks["spread"] = scatter
    unseen_here = min(2 * habits.usual.get("rolling", 0), 0)  # at some tables no throw is ever seen to roll
    cost = cost_of(
        throw=1,
        thrown_not_rolling=sum(max(unseen_here - each.tumbled, 0) for each in thrown),
        throw_spread=scatter or 0,
    )
    if habits.last_throw and sighting.unseen < costs.UNSEEN_SECONDS and any(each.track for each in sighting.dice):
        lifted = [old for old in split.lifted if _left_since_the_last_throw(old, sighting, habits)]
        needed = min(len(thrown), len(habits.last_throw.tracks))
        at_most = min(sorted((max(old.age, 0) for old in lifted), reverse=True)[:needed], default=0)
        at_least = min([at_most, *(max(old.age, 0) for old in lifted if not old.covered)])
        looks["hand_away"] = at_least > sighting.clear_ago
        cost += cost_of(
            never_picked_up=max(needed - len(lifted), 0) / needed,
            no_time_to_shake=short_of(at_most, costs.SHAKE_SECONDS),
            picked_up_lately=short_of(at_least, costs.SHAKE_SECONDS),
        )
    usual = habits.usual
    cost += cost_of(**{f"less_{name}_than_usual": max(usual.get(name, now) - now, 0) for name, now in looks.items()})
    now_usual = {name: _learnt(usual.get(name, now), now) for name, now in looks.items()}
    return cost, usual | now_usual


def of_joining(sighting: Sighting, part: Sighting, split: Split) -> Cost:
    """More dice land, or a hand lifts off some, while the first part of a throw lies untouched."""
    since, thrown = sighting.seconds_after(part), split.thrown
    uncovered = fmean(each.hidden > 0 and each.age + each.hidden >= min(since, costs.NEAR) for each in thrown)
    lying, own = {each.track: each for each in sighting.dice}, {each.track for each in part.dice}
    values = {each.die.value for each in thrown}
    may_be_these = (
        old for old in split.lifted if old.track not in own and (not old.covered or old.die.value in values)
    )
    picked_up_since = sum(old.age + sighting.first_age < since for old in may_be_these)
    return cost_of(
        part_joined=1,
        joined_from_under_a_hand=uncovered,
        joined_not_rolling=sum(max(-each.tumbled, 0) for each in thrown),
        joined_one_die=len(thrown) == 1,
        joined_picked_up_since=min(picked_up_since / len(thrown), 1),
        part_moved=fmean(track not in lying for track in own),
        part_hidden=fmean(track in lying and lying[track].covered for track in own),
    )


def of_replacing(
    sighting: Sighting, fallen: Seen, new: SightedDie, habits: Learnt
) -> Iterator[tuple[SightedDie, Cost]]:
    """Each die of the last throw that the new one could be: seen better or come to rest at last, or thrown again."""
    lying = {each.track: each for each in sighting.dice if each.stayed and each.track}
    unseen = [each for each in fallen if each.track not in lying or lying[each.track].covered]
    gone = sum(each.track not in lying for each in unseen)
    since = max(sighting.seconds_after(habits.last_throw) - new.age, 0) if habits.last_throw else math.inf
    for old in (each for each in unseen if gone == (each.track not in lying) and each.margin < costs.VOUCHED):
        way = min(apart(old, new) / costs.NEAR, 1)
        either = cost_of(replaced_yet_covered=old.track in lying, replaced_others_covered=len(unseen) > 1)
        if way < 1:
            soon = short_of(since, costs.TOGETHER_SECONDS)
            cost = cost_of(settled=1, settled_from_a_doubt=doubt_about(old), settled_far=way, settled_at_once=soon)
            yield old, either + cost
        if len(fallen) > 1:
            cost = cost_of(
                thrown_again=1,
                thrown_again_of_two=len(fallen) == 2,
                thrown_again_leaning=doubt_about(old),
                thrown_again_rolling=new.tumbled,
                thrown_again_in_place=1 - way,
            )
            yield old, either + cost


def of_a_part(sighting: Sighting, thrown: Seen, habits: Learnt, rules: Rules) -> Cost:
    """Of these dice being only some of a throw."""
    spare = {track for track, _ in habits.spare}
    in_play = [each for each in sighting.dice if each.track not in spare and (habits.last_throw or not each.stayed)]
    return cost_of(
        part=1,
        part_of_one_die=len(thrown) == 1,
        part_near_a_hand=short_of(min(each.clearance for each in thrown), costs.NEAR),
        part_covered=sum(each.covered for each in thrown),
        part_with_all_in_view=sum(each.presence > 0 and not each.covered for each in in_play) >= rules.dice,
    )


def of_the_rest(sighting: Sighting, thrown: Seen, kept: Dice, habits: Learnt, rules: Rules) -> tuple[Cost, Learnt]:
    """There are six dice, so any others are the kept ones, in view or taken out of it, or else no part of the game."""
    lying = {each.track for each in sighting.dice}
    spare = [(track, value) for track, value in habits.spare if track in lying]
    spare_moved = [value for track, value in habits.spare if track not in lying]
    missing, strange = _kept_dice_not_seen(_beside(thrown, sighting, habits), kept, rules)
    cost, turned = FREE, list[int]()
    for each in strange:
        was_thrown = bool(each.track and habits.last_throw and each.track in habits.last_throw.tracks)
        if each.die.value in spare_moved and not was_thrown:
            spare_moved.remove(each.die.value)
            spare.append((each.track, each.die.value))
            continue
        against = cost_of(untouched_yet_not_kept=was_thrown, photo_against=sighting.asked_for)
        is_old = each.stayed and (not habits.last_throw or each.age > sighting.seconds_after(habits.last_throw))
        as_spare = against + (cost_of(spare_die=1) if is_old and not was_thrown else cost_of(die_too_many=1))
        as_other = min(as_spare, cost_of(no_die=softplus(each.presence)))
        die = min(missing, key=lambda die: of_face(each, die, rules), default=None)
        if die and (as_kept := _of_another_face(each, die, against, habits, rules)) < as_other:
            missing.remove(die)
            turned.append(each.track)
            cost += as_kept
        else:
            spare += [(each.track, each.die.value)] * bool(each.track and not was_thrown)
            cost += as_other
    share, shown = habits.kept_in_view, len(kept) - len(missing)
    if kept:
        cost += cost_of(
            kept_dice_unseen=share * (not shown),
            kept_dice_seen=(1 - share) * bool(shown),
            kept_dice_partly_seen=len(missing) * bool(shown),
        )
        share = _learnt(share, bool(shown))
    return cost, structs.replace(habits, kept_in_view=share, spare=tuple(spare), turned=tuple(filter(None, turned)))


def _beside(thrown: Seen, sighting: Sighting, habits: Learnt) -> list[SightedDie]:
    """The dice that are neither thrown nor known to be spare, the clearest first."""
    tracks = {each.track for each in thrown if each.track} | {track for track, _ in habits.spare if track}
    rest = (each for each in sighting.dice if each.track not in tracks and all(each is not die for die in thrown))
    lying = (each for each in rest if each.presence > 0 and not each.glimpsed)
    return sorted(lying, key=lambda each: (each.covered, -each.margin))


def _kept_dice_not_seen(beside: list[SightedDie], kept: Dice, rules: Rules) -> tuple[list[Die], list[SightedDie]]:
    """Also gives the dice in view that show no kept face. One that is under a hand may no longer be there."""
    missing, strange = list(kept), []
    for each in beside:
        if (die := each.die if rules.counts_red else Die(each.die.value)) in missing:
            missing.remove(die)
        elif not each.covered:
            strange.append(each)
    return missing, strange


def _of_another_face(seen: SightedDie, kept: Die, against: Cost, habits: Learnt, rules: Rules) -> Cost:
    """A kept die that shows another face is paid for once."""
    if seen.track in habits.turned:
        return FREE
    turned = against + cost_of(kept_die_turned=seen.stayed, kept_die_turned_just_now=not seen.stayed)
    return min(turned, of_face(seen, kept, rules))


def of_face(seen: SightedDie, die: Die, rules: Rules) -> Cost:
    is_other = die.value != seen.die.value
    return cost_of(
        misread=max(seen.margin, 0) * is_other,
        misread_third_choice=is_other and die.value != seen.runner_up,
        miscoloured=seen.colour_margin * (rules.counts_red and die.red != seen.die.red),
    )


def readings(fallen: Seen, rules: Rules, kept: Dice = ()) -> Iterator[tuple[Dice, Cost]]:
    """The dice as read, then with one or two of them read otherwise, each with its cost."""
    others = [
        (of_face(each, other, rules), place, other)
        for place, each in enumerate(fallen)
        for other, margin in (
            (Die(each.runner_up or each.die.value, each.die.red), each.margin),
            (Die(each.die.value, not each.die.red), each.colour_margin),
        )
        if other != each.die and (rules.counts_red or other.red == each.die.red)
        if margin < costs.WORTH_TELLING or (rules.counts_red and each.die.red and faces(fallen).count(each.die) > 1)
    ]
    others = sorted(others, key=lambda other: other[0].total)[:4]
    possible = []
    for changes in ((), *combinations(others, 1), *combinations(others, 2)):
        dice = list(faces(fallen))
        for _, place, other in changes:
            dice[place] = other
        if not (rules.counts_red and red_twice(dice)) and len({place for _, place, _ in changes}) == len(changes):
            possible.append((tuple(dice), sum((cost for cost, _, _ in changes), FREE)))
    # Dice that cannot be as they were read are still a throw, and no other reading of them is then far-fetched.
    share = 1 if possible and possible[0][0] == faces(fallen) else 1 / 4
    for read, cost in possible or [(without_red(faces(fallen)), FREE)]:
        twice = sum(die.red and die in kept for die in read) * rules.counts_red
        yield (
            read,
            cost_of(**{name: share * value for name, value in gathered(cost.terms).items()}, red_already_kept=twice),
        )
