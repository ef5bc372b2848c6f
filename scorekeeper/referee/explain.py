"""Every legal explanation of one sighting, as the stories that follow from each story so far."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.game.fold import apply
from scorekeeper.game.moves import Bank, Farkle, Roll, Stakes, dice_of
from scorekeeper.game.sighting import Landed, Reason, Sighting, Story, Told, faces
from scorekeeper.game.state import State
from scorekeeper.referee import costs, evidence, roles, sides
from scorekeeper.referee.features import FREE, Cost, charged, cost_of
from scorekeeper.referee.lead_ups import LeadUp, kept_since_six, lead_ups, miscounts, to_the_next_turn
from scorekeeper.referee.roles import Seen, Split
from scorekeeper.referee.stories import PlayedStory
from scorekeeper.rules.dice import Dice, red_twice
from scorekeeper.rules.options import Rules


def explanations(played: Sequence[PlayedStory], sighting: Sighting, within: float = costs.KEPT_WITHIN) -> list[Story]:
    """Throws are tried in order of their evidence, until none that is left could be `within` so much of the best."""
    explainer, found, throws = _Explainer(sighting, played[0].state.rules), list[Story](), []
    for story, befores, state in played:
        last = befores[-1] if befores else state
        kept = kept_since_six(last)
        no_throw, splits = explainer.roles_of_dice(evidence.still_away(sighting, story.habits, kept))
        found += explainer.no_throw(story, state, no_throw, last.turn.seat)
        for split in splits:
            throws += [(each, state, thrown, whole) for each, thrown, whole in explainer.as_thrown(story, split)]
            if len(split.thrown) == 1 and not story.short:
                found += explainer.thrown_again(charged(story, split.cost), split, kept)
    least = min(each.cost for each in found)
    for story, state, thrown, whole in sorted(throws, key=lambda each: each[0].cost):
        if story.cost - costs.MOST_GAINED > least + within:
            break
        more = list(explainer.throws(story, state, thrown, whole))
        found, least = found + more, min([least, *(each.cost for each in more)])
    return found


class _Explainer:
    """Stories mostly share their states and their dice, so what follows from those is worked out once."""

    def __init__(self, sighting: Sighting, rules: Rules) -> None:
        self._sighting, self._rules = sighting, rules
        self._roles: dict[object, tuple[Cost, list[Split]]] = {}
        self._lead_ups: dict[object, tuple[State, list[LeadUp], bool]] = {}

    def roles_of_dice(self, left: Seen) -> tuple[Cost, list[Split]]:
        if (key := tuple(map(id, left))) not in self._roles:
            sighting = self._sighting
            self._roles[key] = roles.of_no_throw(sighting, left), roles.splits(sighting, left, self._rules.dice)
        return self._roles[key]

    def no_throw(self, story: Story, state: State, cost: Cost, last_thrower: int) -> Iterator[Story]:
        sighting, habits = self._sighting, story.habits
        if sighting.asked_for:
            yield charged(story, cost_of(photo_of_no_throw=1))
            return
        from_last_thrower = sides.is_from(last_thrower, sighting.side, habits)
        if "handling" in dict(cost.terms):
            cost += evidence.of_handling(sighting, habits, from_last_thrower)
        if sum(each.presence > 0 for each in sighting.arrived) >= self._rules.dice - 1:
            heap = evidence.of_a_heap(sighting, habits, from_last_thrower)
            if heap < cost:
                cost, story = heap, structs.replace(story, habits=structs.replace(habits, heaps=habits.heaps + 1))
        yield _with_its_part_waiting(charged(story, cost), sighting)
        last = story.told[-1].fallen if story.told else ()
        if sighting.unseen >= costs.UNSEEN_SECONDS and not (last and _lying(last, sighting) == len(last)):
            yield from (missed for missed, _ in self._missed_farkles(charged(story, cost), state))

    def as_thrown(self, story: Story, split: Split) -> Iterator[tuple[Story, Seen, Sighting]]:
        """The dice as the rest of a throw that was waiting, and as a throw of their own. Each with its sighting."""
        sighting, part = self._sighting, _followed(story.short, self._sighting, split.thrown)
        story = charged(story, split.cost, short=None)
        if part and len(part.dice) + len(split.thrown) <= self._rules.dice:
            whole = (*(structs.replace(each, box=None) for each in part.dice), *split.thrown)
            as_one = structs.replace(sighting, side=part.side, unseen=part.unseen + sighting.unseen)
            yield charged(story, evidence.of_joining(sighting, part, split)), whole, as_one
        cost, habits = evidence.of_throwing(sighting, split, story.habits)
        yield charged(story, cost + cost_of(part_abandoned=bool(part)), habits=habits), split.thrown, sighting

    def throws(self, story: Story, state: State, thrown: Seen, sighting: Sighting) -> Iterator[Story]:
        """These dice as a whole throw, after a farkle that was missed, or as the first part of a throw."""
        yield from self._whole_throws(story, state, thrown, sighting)
        if len(thrown) == self._rules.dice:
            for missed, after in self._missed_farkles(story, state):
                yield from self._whole_throws(missed, after, thrown, sighting)
        elif not sighting.asked_for and not state.over:
            dice = tuple(structs.replace(each, stayed=False) for each in thrown)
            cost = evidence.of_a_part(sighting, thrown, story.habits, self._rules)
            yield charged(story, cost, short=structs.replace(sighting, dice=dice, left=()))

    def _leading_to(self, state: State, count: int, takes_six: bool) -> tuple[list[LeadUp], bool]:
        """Also says whether that many dice are legal."""
        if (key := (id(state), count, takes_six)) not in self._lead_ups:
            legal = lead_ups(state, count, takes_six)
            self._lead_ups[key] = state, legal or list(miscounts(state, count)), bool(legal)
        return self._lead_ups[key][1:]

    def _whole_throws(self, story: Story, state: State, thrown: Seen, sighting: Sighting) -> Iterator[Story]:
        leads, is_legal = self._leading_to(state, len(thrown), story.habits.takes_six)
        doubt, landed = _doubt(thrown, sighting) if is_legal else "count", _landed(thrown, sighting)
        told = Told(str(sighting.number), None, (), thrown, sighting.picture, sighting.time)
        table = _as_the_story_reads(sighting, story)
        for lead in leads:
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
            habits = structs.replace(habits, last_throw=landed)
            for side, learnt in sides.thrown_by(lead.state.turn.seat, sighting.side, habits):
                for dice, misread in readings:
                    throw = structs.replace(told, move=Roll(dice), conclusions=lead.conclusions, doubt=doubt)
                    yield charged(story, cost + side + misread, told=(*story.told, throw), habits=learnt)

    def _missed_farkles(self, story: Story, state: State) -> Iterator[tuple[Story, State]]:
        """By the player who was up or, after their bank, by the next."""
        sighting = self._sighting
        cost = cost_of(missed_farkle=1, missed_while_unseen=sighting.unseen >= costs.UNSEEN_SECONDS)
        if (key := (id(state), "farkle")) not in self._lead_ups:
            leads = [] if state.over else [LeadUp(FREE, (), state), *to_the_next_turn(state)]
            after = [each._replace(state=apply(each.state, Farkle())) for each in leads if each.is_playable]
            self._lead_ups[key] = state, after, True
        for lead in self._lead_ups[key][1]:
            told = Told(f"{sighting.number}m", Farkle(), lead.conclusions, time=sighting.time)
            yield charged(story, cost + lead.cost, told=(*story.told, told), short=None), lead.state

    def thrown_again(self, story: Story, split: Split, kept: Dice) -> Iterator[Story]:
        """One die of the last throw leaned or fell, and is thrown again while the others lie."""
        if not story.told or not story.told[-1].move or len(story.told[-1].fallen) <= 2:
            return
        sighting, last, (again,) = self._sighting, story.told[-1], split.thrown
        in_view = {each.track for each in sighting.dice if each.stayed and each.track and not each.covered}
        gone = [each for each in last.fallen if each.track not in in_view]
        if len(gone) != 1 or _lying(tuple(gone), sighting):
            return
        fallen = tuple(again if each is gone[0] else structs.replace(each, box=None) for each in last.fallen)
        cost = evidence.of_the_rest(sighting, fallen, kept, story.habits, self._rules)[0] + cost_of(
            thrown_again=1,
            thrown_again_leaning=gone[0].margin < costs.WORTH_TELLING,
            thrown_again_rolling=again.tumbled,
            thrown_again_in_place=roles.apart(gone[0], again) < costs.BESIDE,
        )
        habits = structs.replace(story.habits, last_throw=_landed(fallen, sighting))
        for dice, misread in evidence.readings(fallen, self._rules, kept):
            told = structs.replace(last, move=Roll(dice), fallen=fallen, picture=sighting.picture, time=sighting.time)
            yield charged(story, cost + misread, told=(*story.told[:-1], told), habits=habits)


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
        if moved and (same is None or same.covered):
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
