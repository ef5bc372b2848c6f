"""What each legal keep would come to."""

from typing import Any

from scorekeeper.game.fold import bank_refusal, keeps_of, with_keep
from scorekeeper.game.state import State
from scorekeeper.rules.dice import Dice, positions_of
from scorekeeper.rules.scoring import ScoredKeep


def keeps_json(state: State) -> list[dict[str, Any]]:
    """The keeps of the open turn's last throw, best first."""
    throw = state.turn.throws[-1]
    return [_keep_json(state, keep, throw.dice) for keep in keeps_of(state)]


def _keep_json(state: State, keep: ScoredKeep, thrown: Dice) -> dict[str, Any]:
    after = with_keep(state, keep)
    return {
        "dice": [str(die) for die in keep.dice],
        "positions": positions_of(keep.dice, thrown),
        "points": keep.points,
        "explanation": keep.explanation,
        "turn_points": after.turn.points,
        "dice_left": after.turn.dice_left,
        "can_bank": bank_refusal(after) is None,
    }
