"""A game as its throws, for comparing it with the true one."""

from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, Move, Roll, dice_of
from scorekeeper.game.state import State
from scorekeeper.rules.dice import Dice
from scorekeeper.rules.scoring import as_counted


class Throw(NamedTuple):
    standing: tuple[int, ...]  # who threw and what was at stake, which shows what was kept and banked before it
    dice: Dice


def throw_of(before: State, move: Move | None) -> Throw:
    standing = before.turn.seat, before.turn.points, *(seat.total for seat in before.seats)
    return Throw(standing, tuple(sorted(as_counted(before.rules, dice_of(move)))))


def throws_of(game: Game) -> list[Throw]:
    return [throw_of(step.before, step.move) for step in game.steps if isinstance(step.move, Roll | Farkle)]
