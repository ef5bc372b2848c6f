"""A player who answers questions truthfully, and otherwise does not check the screen."""

from collections import Counter
from collections.abc import Iterator

from scorekeeper.commands.play import play
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.referee.asking import Question
from scorekeeper.referee.prompts import prompts
from scorekeeper.referee.questions import open_question
from scorekeeper.rules.dice import dice_text
from scorekeeper.rules.scoring import legal_keeps

EXPECTED_KINDS = ("hot_dice", "ending", "last_farkle", "bank")  # no camera can settle these
_LOOK_AHEAD = 3


def standing(game: Game) -> tuple[object, ...]:
    """All that the score depends on from here."""
    state = game.state
    dice = state.open_throw.dice if state.open_throw else ()
    throw = sorted(die.value for die in dice), [keep.points for keep in legal_keeps(game.rules, dice)] if dice else []
    return [seat.total for seat in state.seats], state.turn.seat, state.turn.points, throw, state.winner


def _answers(question: Question, faces: str) -> Iterator[str]:
    yield from (f"answer {question.id} {choice.id}" for choice in question.choices)
    yield f"answer {question.id} dice {faces}"


def _way_to(game: Game, truth: Game, faces: str, depth: int) -> list[tuple[Question, str]] | None:
    """The fewest answers after which the table shows the truth."""
    question = open_question(game)
    if question is None:
        if standing(game) == standing(truth):
            return []
        question = next(iter(prompts(game)), None)
    if question is None or depth == 0:
        return None
    ways = []
    for answer in _answers(question, faces):
        try:
            rest = _way_to(play(game, answer), truth, faces, depth - 1)
        except ScorekeeperError:
            continue
        if rest is not None:
            ways.append([(question, answer), *rest])
    return min(ways, key=len, default=None)


def answer_truthfully(game: Game, truth: Game, counts: Counter[str]) -> Game | None:
    """The game once every question is answered, or None if no answers bring it to the truth."""
    throw = truth.state.latest_throw
    way = _way_to(game, truth, dice_text(throw.dice) if throw else "", _LOOK_AHEAD)
    if way is None:
        return None
    for question, answer in way:
        game = play(game, answer)
        counts["taps"] += 2 if " dice " in answer else 1
        counts["questions"] += question.kind not in EXPECTED_KINDS
        counts[f"asked: {question.kind}"] += 1
    return game
