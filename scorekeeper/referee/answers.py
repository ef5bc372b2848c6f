"""Takes a person's answer to a question. The referee never changes what was answered."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from scorekeeper.errors import StaleVersion
from scorekeeper.game.game import Game, Position
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import Bank, DiceLeft, Pass, Roll, Stakes
from scorekeeper.game.question import Answer, Question
from scorekeeper.game.sheet import Line, Row
from scorekeeper.game.sighting import Story
from scorekeeper.game.state import Origin
from scorekeeper.messages import say
from scorekeeper.referee import doubts, referee, stories
from scorekeeper.referee.conclusions import as_inferred
from scorekeeper.referee.first_throw import begins_with_its_dice, with_first_turns
from scorekeeper.referee.questions import (
    SIX_DICE_STAKES,
    STAKES_HABITS,
    StakesHabit,
    can_be_given,
    gist,
    overtaken,
    place_of,
    stakes_not_seen,
    stakes_question,
    turn_of,
    vouched,
    with_answer,
)
from scorekeeper.referee.retelling import BEFORE_ALL, cut_after
from scorekeeper.rules.dice import Dice, parse_dice
from scorekeeper.rules.scoring import as_scored
from scorekeeper.words import split_verb


def answer(game: Game, text: str, now: float, source: str = "hand") -> Game:
    """`text` is a question's id, then an answer's number, `no` for no throw, or `dice` and the dice as they fell."""
    question_id, rest = split_verb(text)
    choice, typed = split_verb(rest)
    question = next((each for each in game.questions if str(each.id) == question_id), None)
    if question is None:
        raise StaleVersion(say("That question has already been answered"))
    entry = Entry("answer", time=now, source=source, closed=(question.id,))
    if question.kind == "first_throw":
        return _logged(game, with_first_turns(game, question, _of_the_first_throw(question, choice)), entry)
    if choice in ("dice", "no"):
        lines = _with_dice(question, as_scored(game.state.rules, parse_dice(typed))) if choice == "dice" else []
    else:
        numbered = {str(number): each for number, each in enumerate(question.answers, start=1)}
        if choice in numbered and question.kind == "stakes_habit":
            return _with_habit(game, question, STAKES_HABITS[int(choice) - 1], entry)
        start = cut_after(game, place_of(game, question) or BEFORE_ALL)
        if choice not in numbered or not can_be_given(start, question, numbered[choice]):
            raise StaleVersion(say("That is not one of this question's answers"))
        lines = list(numbered[choice].lines)
    if told := _by_the_stories(game, question, lines, entry):
        return told
    game = stories.with_watch(game, stories=tuple(_settled(each, question) for each in game.watch.stories))
    return _logged(game, with_answer(game, question, lines), entry)


def _of_the_first_throw(question: Question, choice: str) -> Answer:
    for number, each in enumerate(question.answers, start=1):
        if choice == str(number) or (choice == "no" and not begins_with_its_dice(question, each)):
            return each
    raise StaleVersion(say("That is not one of this question's answers"))


def _with_dice(question: Question, dice: Dice) -> list[Line]:
    """The throw is as the best guess placed it, with other dice."""
    guess = next((each.lines for each in question.answers if each.lines), ())
    lead = [line for line in guess if line.is_inferred and not isinstance(line.move, DiceLeft)]
    if guess and isinstance(throw := guess[-1].move, Roll) and len(throw.dice) != len(dice):
        lead = [line for line in lead if not isinstance(line.move, Bank | Pass | Stakes)]
    return [*lead, Line(Roll(dice), Origin(0, "camera", question.picture, max(question.sightings, default=0)))]


def _logged(game: Game, rows: Sequence[Row], entry: Entry) -> Game:
    def change(game: Game) -> Game:
        closed = dict.fromkeys((*entry.closed, *overtaken(game, game.trying(rows))))
        return game.with_rows(rows, structs.replace(entry, closed=tuple(closed)))

    return referee.around_a_persons_change(game, change, entry.time)


def _by_the_stories(game: Game, question: Question, lines: Sequence[Line], entry: Entry) -> Game | None:
    """While a story that agrees with the answer is alive, it knows best what followed, and who sits where."""
    agreeing = [
        _settled(each, question) for each in game.watch.stories if doubts.gist_in(each, question) == gist(lines)
    ]
    if question.id not in game.watch.asked or not (agreeing := stories.best_few(game, agreeing)):
        return None
    since, best = game.version, agreeing[0]
    rows = stories.rows_told(game, best)
    rows = vouched(rows, turn_of(game.trying(rows), question) if lines else None)
    closed = dict.fromkeys((*entry.closed, *overtaken(game, game.trying(rows))))
    game = stories.with_stories(game.with_rows(rows, structs.replace(entry, closed=tuple(closed))), agreeing)
    game = referee.asking(game, doubts.new_questions(game, entry.time), entry.time, since)
    answered = sum(told.sighting <= max(question.sightings) for told in best.told)
    if answered == len(best.told):
        game = stories.restarted(game, keeping_short=True)
    else:
        game = stories.fixed_up_to(
            game, [each for each in agreeing if not doubts.told_in(each, question)[answered:]], answered
        )
    return referee.at_rest(game, entry.time)


def _settled(story: Story, question: Question) -> Story:
    told = (structs.replace(each, doubt="") if each.sighting in question.sightings else each for each in story.told)
    is_about_short = story.short and story.short.number in question.sightings
    return structs.replace(story, told=tuple(told), short=None if is_about_short else story.short)


def _with_habit(game: Game, question: Question, habit: StakesHabit, entry: Entry) -> Game:
    """It holds for this turn and any like it since."""
    game = replace(game, settings={**game.settings, SIX_DICE_STAKES: habit})
    rows, unseen = list(game.rows), list(stakes_not_seen(game, question))
    for at in unseen if habit == "always" else ():
        taking = as_inferred([Stakes(game.rules.dice)], rows[at].lines[0].origin.entry)
        rows[at] = rows[at].holding((*taking, *rows[at].lines))
    since, game = game.version, _logged(game, rows, entry)
    asked = [stakes_question(game, Position(at, 0)) for at in unseen] if habit == "ask" else []
    return game.with_questions(filter(None, asked), entry.time, since=since)
