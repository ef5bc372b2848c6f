"""What to ask: the points at which close stories part, and throws that count only on a person's word."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from scorekeeper.game.game import Game, Position
from scorekeeper.game.moves import DiceLeft, Farkle, Roll, Stakes, dice_of
from scorekeeper.game.question import Kind, Question, ShownDie
from scorekeeper.game.sheet import Line
from scorekeeper.game.sighting import SightedDie, Sighting, Story, Told, faces
from scorekeeper.game.state import Origin, State
from scorekeeper.referee import costs
from scorekeeper.referee.conclusions import as_inferred
from scorekeeper.referee.questions import gist, question_about, stakes_question
from scorekeeper.referee.retelling import move_before
from scorekeeper.referee.stories import PlayedStory, last_before, lines_of, parting, tell
from scorekeeper.rules.dice import Dice
from scorekeeper.rules.scoring import as_counted


def new_questions(game: Game, now: float | None) -> list[Question]:
    """Those that are due at `now`. With no time given, all of them, since no later throw will settle them."""
    watch = game.watch
    if len(watch.stories) == 1 and not (watch.stories[0].told or watch.stories[0].short):
        return []
    played = list(tell(game, (each for each in watch.stories if each.cost < costs.OFFER_WITHIN)))
    best, found = played[0], list[Question]()
    close = [rival for rival in played[1:] if rival.story.cost < costs.ASK_WITHIN and rival.differs_from(best)]
    rivals = {
        parting(best.story, rival.story, _gist): rival.story for rival in reversed(close) if not rival.story.short
    }
    places = rivals.keys() | {place for place, told in enumerate(best.story.told) if told.doubt in ("count", "unseen")}
    asked = [question for question in game.questions if question.id in watch.asked]
    candidates = list[Question | None]()
    for place in sorted(places):
        # The answer to another question will settle any rival that it tells apart.
        others = filter(None, (*asked, *candidates))
        if place not in rivals or not any(_tells_apart(each, best.story, rivals[place]) for each in others):
            candidates.append(_at(game, place, played, now))
    candidates += _stakes_of_six(game, best)
    if (short := best.story.short) and (now is None or now - (short.time or watch.time) >= costs.ASK_AFTER_SECONDS):
        candidates.append(_about_dice(game, "count", short, short.dice, [DiceLeft(len(short.dice))]))
    for question in filter(None, candidates):
        if not any(_is_the_same(question, other) for other in (*game.questions, *found)):
            found.append(question)
    return found


def _tells_apart(question: Question, one: Story, other: Story) -> bool:
    return gist_in(one, question) != gist_in(other, question)


def _is_the_same(one: Question, other: Question) -> bool:
    if one.kind == other.kind == "stakes_habit":
        return True
    if "first_throw" in (one.kind, other.kind):
        return False
    is_about_stakes = one.kind.startswith("stakes"), other.kind.startswith("stakes")
    return bool(set(one.sightings) & set(other.sightings)) and len(set(is_about_stakes)) == 1


def unscored(game: Game, sighting: Sighting) -> Question | None:
    """Dice that fell when nobody was due to throw, or a photo that may be of the last throw again."""
    return _about_dice(game, "unscored", sighting, [each for each in sighting.arrived if each.presence > 0], [])


def _about_dice(
    game: Game, kind: Kind, sighting: Sighting, dice: Sequence[SightedDie], hints: Sequence[DiceLeft]
) -> Question | None:
    thrown = as_counted(game.rules, faces(dice))[: game.rules.dice]
    if not thrown:
        return None
    lines = [*as_inferred(hints), Line(Roll(thrown), Origin(0, "camera", sighting.picture, sighting.number))]
    after = move_before(game, Position(len(game.rows), 0))
    about = Question(
        kind, (), time=sighting.time or game.watch.time, dice=_shown(dice, thrown), picture=sighting.picture
    )
    return question_about(game, structs.replace(about, sightings=(sighting.number,)), after, [[], lines])


def settled(game: Game, stories: Sequence[Story]) -> tuple[int, ...]:
    """The questions on which all the stories that are still close agree."""
    close = [story for story in stories if story.cost < costs.STAYS_ASKED_WITHIN]
    if len(close) == costs.MOST_STORIES:
        return ()  # a rival may only have been crowded out
    asked = (question for question in game.questions if question.id in game.watch.asked)
    return tuple(question.id for question in asked if not is_disputed(question, close))


def is_disputed(question: Question, stories: Sequence[Story]) -> bool:
    if any(told.doubt in ("count", "unseen") for told in told_in(stories[0], question)):
        return True
    if any(story.short and story.short.number in question.sightings for story in stories[:1]):
        return True
    return len({gist_in(story, question) for story in stories}) > 1


def told_in(story: Story, question: Question) -> list[Told]:
    return [told for told in story.told if told.sighting in question.sightings]


def gist_in(story: Story, question: Question) -> object:
    return gist(line for told in told_in(story, question) for line in lines_of(told))


def _gist(told: Told) -> object:
    """The same dice are the same throw, whichever sighting of them a story takes for it."""
    return gist(lines_of(told))


def _at(game: Game, place: int, played: Sequence[PlayedStory], now: float | None) -> Question | None:
    best, by_next_move = played[0], dict[object, PlayedStory]()
    for each in played:
        differs = each.story.cost < costs.OFFER_WITHIN and each.differs_from(best)
        if parting(best.story, each.story, _gist) >= place and (each is best or differs):
            by_next_move.setdefault(tuple(map(_gist, each.story.told[place : place + 1])), each)
    offered = list(by_next_move.values())
    close = [each for each in offered if each is best or each.story.cost < costs.ASK_WITHIN]
    tolds = [told for each in (close if close[1:] else offered) for told in each.story.told[place : place + 1]]
    subject = min(tolds, key=lambda told: (told.time, not told.fallen))
    next_told = (told for each in offered for told in each.story.told[place : place + 1])
    sightings = tuple(sorted({told.sighting for told in next_told if _is_about(told, subject)}))
    dice = _shown(subject.fallen, as_counted(game.rules, dice_of(subject.move) or faces(subject.fallen)))
    kind = _kind(subject, close if close[1:] else offered[:2], place)
    if now is not None and not _is_due(game, best, place, subject, kind, now):
        return None
    question = Question(kind, (), sightings=sightings, time=subject.time, dice=dice, picture=subject.picture)
    stories = (structs.replace(each.story, told=each.story.told[place:]) for each in offered)
    answers = [[line for told in told_in(story, question) for line in lines_of(told)] for story in stories]
    return question_about(game, question, _before(game, best.story, place), [*answers, *[[]] * (len(answers) < 2)])


def _before(game: Game, best: Story, place: int) -> Position:
    """The move on the sheet that the best story's move at `place` follows."""
    if place and (found := game.find(game.watch.entries.get(best.told[place - 1].key, 0))):
        return found
    last = last_before(game)
    return move_before(game, Position(last.row, last.line + 1))


def _shown(seen: Iterable[SightedDie], dice: Dice) -> tuple[ShownDie, ...]:
    def is_doubtful(each: SightedDie) -> bool:
        return each.margin < costs.DOUBTFUL or min(each.presence, each.colour_margin) < costs.ASK_WITHIN

    return tuple(ShownDie(die, each.box, is_doubtful(each)) for each, die in zip(seen, dice, strict=False))


def _is_due(game: Game, best: PlayedStory, place: int, subject: Told, kind: Kind, now: float) -> bool:
    story, waited = best.story, now - max(told.time for told in (subject, *best.story.told[-1:]))
    if waited >= costs.ASK_AFTER_SECONDS:
        return True
    if story.short and story.short.number == game.watch.sightings == subject.sighting:
        return False  # the rest of these dice may be about to land
    if (
        kind == "die"
        and subject.time == story.told[-1].time
        and all(each.place for each in subject.fallen)
        and not subject.doubt
    ):
        return waited >= costs.SHORT_WAIT_SECONDS  # the die may yet be seen better, or be thrown again
    if kind in ("die", "count", "unseen") or subject.doubt or game.status == "finished":
        return True
    since = sum(told.time > subject.time + costs.TOGETHER_SECONDS for told in story.told[place:])
    learning_sides = 0 < len(story.habits.sides) < sum(seat.throws_real_dice for seat in best.state.playing)
    return since >= (costs.ASK_AFTER_MOVES_WITH_SIDES_UNKNOWN if learning_sides else costs.ASK_AFTER_MOVES)


def _is_about(told: Told, subject: Told) -> bool:
    """The same throw, though it may be read otherwise, or made whole by dice that showed later."""
    tracks = {each.track for each in subject.fallen}
    takes_it_in = bool(tracks) and tracks <= {each.track for each in told.fallen if each.track}
    same_dice = sorted(dice_of(told.move)) == sorted(dice_of(subject.move)) != []
    return told.sighting == subject.sighting or takes_it_in or same_dice


def _kind(subject: Told, close: Sequence[PlayedStory], place: int) -> Kind:
    if isinstance(subject.move, Farkle) or subject.doubt == "unseen":
        return "unseen"
    if subject.doubt == "count":
        return "count"
    same = [each for each in close if each.story.told[place:] and _is_about(each.story.told[place], subject)]
    if any(isinstance(each.story.told[place].move, Farkle) for each in same):
        return "before"
    if len(same) < len(close):
        return "throw"
    if len({each.befores[place].turn.seat for each in same}) > 1:
        return "who"
    return "die" if all(each.story.told[place].conclusions == subject.conclusions for each in same) else "before"


def _stakes_of_six(game: Game, best: PlayedStory) -> Iterator[Question | None]:
    """Only as the throw lands, so that a question which has been answered is not asked again."""
    for told, before in list(zip(best.story.told, best.befores, strict=True))[-1:]:
        if told.sighting == game.watch.sightings and _is_offered_all(before) and Stakes() not in told.conclusions:
            throw = game.find(game.watch.entries.get(told.key, 0))
            yield throw and stakes_question(game, throw)


def _is_offered_all(state: State) -> bool:
    return state.offer is not None and state.offer.dice == state.rules.dice
