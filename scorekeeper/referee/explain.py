"""Every legal explanation of one sighting, as the stories that follow from each story so far."""

import math
from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.game.fold import apply
from scorekeeper.game.moves import Bank, Farkle, Roll, Stakes, dice_of
from scorekeeper.game.sighting import Landed, Reason, SightedDie, Sighting, Story, Told, faces
from scorekeeper.game.state import State
from scorekeeper.referee import costs, evidence, roles, sides
from scorekeeper.referee.features import FREE, Cost, charged, cost_of, once_more
from scorekeeper.referee.lead_ups import LeadUp, kept_since_six, lead_ups, miscounts, to_the_next_turn, to_toying
from scorekeeper.referee.roles import Roles, Seen, Split
from scorekeeper.referee.stories import PlayedStory
from scorekeeper.rules.dice import Dice, red_twice
from scorekeeper.rules.options import Rules


def explanations(played: Sequence[PlayedStory], sighting: Sighting, within: float = costs.KEPT_WITHIN) -> list[Story]:
    """Throws are tried in order of their evidence, until none that is left could be `within` so much of the best."""
    explainer, found, throws = _Explainer(sighting, played[0].state.rules), list[Story](), []
    for earlier, befores, state in played:
        story = evidence.with_places_seen(earlier, sighting) if earlier.habits.taken else earlier
        last = befores[-1] if befores else state
        kept = kept_since_six(last)
        possible = explainer.roles_of_dice(evidence.still_away(sighting, story.habits, kept))
        found += explainer.no_throw(story, state, possible, last.turn.seat)
        for split in possible.splits:
            throws += [(each, state, thrown, whole) for each, thrown, whole in explainer.as_thrown(story, split)]
            if len(split.thrown) == 1 and not story.short:
                found += explainer.in_place_of_a_die(charged(story, split.cost), split.thrown[0], kept)
    least = min(each.cost for each in found)
    for story, state, thrown, whole in sorted(throws, key=lambda each: each[0].cost):
        explainer.most = least + within + costs.MOST_GAINED
        if story.cost > explainer.most:
            break
        more = list(explainer.throws(story, state, thrown, whole))
        found, least = found + more, min([least, *(each.cost for each in more)])
    return found


class _Explainer:
    """Stories mostly share their states and their dice, so what follows from those is worked out once."""

    def __init__(self, sighting: Sighting, rules: Rules) -> None:
        self.most = math.inf  # a story that costs more is not worth finishing
        self._sighting, self._rules = sighting, rules
        self._roles: dict[object, Roles] = {}
        self._throwing: dict[object, tuple[Cost, dict[str, float]]] = {}
        self._lead_ups: dict[object, tuple[State, list[LeadUp], bool]] = {}

    def roles_of_dice(self, left: Seen) -> Roles:
        if (key := tuple(map(id, left))) not in self._roles:
            self._roles[key] = Roles(self._sighting, left, self._rules.dice)
        return self._roles[key]

    def no_throw(self, story: Story, state: State, possible: Roles, last_thrower: int) -> Iterator[Story]:
        sighting = self._sighting
        if sighting.asked_for:
            yield charged(story, cost_of(photo_of_no_throw=1))
            return
        same_side = sides.is_from(last_thrower, sighting.side, story.habits)
        cost, habits = evidence.of_no_throw(sighting, possible, story, same_side)
        story = charged(story, cost, habits=habits)
        yield _with_its_part_waiting(story, sighting)
        last = story.told[-1].fallen if story.told else ()
        if sighting.unseen >= costs.UNSEEN_SECONDS and not (last and _lying(last, sighting) == len(last)):
            yield from (missed for missed, _ in self._missed_farkles(story, state))

    def as_thrown(self, story: Story, split: Split) -> Iterator[tuple[Story, Seen, Sighting]]:
        """The dice as the rest of a throw that was waiting, and as a throw of their own. Each with its sighting."""
        sighting, part = self._sighting, _followed(story.short, self._sighting, split.thrown)
        story = charged(story, split.cost, short=None)
        if part and len(part.dice) + len(split.thrown) <= self._rules.dice:
            whole = (*(structs.replace(each, box=None) for each in part.dice), *split.thrown)
            as_one = structs.replace(sighting, side=part.side, unseen=part.unseen + sighting.unseen)
            yield charged(story, evidence.of_joining(sighting, part, split)), whole, as_one
        if (key := (id(split), story.habits.last_throw, *story.habits.usual.values())) not in self._throwing:
            self._throwing[key] = evidence.of_throwing(sighting, split, story.habits)
        cost, habits = self._throwing[key][0], structs.replace(story.habits, usual=self._throwing[key][1])
        yield charged(story, cost + cost_of(part_abandoned=bool(part)), habits=habits), split.thrown, sighting

    def throws(self, story: Story, state: State, thrown: Seen, sighting: Sighting) -> Iterator[Story]:
        """These dice as a whole throw, after a farkle that was missed, or as the first part of a throw."""
        if state.over:
            yield charged(story, cost_of(idle_throw_of_some=len(thrown) < self._rules.dice))
            return
        yield from self._whole_throws(story, state, thrown, sighting)
        if len(thrown) == self._rules.dice:
            for missed, after in self._missed_farkles(story, state):
                yield from self._whole_throws(missed, after, thrown, sighting)
        elif not sighting.asked_for:
            dice = tuple(structs.replace(each, stayed=False) for each in thrown)
            cost = evidence.of_a_part(sighting, thrown, story.habits, self._rules)
            cost, habits = once_more("part", cost, story.habits)
            yield charged(story, cost, habits=habits, short=structs.replace(sighting, dice=dice, left=()))

    def _leading_to(self, state: State, count: int, takes_six: bool) -> tuple[list[LeadUp], bool]:
        """Also says whether that many dice are legal."""
        if (key := (id(state), count, takes_six)) not in self._lead_ups:
            legal = lead_ups(state, count, takes_six)
            leads = [*(legal or miscounts(state, count)), *to_toying(state, count)]
            self._lead_ups[key] = state, leads, bool(legal)
        return self._lead_ups[key][1:]

    def _whole_throws(self, story: Story, state: State, thrown: Seen, sighting: Sighting) -> Iterator[Story]:
        leads, is_legal = self._leading_to(state, len(thrown), story.habits.takes_six)
        doubt, landed = _doubt(thrown, sighting) if is_legal else "count", _landed(thrown, sighting)
        told = Told(str(sighting.number), None, (), thrown, sighting.picture, sighting.time)
        table = _as_the_story_reads(sighting, story)
        for lead in (lead for lead in leads if story.cost + lead.cost.total < self.most):
            rest, habits = evidence.of_the_rest(table, thrown, lead.kept, story.habits, self._rules)
            cost = lead.cost + rest
            cost += cost_of(
                odd_keep_seen=lead.odd_keep and habits.kept_in_view > story.habits.kept_in_view,
                stakes_with_no_side=sighting.side is None and {Stakes(), Bank()} <= set(lead.conclusions),
            )
            if not lead.is_playable:
                cost += cost_of(same_side_after_the_end=sides.is_from(state.turn.seat, sighting.side, habits))
                ended = structs.replace(told, conclusions=lead.conclusions)
                yield from [charged(story, cost, told=(*story.told, ended))] * bool(lead.conclusions)
                continue
            readings = list(evidence.readings(thrown, self._rules, lead.kept))
            habits = structs.replace(habits, last_throw=landed, throws=habits.throws + 1)
            for side, learnt in sides.thrown_by(lead.state.turn.seat, sighting.side, habits):
                for dice, misread in readings:
                    throw = structs.replace(told, move=Roll(dice), conclusions=lead.conclusions, doubt=doubt)
                    yield charged(story, cost + side + misread, told=(*story.told, throw), habits=learnt)

    def _missed_farkles(self, story: Story, state: State) -> Iterator[tuple[Story, State]]:
        """By the player who was up or, after their bank, by the next."""
        sighting = self._sighting
        cost = cost_of(missed_farkle=1, missed_while_unseen=sighting.unseen >= costs.UNSEEN_SECONDS)
        if story.cost + cost.total > self.most:
            return
        if (key := (id(state), "farkle")) not in self._lead_ups:
            leads = [] if state.over else [LeadUp(FREE, (), state), *to_the_next_turn(state)]
            after = [each._replace(state=apply(each.state, Farkle())) for each in leads if each.is_playable]
            self._lead_ups[key] = state, after, True
        for lead in self._lead_ups[key][1]:
            told = Told(f"{sighting.number}m", Farkle(), lead.conclusions, time=sighting.time)
            yield charged(story, cost + lead.cost, told=(*story.told, told), short=None), lead.state

    def in_place_of_a_die(self, story: Story, new: SightedDie, kept: Dice) -> Iterator[Story]:
        """One die of the last throw does not count as it was first seen, and this one counts instead."""
        if not story.told or not (last := story.told[-1]).move:
            return
        for old, cost in evidence.of_replacing(self._sighting, last.fallen, new, story.habits):
            fallen = tuple(new if each is old else structs.replace(each, box=None) for each in last.fallen)
            cost += evidence.of_the_rest(self._sighting, fallen, kept, story.habits, self._rules)[0]
            habits = structs.replace(story.habits, last_throw=_landed(fallen, self._sighting))
            told = structs.replace(last, fallen=fallen, picture=self._sighting.picture, time=self._sighting.time)
            for dice, misread in evidence.readings(fallen, self._rules, kept):
                moves = (*story.told[:-1], structs.replace(told, move=Roll(dice)))
                yield charged(story, cost + misread, told=moves, habits=habits)


def _as_the_story_reads(sighting: Sighting, story: Story) -> Sighting:
    """A story that took a die of the last throw to be misread has paid for that once, and goes on reading it so."""
    other_faces = {
        each.track: die
        for told in story.told[-1:]
        for each, die in zip(told.fallen, dice_of(told.move), strict=False)
        if each.track and die != each.die
    }
    dice = (structs.replace(each, die=other_faces.get(each.track, each.die)) for each in sighting.dice)
    return structs.replace(sighting, dice=tuple(dice)) if other_faces else sighting


def _landed(thrown: Seen, sighting: Sighting) -> Landed:
    return Landed(tuple(each.track for each in thrown), sighting.time, sighting.t)


def _doubt(thrown: Seen, sighting: Sighting) -> Reason:
    rolled = any(each.tumbled > 0 for each in thrown)
    if sighting.unseen > (costs.UNSEEN_SECONDS if rolled else 0):
        return "unseen"
    if sighting.asked_for:  # nothing shows whether a thing that looks rather like a die was thrown
        return "count" if any(each.presence < costs.SURELY_A_DIE for each in thrown) else "photo"
    return ""


def _lying(dice: Seen, sighting: Sighting) -> int:
    tracks = {each.track for each in sighting.dice if each.stayed and each.track}
    return sum(each.track in tracks for each in dice)


def _followed(part: Sighting | None, sighting: Sighting, thrown: Seen) -> Sighting | None:
    """The dice of part of a throw are the same dice after they are knocked, slid or seen better."""
    if part is None:
        return None
    handled, dice = [each for each in sighting.arrived if each not in thrown], []
    lying = {each.track: each for each in sighting.dice if each.track}
    for each in part.dice:
        same, moved = lying.get(each.track), next((new for new in handled if new.die.value == each.die.value), None)
        reach = costs.BESIDE * (1 if each.glimpsed else roles.doubt_about(each))
        better = next((new for new in handled if roles.apart(new, each) < reach), None)
        if better and same is None:
            handled.remove(each := better)
        elif moved and (same is None or same.covered):
            handled.remove(moved)
            each = structs.replace(each, track=moved.track)
        elif same:
            each = structs.replace(same, box=each.box, stayed=False)
        dice.append(each)
    return structs.replace(part, dice=tuple(dice))


def _with_its_part_waiting(story: Story, sighting: Sighting) -> Story:
    """No more dice have landed. The first part of a throw goes on waiting, unless it has been picked up."""
    if (part := _followed(story.short, sighting, ())) is None:
        return story
    if 2 * len({each.track for each in part.dice} & {each.track for each in sighting.dice}) < len(part.dice):
        return charged(story, cost_of(part_abandoned=1), short=None)
    if part.time and sighting.seconds_after(part) > costs.SHORT_WAIT_SECONDS:
        return charged(story, cost_of(part_waited_in_vain=1), short=structs.replace(part, time=0.0))
    return structs.replace(story, short=part)


def read_again(story: Story, sighting: Sighting, rules: Rules) -> list[Story]:
    """The dice of the last throw may since have been seen better, before they were picked up."""
    place = next((place for place in reversed(range(len(story.told))) if story.told[place].fallen), None)
    if place is None or not isinstance(roll := story.told[place].move, Roll):
        return [story]
    told, lying = (
        story.told[place],
        {each.track: each for each in (*sighting.left, *sighting.dice) if each.track and each.stayed},
    )
    fallen = tuple(
        structs.replace(new, box=old.box, age=old.age)
        if (new := lying.get(old.track))
        and old.margin < costs.VOUCHED
        and (new.margin > old.margin or new.colour_margin > old.colour_margin or new.die != old.die)
        else old
        for old in told.fallen
    )
    pairs = zip(told.fallen, fallen, strict=True)
    if fallen == told.fallen or all(
        min(old.margin, old.colour_margin) > costs.WORTH_TELLING and old.die == new.die for old, new in pairs
    ):
        return [story]
    if any(evidence.of_face(each, die, rules).terms for each, die in zip(told.fallen, roll.dice, strict=True)):
        # A story that read a die otherwise is told afresh from the one that took it as read.
        return [story] if rules.counts_red and red_twice(faces(told.fallen)) else []
    before, after = story.told[:place], story.told[place + 1 :]
    return [
        charged(story, cost, told=(*before, structs.replace(told, move=Roll(dice), fallen=fallen), *after))
        for dice, cost in evidence.readings(fallen, rules)
    ]
