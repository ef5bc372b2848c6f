"""What each legal keep would come to."""

from itertools import combinations_with_replacement
from typing import Any

from scorekeeper.dice import Dice, Die, dice_text, parse_dice, positions_of
from scorekeeper.fold import bank_refusal, with_best_keep, with_keep
from scorekeeper.game import Game
from scorekeeper.scoring import Keep, as_scored, legal_keeps, score_keep
from scorekeeper.state import UNLOGGED, State, TurnThrow


def keeps_json(state: State) -> list[dict[str, Any]]:
    """The keeps of the open turn's last throw, best first."""
    throw = state.turn.throws[-1]
    return [_keep_json(state, keep, throw.dice) for keep in legal_keeps(state.rules, throw.dice)]


def _keep_json(state: State, keep: Keep, thrown: Dice) -> dict[str, Any]:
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


def _with_next_throw(state: State, dice: Dice) -> State:
    state = with_best_keep(state)
    throw = TurnThrow(dice, max(state.turn.dice_left, len(dice)), UNLOGGED)
    return state.with_turn(throws=(*state.turn.throws, throw))


def entry_json(game: Game, text: str) -> dict[str, Any]:
    """What a half-entered throw is worth. `all` is the keep of every die, if that is legal."""
    dice = as_scored(game.rules, parse_dice(text))
    keeps = keeps_json(_with_next_throw(game.state, dice))
    return {"keeps": keeps, "all": next((keep for keep in keeps if len(keep["dice"]) == len(dice)), None)}


def kept_options(game: Game) -> dict[str, dict[str, Any]]:
    """Every legal `kept` of plain dice, by its sorted text."""
    state = _with_next_throw(game.state, ())
    faces = [Die(value) for value in range(1, 7)]
    return {
        dice_text(dice): _keep_json(state, keep, dice)
        for count in range(1, state.turn.dice_left + 1)
        for dice in combinations_with_replacement(faces, count)
        if (keep := score_keep(game.rules, dice))
    }
