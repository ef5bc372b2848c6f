"""A player who answers questions truthfully, and otherwise does not check the screen."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.commands.play import play
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, Roll, dice_of
from scorekeeper.rules.dice import Dice, dice_text
from scorekeeper.rules.scoring import as_counted, best_keep

_MOST_ANSWERS = 6


class Throw(NamedTuple):
    standing: tuple[int, ...]  # who threw and what was at stake, which shows what was kept and banked before it
    dice: Dice


def throws_of(game: Game) -> list[Throw]:
    return [
        Throw(
            (step.before.turn.seat, step.before.turn.points, *(seat.total for seat in step.before.seats)),
            tuple(sorted(as_counted(game.rules, dice_of(step.move)))),
        )
        for step in game.steps
        if isinstance(step.move, Roll | Farkle)
    ]


def _truthfulness(game: Game, truth: Game) -> tuple[int, int, int]:
    """How far the true game has been followed, with how few throws beyond that, and how many with the very faces.

    A slip that changed no score brings no question, and must not cloud the answers that come after it.
    """

    def worth(throw: Throw) -> tuple[int, int]:
        keep = best_keep(game.rules, throw.dice)
        return len(throw.dice), keep.points if keep else 0

    def is_as_good(one: Throw, real: Throw) -> bool:
        # Told of a farkle that the camera missed, nobody types in its dice.
        return one.standing == real.standing and (worth(one) == worth(real) or not one.dice)

    told, true = throws_of(game), throws_of(truth)
    for beyond, one in enumerate(reversed(told)):
        if reached := [count for count, real in enumerate(true, start=1) if is_as_good(one, real)]:
            return reached[-1], -beyond, len(set(told) & set(true))
    return 0, -len(told), 0


def answer_truthfully(game: Game, truth: Game, now: float, counts: Counter[str]) -> Game:
    for _ in range(_MOST_ANSWERS):
        if not game.questions:
            break
        question = game.questions[0]
        recent = [throw.dice for turn in truth.state.turns[-3:] for throw in turn.throws]
        shown = sorted(as_counted(game.rules, (each.die for each in question.dice)))
        as_shown = [dice for dice in recent if sorted(dice) == shown]  # nobody types other dice over a true picture
        typed = [f"dice {dice_text(dice)}" for dice in as_shown or recent]
        answered = {}
        for answer in (*map(str, range(1, len(question.answers) + 1)), *typed):
            with suppress(ScorekeeperError):
                answered[answer] = play(game, f"answer {question.id} {answer}", now=now)
        best = max(answered, key=lambda answer: _truthfulness(answered[answer], truth))
        game = answered[best]
        counts.update({"questions": 1, "taps": 3 if best in typed else 1, f"asked: {question.kind}": 1})
    return game
