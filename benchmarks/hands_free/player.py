"""A player who answers questions from what they saw at the table, and otherwise does not check the screen."""

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Roll, dice_of
from scorekeeper.game.question import Answer, Question
from scorekeeper.referee.questions import STAKES_HABITS
from scorekeeper.rules.dice import Dice, dice_text


def _dice_in(answer: Answer) -> Dice:
    return next((dice_of(line.move) for line in reversed(answer.lines) if isinstance(line.move, Roll)), ())


def answer_to(question: Question, thrown: Game | None) -> str:
    """`thrown` is the true game just after the throw that is asked about, or None if those dice were only handled.

    The player knows that throw's dice, who threw them and the turn's points, and compares them with what each answer
    shows. They never try an answer out.
    """
    numbered = list(enumerate(question.answers, start=1))
    if question.kind == "stakes_habit":
        return str(STAKES_HABITS.index("ask") + 1)
    if thrown is None:
        return next((str(number) for number, answer in numbered if not answer.lines), "no")
    turn = next(with_best_keep(thrown.state).turns_newest_first())
    dice = turn.throws[-1].dice
    fitting = [
        (answer.seat != turn.seat, answer.points != turn.points, number)
        for number, answer in numbered
        if sorted(_dice_in(answer)) == sorted(dice)
    ]
    return str(min(fitting)[-1]) if fitting else f"dice {dice_text(dice)}"
