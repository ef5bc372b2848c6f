"""A player who answers questions truthfully, and otherwise does not check the screen."""

from collections import Counter
from contextlib import suppress

from scorekeeper.commands.play import play
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, Roll, dice_of
from scorekeeper.referee.questions import open_question
from scorekeeper.rules.dice import dice_text
from scorekeeper.rules.scoring import as_counted

_MOST_ANSWERS = 6


def throws_of(game: Game) -> list[tuple[object, ...]]:
    """Each throw, with who threw it and what was at stake, which shows what was kept and banked before it."""
    return [
        (
            step.before.turn.seat,
            step.before.turn.points,
            tuple(seat.total for seat in step.before.seats),
            tuple(sorted(as_counted(game.rules, dice_of(step.move)))),
        )
        for step in game.steps
        if isinstance(step.move, Roll | Farkle)
    ]


def _truthfulness(game: Game, truth: Game) -> tuple[int, int]:
    told, true = throws_of(game), throws_of(truth)
    # Told of a farkle that the camera missed, nobody types in its dice.
    agree = [one == other or (one[:3] == other[:3] and not one[3]) for one, other in zip(told, true, strict=False)]
    return agree.index(False) if False in agree else len(agree), -abs(len(told) - len(true))


def answer_truthfully(game: Game, truth: Game, now: float, counts: Counter[str]) -> Game:
    for _ in range(_MOST_ANSWERS):
        if (question := open_question(game)) is None:
            break
        typed = [f"dice {dice_text(throw.dice)}" for turn in truth.state.turns[-3:] for throw in turn.throws]
        answered = {}
        for answer in (*(choice.id for choice in question.choices), *typed):
            with suppress(ScorekeeperError):
                answered[answer] = play(game, f"answer {question.id} {answer}", now=now)
        best = max(answered, key=lambda answer: _truthfulness(answered[answer], truth))
        game = answered[best]
        counts.update({"questions": 1, "taps": 3 if best in typed else 1, f"asked: {question.kind}": 1})
    return game
