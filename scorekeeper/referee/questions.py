"""Questions as stored facts: making one, finding it on the sheet, and what an answer does there."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, get_args

from msgspec import structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game, Position
from scorekeeper.game.moves import Bank, Move, Roll, Stakes, dice_of
from scorekeeper.game.question import Answer, Question, ShownDie
from scorekeeper.game.sheet import Line, Row, Rows
from scorekeeper.game.state import State
from scorekeeper.referee.conclusions import as_inferred
from scorekeeper.referee.first_throw import is_overtaken
from scorekeeper.referee.retelling import BEFORE_ALL, cut_after, deal, lines_back_from, move_before, retold

MOST_ANSWERS = 3
SIX_DICE_STAKES = "six_dice_stakes"  # the setting that says what a table does after a bank of hot dice
StakesHabit = Literal["never", "always", "ask"]
STAKES_HABITS: tuple[StakesHabit, ...] = get_args(StakesHabit)  # in the order of that question's answers


def gist(lines: Iterable[Line]) -> object:
    """The same for the same dice in any order."""
    return tuple((type(line.move), tuple(sorted(dice_of(line.move)))) for line in lines)


def question_about(game: Game, about: Question, after: Position, choices: Iterable[Sequence[Line]]) -> Question | None:
    """With an answer for each of these choices of what followed `after`, if two of them are legal."""
    start, answers = cut_after(game, after), dict[object, Answer]()
    for lines in choices:
        with suppress(IllegalMove):
            answers.setdefault(gist(lines), _answer(start, lines))
    if len(answers) < 2:
        return None
    entry = game.rows[after.row].lines[after.line].origin.entry if after.row >= 0 else 0
    question = structs.replace(about, answers=tuple(answers.values())[:MOST_ANSWERS], after=entry)
    throw = _first_throw(game, question)
    return structs.replace(question, rests_on=game.rows[throw.row].lines[throw.line].origin.entry if throw else entry)


def _answer(start: Game, lines: Sequence[Line]) -> Answer:
    rows, hints = list(start.rows[-1:]), list[Move]()
    state = deal(rows, start.state, lines, hints)
    if hints:  # a bank with no throw after it
        state = start.trying(retold(start, move_before(start, Position(len(start.rows), 0)), lines).rows).state
    count = state.turns_finished + state.turn.begun - start.state.turns_finished
    turns = [turn for turn, _ in zip(with_best_keep(state).turns_newest_first(), range(count), strict=False)]
    own = state.turn if hints or not turns else turns[0]
    bank = next((turn for turn in turns if turn.outcome == "bank"), None)
    farkler = next((turn.seat for turn in reversed(turns) if turn.outcome == "farkle"), None)
    banker, banked = (bank.seat, bank.points) if bank else (None, 0)
    return Answer(tuple(lines), own.seat, own.points, own.outcome == "farkle", banker, banked, farkler)


def _first_throw(game: Game, question: Question) -> Position | None:
    """Of those on the sheet that the question is about."""
    first = None
    for at, line in lines_back_from(game, Position(len(game.rows), 0)):
        if line.origin.sighting in question.sightings:
            first = at
        elif 0 < line.origin.sighting < min(question.sightings, default=0):
            break
    return first


def place_of(game: Game, question: Question) -> Position | None:
    """The move that its answers follow, unless that has been taken off the sheet."""
    if throw := _first_throw(game, question):
        return move_before(game, throw)
    return game.find(question.after) if question.after else BEFORE_ALL


def turn_of(game: Game, question: Question) -> int | None:
    """The row that holds its throw or, if that was not scored, the turn that it would have been part of."""
    if throw := _first_throw(game, question):
        return throw.row
    after = place_of(game, question)
    if after is None:
        return None
    at = after.row + (not cut_after(game, after).state.turn.begun)
    return next((row for row in range(at, len(game.rows)) if game.rows[row].seat is not None), None)


def with_answer(game: Game, question: Question, lines: Sequence[Line]) -> Rows:
    """The sheet as this answer leaves it."""
    rows, told_in = retold(game, place_of(game, question) or BEFORE_ALL, lines, question.sightings)
    return vouched(rows, told_in)


def vouched(rows: Sequence[Row], at: int | None) -> Rows:
    return tuple(structs.replace(row, vouched=True) if place == at else row for place, row in enumerate(rows))


def overtaken(before: Game, after: Game, corrected: Iterable[int] = ()) -> tuple[int, ...]:
    """The questions that a person's change closes: those about the rows with these ids, and any that no longer fit."""
    corrected = set(corrected)

    def is_closed(question: Question) -> bool:
        row = turn_of(before, question)
        if question.kind == "stakes_habit":
            return place_of(after, question) is None
        if question.kind == "first_throw":
            return is_overtaken(question, before, after)
        return (row is not None and before.rows[row].id in corrected) or not _still_fits(after, question)

    return tuple(question.id for question in before.questions if is_closed(question))


def _still_fits(game: Game, question: Question) -> bool:
    """Whether two of its answers can still be given, and mean what they say."""
    if (after := place_of(game, question)) is None:
        return False
    start = cut_after(game, after)
    return sum(can_be_given(start, question, answer) for answer in question.answers) > 1


def can_be_given(start: Game, question: Question, answer: Answer) -> bool:
    """`start` is the game up to the question's place. A die's value is the same whoever threw it."""
    with suppress(IllegalMove):
        now = _answer(start, answer.lines)
        return question.kind == "die" or not answer.lines or now.seat == answer.seat
    return False


def stakes_question(game: Game, throw: Position) -> Question | None:
    """Whether a turn that began with all the dice, after a bank of hot dice, took over that bank."""
    habit = game.settings.get(SIX_DICE_STAKES)
    if habit in ("always", "never"):
        return None
    line, after = game.rows[throw.row].lines[throw.line], move_before(game, throw)
    lead: list[Move] = [Bank()] if cut_after(game, after).state.turn.begun else []
    choices = [
        [*as_inferred(lead + taken), structs.replace(line, origin=structs.replace(line.origin, entry=0))]
        for taken in ([], [Stakes()])
    ]
    about = Question(
        "stakes" if habit == "ask" else "stakes_habit",
        (),
        sightings=(line.origin.sighting,),
        time=game.time_of(line.origin),
        dice=tuple(map(ShownDie, dice_of(line.move))),
        picture=line.origin.picture,
    )
    question = question_about(game, about, after, choices)
    if question and habit != "ask":
        return structs.replace(question, answers=(*question.answers, question.answers[0]))
    return question


def stakes_not_seen(game: Game, question: Question) -> Iterator[int]:
    """The rows, from this question's on, that the camera began with all the dice when all were on offer."""
    for at in range(turn_of(game, question) or 0, len(game.rows)):
        row, state = game.rows[at], game.played[at].before
        if row.lines and row.lines[0].origin.source == "camera" and _passes_up_all_the_dice(state, row.lines[0].move):
            yield at


def _passes_up_all_the_dice(state: State, move: Move) -> bool:
    return isinstance(move, Roll) and state.offer is not None and state.offer.dice == len(move.dice) == state.rules.dice
