"""Every legal explanation of one sighting, as the stories that follow from one story."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.game.fold import apply
from scorekeeper.game.moves import Bank, Farkle, Roll, Stakes
from scorekeeper.game.sighting import Reason, SightedDie, Sighting, Story, Told, faces
from scorekeeper.game.state import State
from scorekeeper.referee import costs, evidence, sides
from scorekeeper.referee.evidence import Fallen
from scorekeeper.referee.stories import Telling
from scorekeeper.referee.ways import Way, kept_since_six, miscounts, ways
from scorekeeper.rules.dice import Dice, red_twice
from scorekeeper.rules.options import Rules


def explanations(tellings: Sequence[Telling], sighting: Sighting) -> list[Story]:
    """Throws are tried in order of their evidence, until none that is left could be among the best."""
    splits = evidence.splits(sighting, tellings[0].state.rules)
    found: list[Story] = []
    throws = []
    for story, befores, state in tellings:
        last = befores[-1] if befores else state
        side, kept = sides.least_cost(last.turn.seat, sighting.side, story.habits), kept_since_six(last)
        cost, habits = evidence.of_handling(sighting, story, kept, side, state.rules)
        found += _no_throw(structs.replace(story, habits=habits), state, sighting, cost)
        for thrown, handled in splits:
            motion, habits = evidence.of_throwing(sighting, thrown, story, state.rules)
            as_thrown = structs.replace(story, cost=story.cost + handled + motion, habits=habits)
            throws.append((as_thrown, state, thrown, kept))
    least = min(each.cost for each in found)
    for story, state, thrown, kept in sorted(throws, key=lambda each: each[0].cost):
        if story.cost - costs.MOST_FOR_A_SIDE > least + costs.KEPT_WITHIN:
            break
        more = list(_a_throw(story, state, sighting, thrown, kept))
        found, least = found + more, min([least, *(each.cost for each in more)])
    return found


def _no_throw(story: Story, state: State, sighting: Sighting, cost: float) -> Iterator[Story]:
    yield _handling(story, sighting, cost)
    last = story.told[-1].fallen if story.told else ()
    if sighting.unseen >= costs.UNSEEN_SECONDS and not (last and _lying(last, sighting) == len(last)):
        yield from (_dearer(missed, cost) for missed, _ in _missed_farkles(story, state, sighting))


def _a_throw(story: Story, state: State, sighting: Sighting, thrown: Fallen, kept: Dice) -> Iterator[Story]:
    """`kept` are the dice that were out of play for the story's last throw."""
    short, story = _followed(story.short, sighting, thrown), structs.replace(story, short=None)
    if short:
        whole = (*(structs.replace(each, box=None) for each in short.dice), *thrown)
        if len(whole) <= state.rules.dice:
            as_one = structs.replace(sighting, side=short.side, unseen=short.unseen + sighting.unseen)
            clear = {each.track for each in sighting.dice if not each.covered}
            moved = sum(each.track not in clear for each in short.dice)
            yield from _throws(
                _dearer(story, costs.SHORT * moved - costs.ON_ACCOUNT), state, as_one, whole, in_parts=True
            )
        story = _dearer(story, costs.SHORT_AND_LEFT)
    yield from _throws(story, state, sighting, thrown)
    if len(thrown) == state.rules.dice:
        for missed, after in _missed_farkles(story, state, sighting):
            yield from _throws(missed, after, sighting, thrown)
    if story.told and story.told[-1].move and len(thrown) == 1 and len(story.told[-1].fallen) > 2:
        yield from _thrown_again(story, sighting, thrown[0], kept, state.rules)


def read_again(story: Story, sighting: Sighting, rules: Rules) -> list[Story]:
    """Dice that still lie where they fell may since have been seen better."""
    place = next((place for place in reversed(range(len(story.told))) if story.told[place].fallen), None)
    if place is None or not isinstance(roll := story.told[place].move, Roll):
        return [story]
    told, lying = story.told[place], {each.track: each for each in sighting.dice if each.track and each.stayed}
    fallen = tuple(
        structs.replace(new, box=old.box)
        if (new := lying.get(old.track))
        and old.margin < costs.VOUCHED
        and (new.margin > old.margin or new.die != old.die)
        else old
        for old in told.fallen
    )
    if all(
        min(old.margin, old.colour_margin) > costs.WORTH_TELLING and old.die == new.die
        for old, new in zip(told.fallen, fallen, strict=True)
    ):
        return [story]
    paid = sum(evidence.of_face(each, die, rules) for each, die in zip(told.fallen, roll.dice, strict=True))
    if fallen == told.fallen or paid:
        # A story that read a die otherwise is told afresh from the one that took it as read.
        return [story] if fallen == told.fallen or (rules.counts_red and red_twice(faces(told.fallen))) else []
    return [
        structs.replace(
            story,
            cost=story.cost + cost,
            told=(*story.told[:place], structs.replace(told, move=Roll(dice), fallen=fallen), *story.told[place + 1 :]),
        )
        for dice, cost in evidence.readings(fallen, rules)
    ]


def _dearer(story: Story, cost: float) -> Story:
    return structs.replace(story, cost=story.cost + cost)


def _lying(dice: Fallen, sighting: Sighting) -> int:
    tracks = {each.track for each in sighting.dice if each.stayed and each.track}
    return sum(each.track in tracks for each in dice)


def _in_view(dice: Fallen, sighting: Sighting) -> int:
    return len({each.track for each in dice} & {each.track for each in sighting.dice})


def _followed(short: Sighting | None, sighting: Sighting, thrown: Fallen) -> Sighting | None:
    """The dice of a short throw are the same dice after they are knocked or slid."""
    if short is None:
        return None
    handled, dice = [each for each in sighting.arrived if each not in thrown], []
    for each in short.dice:
        found = next((other for other in handled if other.die.value == each.die.value), None)
        if found and not any(other.track == each.track and not other.covered for other in sighting.dice):
            handled.remove(found)
            each = structs.replace(each, track=found.track)
        elif better := next((other for other in sighting.dice if each.track and other.track == each.track), None):
            each = structs.replace(better, box=each.box, stayed=False)
        dice.append(each)
    return structs.replace(short, dice=tuple(dice))


def _handling(story: Story, sighting: Sighting, cost: float) -> Story:
    if sighting.asked_for:
        return _dearer(story, cost + costs.ONE_TOO_MANY * 2 + costs.WRONG_COUNT)  # somebody took it for a throw
    if short := _followed(story.short, sighting, ()):
        story = structs.replace(story, short=short)
        if 2 * _in_view(short.arrived, sighting) < len(short.arrived):
            return structs.replace(story, cost=story.cost + cost + costs.SHORT_AND_LEFT, short=None)
        if short.time and sighting.seconds_after(short) > costs.SHORT_WAIT_SECONDS:
            return structs.replace(
                story, cost=story.cost + cost + costs.WAITED_IN_VAIN, short=structs.replace(short, time=0.0)
            )
    return _dearer(story, cost)


def _throws(
    story: Story, state: State, sighting: Sighting, thrown: Fallen, *, in_parts: bool = False
) -> Iterator[Story]:
    legal = ways(state, len(thrown), story.habits.takes_six)
    rolled = any(each.tumbled > 0 for each in thrown)
    unseen = sighting.unseen > (costs.UNSEEN_SECONDS if rolled else 0)
    doubt: Reason = "count" if not legal else "unseen" if unseen else "photo" if sighting.asked_for else ""
    for way in (*legal, *(() if legal else miscounts(state, len(thrown)))):
        rest, habits = evidence.of_the_rest(sighting, thrown, way.kept, story.habits, state.rules)
        shows = way.odd_keep and habits.kept_in_view >= max(story.habits.kept_in_view, 0.5)  # a lesser keep, in view
        cost = story.cost + way.cost + rest - costs.SEEN_SET_ASIDE * bool(shows and way.kept)
        if sighting.side is None and Stakes() in way.conclusions and Bank() in way.conclusions:
            cost += costs.STAKES_WITH_NO_SIDE
        if not way.is_playable:
            same_player = sides.least_cost(state.turn.seat, sighting.side, habits)
            told = Told(
                str(sighting.number), None, way.conclusions, thrown, sighting.picture, sighting.time, t=sighting.t
            )
            if way.conclusions:
                yield structs.replace(story, cost=cost + max(-same_player, 0) * 2, told=(*story.told, told))
            continue
        readings = list(evidence.readings(thrown, state.rules, way.kept))
        for side, learnt in sides.thrown_by(way.state.turn.seat, sighting.side, habits):
            for dice, misread in readings:
                told = Told(
                    str(sighting.number),
                    Roll(dice),
                    way.conclusions,
                    thrown,
                    sighting.picture,
                    sighting.time,
                    doubt,
                    sighting.t,
                )
                yield Story(cost + side + misread, (*story.told, told), None, learnt)
    in_view = sum(
        each.presence > 0 and not each.covered and each.track not in story.habits.idle for each in sighting.dice
    )
    if max(in_view, len(thrown)) < state.rules.dice and not sighting.asked_for and not state.over:
        cost = costs.SHORT / (1 + in_parts) + costs.ON_ACCOUNT * (1 + sum(each.covered for each in thrown))
        short = structs.replace(sighting, dice=tuple(structs.replace(each, stayed=False) for each in thrown))
        yield structs.replace(story, cost=story.cost + cost, short=short)


def _missed_farkles(story: Story, state: State, sighting: Sighting) -> Iterator[tuple[Story, State]]:
    """By the player who was up or, after their bank, by the next."""
    if state.over:
        return
    cost = costs.MISSED_UNSEEN if sighting.unseen >= costs.UNSEEN_SECONDS else costs.MISSED
    banks = [way for way in ways(state, state.rules.dice) if way.state.turns_finished > state.turns_finished]
    for way in (Way(0.0, (), state), *banks[:1]):
        if way.is_playable:
            told = Told(f"{sighting.number}m", Farkle(), way.conclusions, time=sighting.time)
            missed = structs.replace(story, cost=story.cost + cost + way.cost, told=(*story.told, told), short=None)
            yield missed, apply(way.state, Farkle())


def _thrown_again(story: Story, sighting: Sighting, again: SightedDie, kept: Dice, rules: Rules) -> Iterator[Story]:
    """One die leaned or fell, and is thrown again while the others lie."""
    last = story.told[-1]
    gone = [each for each in last.fallen if not _lying((each,), sighting)]
    if len(gone) == 1 and not any(
        each.covered for each in sighting.dice if each.track in {die.track for die in last.fallen}
    ):
        cost = costs.LEANING_THROWN_AGAIN if gone[0].margin < costs.WORTH_TELLING else costs.THROWN_AGAIN
        fallen = tuple(again if each is gone[0] else structs.replace(each, box=None) for each in last.fallen)
        cost += evidence.of_the_rest(sighting, fallen, kept, story.habits, rules)[0]
        for dice, misread in evidence.readings(fallen, rules, kept):
            told = structs.replace(
                last, move=Roll(dice), fallen=fallen, picture=sighting.picture, time=sighting.time, t=sighting.t
            )
            yield structs.replace(story, cost=story.cost + cost + misread, told=(*story.told[:-1], told))
