"""What to ask: where close stories part, and about throws that wait for a person's word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from scorekeeper.game.fold import apply, bank_refusal, with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import SAME_TURN, Clues, Entry
from scorekeeper.game.moves import Bank, Farkle, Keep, Pass, Roll, Stakes, dice_of
from scorekeeper.game.playback import made_now
from scorekeeper.game.sighting import SightedDie, Story, Told, faces
from scorekeeper.game.state import State
from scorekeeper.referee import costs
from scorekeeper.referee.stories import Telling, parting, tell
from scorekeeper.rules.dice import dice_words, without_red
from scorekeeper.rules.scoring import as_counted
from scorekeeper.words import count_of_dice, listed

_MOST_CHOICES = 4


@dataclass(frozen=True)
class Choice:
    id: str
    label: str
    stories: tuple[Story, ...] = ()  # those that agree with it
    entries: tuple[Entry, ...] = ()  # or else, what it adds to the log


@dataclass(frozen=True)
class Question:
    id: str
    kind: str
    text: str
    choices: tuple[Choice, ...]  # the best guess first
    dice: tuple[SightedDie, ...] = ()
    picture: str = ""
    due: bool = True  # until then it is a note that play can ignore, since later throws may settle it
    entry: int | None = None  # of the throw whose dice a person can put right; 0 if it is not in the log


def open_question(game: Game) -> Question | None:
    return next((question for question in questions(game) if question.due), None)


@lru_cache(maxsize=4)
def questions(game: Game) -> tuple[Question, ...]:
    """Earliest first."""
    if game.set_aside != "playing":
        return ()
    watch = game.watch
    if len(watch.stories) == 1 and not (
        watch.stories[0].told or watch.stories[0].short or watch.waiting or game.state.turn.throws
    ):
        return ()
    best, *rivals = tell(game, watch.stories)
    close = (
        rival
        for rival in rivals
        if _is_close(game, best, rival) and not rival.story.short and rival.outcome != best.outcome
    )
    places = {parting(best.story, rival.story, _gist) for rival in close}
    places |= {place for place, told in enumerate(best.story.told) if told.doubt in ("count", "unseen")}
    found = [_at(game, place, [best, *rivals]) for place in sorted(places)]
    earliest = {question.id: question for question in reversed(found)}  # stories can part twice over one throw
    found = [each for each in found if each is earliest[each.id] and (each.due or each.kind != "throw")]
    return *found, *_held(game), *_short(best), *_last_bank(game)


def _is_close(game: Game, best: Telling, rival: Telling) -> bool:
    """A question that has been put stays until it is answered, or later play leaves no doubt."""
    if not costs.ASK_WITHIN <= rival.story.cost < costs.STAYS_ASKED_WITHIN:
        return rival.story.cost < costs.ASK_WITHIN
    place = parting(best.story, rival.story, _gist)
    tolds = [told for each in (best, rival) for told in each.story.told[place : place + 1]]
    if tolds and _subject(tolds).key in game.watch.asked:
        return True
    return rival.story.cost < costs.DIE_IN_DOUBT and len(tolds) == 2 and _differ_in_a_value(*tolds)


def _subject(tolds: Sequence[Told]) -> Told:
    """Of the moves at which stories part, the one to ask about."""
    return min(tolds, key=lambda told: (told.key.startswith("e"), told.time, not told.fallen))


def _differ_in_a_value(one: Told, other: Told) -> bool:
    same_throw = (one.fallen, one.conclusions) == (other.fallen, other.conclusions)
    return same_throw and without_red(dice_of(one.move)) != without_red(dice_of(other.move))


def _gist(told: Told) -> object:
    """The same dice are the same throw, whichever sighting of them a story takes for it."""
    return tuple(sorted(dice_of(told.move))) or told.move, told.conclusions


def _at(game: Game, place: int, tellings: Sequence[Telling]) -> Question:
    best = tellings[0]
    ways: dict[object, list[Telling]] = {}
    for each in tellings:
        if parting(best.story, each.story, _gist) >= place:
            told = next(iter(each.story.told[place:]), None)
            ways.setdefault(told and _gist(told), []).append(each)
    groups = [
        group
        for group in ways.values()
        if group[0] is best or (group[0].story.cost < costs.OFFER_WITHIN and group[0].outcome != best.outcome)
    ]
    close = [group for group in groups if group[0] is best or _is_close(game, best, group[0])]
    tolds = [told for group in (close if close[1:] else groups) for told in group[0].story.told[place : place + 1]]
    subject = _subject(tolds)
    choices: dict[str, Choice] = {}
    offered = groups[:_MOST_CHOICES]
    for group in (*offered, *(group for group in ways.values() if group not in offered)):
        name, label = _in_words(group[0], place, subject)
        stories = tuple(_vouched(each.story, place, subject) for each in group)
        known = next((choice for choice in choices.values() if choice.label == label), None)
        if known:
            choices[known.id] = replace(known, stories=known.stories + stories)
        elif group in offered:
            name += str(len(choices)) * (name in choices)
            choices[name] = Choice(name, label, stories)
    entry = game.watch.entries.get(subject.key, 0)
    if "no" not in choices:
        choices["no"] = Choice("no", "Not a throw", entries=(Entry("strike", target=entry),))
    kind, text = _heading(game, subject, [group[0] for group in groups], place)
    if kind == "die" and (first := next(iter(choices.values()))).id != "no":
        choices[first.id] = replace(first, label="Yes")
    due = _is_due(game, best, place, subject, kind)
    fixable = entry if isinstance(subject.move, Roll) and (entry or not best.story.told[place:]) else None
    guessed = zip(subject.fallen, dice_of(subject.move), strict=False)
    dice = tuple(structs.replace(each, die=die) for each, die in guessed)  # as the text has them, not as they were read
    return Question(f"{kind}-{subject.key}", kind, text, tuple(choices.values()), dice, subject.picture, due, fixable)


def _is_due(game: Game, best: Telling, place: int, subject: Told, kind: str) -> bool:
    story, watch = best.story, game.watch
    if story.short and story.short.number == watch.sightings and subject.key == str(watch.sightings):
        return False  # the rest of these dice may be about to land
    if kind in ("die", "count", "unseen") or subject.doubt or game.status == "finished" or subject.key in watch.asked:
        return True
    since = sum(told.time > subject.time + costs.TOGETHER_SECONDS for told in story.told[place:])
    learning_sides = 0 < len(story.habits.sides) < sum(seat.throws_real_dice for seat in best.state.playing)
    patience = costs.ASK_AFTER_MOVES_WITH_SIDES_UNKNOWN if learning_sides else costs.ASK_AFTER_MOVES
    waited = watch.time - max(told.time for told in (subject, *story.told[-1:]))
    return since >= patience or waited >= costs.ASK_AFTER_SECONDS


def _is_about(told: Told, subject: Told) -> bool:
    """The same throw, though it may be read otherwise, or made whole by dice that showed later."""
    tracks = {each.track for each in subject.fallen}
    takes_it_in = bool(tracks) and tracks <= {each.track for each in told.fallen if each.track}
    return told.key == subject.key or takes_it_in or sorted(dice_of(told.move)) == sorted(dice_of(subject.move)) != []


def _heading(game: Game, subject: Told, tellings: Sequence[Telling], place: int) -> tuple[str, str]:
    dice = dice_words(as_counted(game.state.rules, dice_of(subject.move)))
    if not isinstance(subject.move, Roll):
        return "unseen", "The camera missed a moment. Was a throw lost in it?"
    if subject.doubt == "count":
        count = count_of_dice(len(subject.fallen)).capitalize()
        return "count", f"{count} fell, and no legal move leaves that many. What happened?"
    if subject.doubt == "unseen":
        return "unseen", f"The camera missed a moment. Was the next throw {dice}?"
    close = [each for each in tellings if each.story.cost < costs.ASK_WITHIN]
    close = list(tellings[:2]) if len(close) < 2 else close  # one that was asked about, and has since fallen behind
    same = [each for each in close if each.story.told[place:] and _is_about(each.story.told[place], subject)]
    if any(isinstance(told.move, Farkle) for each in close for told in each.story.told[place : place + 1]):
        return "before", f"What came before {dice}?"
    if len(same) < len(close):
        return "throw", f"Was {dice} a throw?"
    names = list(dict.fromkeys(each.played[place].steps[-1].before.player.name for each in same))
    if len(names) > 1:
        return "who", f"Who threw {dice}: {listed(names, 'or')}?"
    if all(each.story.told[place].conclusions == subject.conclusions for each in same):
        return "die", f"Is this {dice}?"
    return "before", f"What came before {dice}?"


def _in_words(telling: Telling, place: int, subject: Told) -> tuple[str, str]:
    """An answer's id and label."""
    told = next(iter(telling.story.told[place:]), None)
    if told is None or told.key.startswith("e") or (told.time > subject.time and not _is_about(told, subject)):
        return "no", "Not a throw" if isinstance(subject.move, Roll) else "No"
    played, words = telling.played[place], []
    *concluded, own = played.steps
    banks = any(isinstance(step.move, Bank) for step in concluded)
    for step in concluded:
        name = step.before.player.name
        if isinstance(step.move, Keep) and not banks:
            hot = len(step.move.dice) == step.before.turn.dice_left
            words.append(f"{name} had hot dice" if hot else f"{name} kept {dice_words(step.move.dice)}")
        elif isinstance(step.move, Bank | Pass | Stakes):
            did = {Bank: f"banked {step.before.turn.points:,}", Pass: "gave the turn up", Stakes: "took the stakes"}
            words.append(f"{name} {did[type(step.move)]}")
    dice, name = as_counted(own.before.rules, dice_of(told.move)), own.before.player.name
    who = "" if words and words[-1].startswith(f"{name} ") else f"{name} "
    these = "these" if sorted(dice_of(told.move)) == sorted(dice_of(subject.move)) else dice_words(dice)
    words.append(f"{who}threw {these}" if dice else f"{who}farkled")
    if not dice:
        return "next-farkle" if concluded else "farkle", " and ".join(words)
    if these != "these" and told.conclusions == subject.conclusions:
        return "other", f"It was {these}"
    return "next" if own.before.turns_finished > played.before.turns_finished else "same", " and ".join(words)


def _vouched(story: Story, place: int, subject: Told) -> Story:
    """Once a person has chosen it, its dice are in no doubt."""
    told = list(story.told)
    if told[place:] and told[place].key == subject.key:
        dice = zip(told[place].fallen, dice_of(told[place].move), strict=False)
        sure = tuple(
            SightedDie(die, each.box, margin=costs.VOUCHED, colour_margin=costs.VOUCHED, track=each.track)
            for each, die in dice
        )
        told[place] = structs.replace(told[place], doubt="", fallen=sure)
    return structs.replace(story, told=tuple(told))


def _held(game: Game) -> Iterator[Question]:
    state = game.state
    if not (game.waiting and game.waiting[0].held and game.status == "playing" and state.player.throws_real_dice):
        return
    sighting, name = game.waiting[0], state.player.name
    dice = tuple(each for each in sighting.arrived if each.presence > 0)
    words = dice_words(as_counted(game.state.rules, faces(dice)))
    choices = [Choice("yes", "Yes, count it"), Choice("no", "Not a throw")]
    text = f"Is this {words}?"
    if sighting.held == "ending":
        ending = Pass() if bank_refusal(state) else Bank()
        did = "give the turn up" if bank_refusal(state) else f"bank {with_best_keep(state).turn.points:,}"
        text = f"Did {name} {did}? {turning_point(state, apply(state, ending))}"
        again = Entry(
            "move", Roll(faces(dice)[: game.rules.dice]), clues=Clues(SAME_TURN, forced=True), picture=sighting.picture
        )
        choices[:1] = (
            Choice("yes", "Yes", entries=(made_now(state, ending),)),
            Choice("same", f"No, still {name}", entries=(again,)),
        )
    elif sighting.held == "same_dice":
        text = f"These are the same dice as last time: {words}. Has {name} thrown them anew?"
    elif sighting.held == "out_of_turn":
        text = f"These dice fell during an earlier turn. Do they count now, with {name} to play?"
    if sighting.held == "out_of_turn" or (
        sighting.held == "same_dice" and (throw := state.latest_throw) and throw.farkle
    ):
        choices.reverse()
    if len(game.waiting) > 2:
        choices.append(Choice("none", f"Drop all {len(game.waiting)} waiting throws"))
    yield Question(
        f"{sighting.held}-{sighting.number}", sighting.held, text, tuple(choices), dice, sighting.picture, entry=0
    )


def _short(best: Telling) -> Iterator[Question]:
    if short := best.story.short:
        words = dice_words(as_counted(best.state.rules, faces(short.dice)))
        text = f"The camera sees {words}, and is waiting for the rest."
        as_it_is = Entry("move", Roll(faces(short.dice)), clues=Clues(forced=True), picture=short.picture)
        counted = Choice("yes", "Count just these", entries=(as_it_is,))
        dropped = Choice("no", "Not a throw", (structs.replace(best.story, short=None),))
        yield Question(
            f"short-{short.number}", "short", text, (dropped, counted), short.dice, short.picture, due=False, entry=0
        )


def _last_bank(game: Game) -> Iterator[Question]:
    """No throw follows a bank that ends the game or hands over to a computer, so the camera can never see it."""
    state = game.state
    throw = state.turn.throws[-1] if state.turn.throws else None
    if game.waiting or not throw or throw.origin.source != "camera" or bank_refusal(state):
        return
    if weight := turning_point(state, apply(state, Bank())):
        name, points = state.player.name, with_best_keep(state).turn.points
        choice = Choice("bank", f"Bank {points:,} for {name}", entries=(made_now(state, Bank()),))
        yield Question(
            f"bank-e{throw.origin.entry}", "bank", f"Does {name} bank {points:,}? {weight}", (choice,), due=False
        )


def turning_point(before: State, after: State) -> str:
    """What makes the end of this turn too weighty to take on the camera's word, if anything does."""
    if after.winner is not None:
        return f"That ends the game, and {after.seats[after.winner].name} wins."
    return "" if after.player.throws_real_dice else f"Then it is {after.player.name}'s turn."
