"""Where a rematch began. An idle throw of all the dice just before it looks like its first, so that may be asked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Begin, dice_of
from scorekeeper.game.playback import written
from scorekeeper.game.question import Answer, Question, ShownDie
from scorekeeper.game.sheet import Line, Row, Rows
from scorekeeper.game.state import State
from scorekeeper.referee.retelling import moved_along


def question_between(game: Game, rival: Game) -> Question | None:
    """If they begin with different throws, and differ in a score or a player by the first turn that they share."""
    own, rivals = ([_first_sighting(row) for row in each.rows] for each in (game, rival))
    shared = next((number for number in own if number in rivals), None)
    if shared is None or own[0] == rivals[0]:
        return None
    counts = own.index(shared), rivals.index(shared)
    if _standing(game.state_before(counts[0])) == _standing(rival.state_before(counts[1])):
        return None
    answers = _as_an_answer(game, game, counts[0]), _as_an_answer(game, rival, counts[1])
    earlier = min(game, rival, key=lambda each: _first_sighting(each.rows[0]))
    throw = earlier.steps[0]
    return Question(
        "first_throw",
        answers,
        sightings=tuple(sorted({number for answer in answers for number in _sightings(answer.lines)})),
        rests_on=game.steps[0].origin.entry,
        time=earlier.time_of(throw.origin),
        dice=tuple(map(ShownDie, dice_of(throw.move))),
        picture=throw.origin.picture,
    )


def begins_with_its_dice(question: Question, answer: Answer) -> bool:
    return min(question.sightings, default=0) in _sightings(answer.lines)


def first_turns(game: Game, answer: Answer) -> Rows:
    """Those that come before the shared ones, by this answer."""
    with suppress(IllegalMove):  # an imported question can hold anything
        if answer.seat is not None and answer.lines:
            return written((), game.start, [Line(Begin(answer.seat, answer.seat)), *answer.lines])
    return ()


def with_first_turns(game: Game, question: Question, answer: Answer) -> Rows:
    """The sheet as this answer leaves it."""
    if answer == question.answers[0]:
        return game.rows
    first = first_turns(game, answer)
    state = game.trying(first).state if first else apply(game.start, Begin(answer.seat or 0, answer.seat or 0))
    return *first, *moved_along(game.rows[_disputed(game, question) :], state)


def is_overtaken(question: Question, before: Game, after: Game) -> bool:
    """Whether a person has changed a turn that an answer would write again, or put another in front."""
    count = _disputed(before, question)
    are_alike = before.rows[:count] == after.rows[:count]
    return not are_alike or [row.id for row in before.rows[:1]] != [row.id for row in after.rows[:1]]


def _disputed(game: Game, question: Question) -> int:
    """How many rows the sheet has before the shared turns."""
    return max((at + 1 for at, row in enumerate(game.rows) if _first_sighting(row) in question.sightings), default=0)


def _sightings(lines: Sequence[Line]) -> Iterator[int]:
    return (line.origin.sighting for line in lines if line.origin.sighting)


def _first_sighting(row: Row) -> int:
    return next(_sightings(row.lines), 0)


def _standing(state: State) -> tuple[str, dict[str, int]]:
    return state.player.name, {seat.name: seat.total for seat in state.seats}


def _as_an_answer(game: Game, telling: Game, turns: int) -> Answer:
    """The first turns of `telling`, whose players may be numbered otherwise, as new lines for `game`."""
    starter = next(seat.number for seat in game.first_seats if seat.name == telling.first_seats[0].name)
    lines = (line for row in telling.rows[:turns] for line in row.lines)
    return Answer(tuple(Line(line.move, structs.replace(line.origin, entry=0)) for line in lines), starter)
