"""Camera and hand entry mix freely, and a throw entered both ways counts once."""

from contextlib import suppress
from functools import reduce

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, Move, Roll, TurnMove, dice_of
from scorekeeper.game.sighting import Sighting, faces
from scorekeeper.game.state import TurnThrow
from scorekeeper.referee import costs
from scorekeeper.referee.conclusions import within_turn
from scorekeeper.rules.dice import Dice, are_among, without
from scorekeeper.rules.scoring import as_counted

SAME_DICE_SECONDS = 30.0  # the very same dice within this time are the same throw
SAME_FARKLE_SECONDS = 8.0  # a farkle tapped this soon after the camera's is that farkle
CAMERA_LAG_SECONDS = 2.0  # how long the camera can trail a person who enters a throw at once


def _unmatched_throw(game: Game, source: str) -> TurnThrow | None:
    throw = game.state.latest_throw
    return throw if throw and throw.origin.source == source and not game.is_confirmed(throw.origin.entry) else None


def already_seen(game: Game, move: Move, now: float) -> int:
    """The entry in which the camera has already scored this move made by hand, or 0."""
    if (throw := _unmatched_throw(game, "camera")) is None or game.state.over:
        return 0
    age = now - game.time_of(throw.origin)
    if isinstance(move, Roll) and sorted(as_counted(game.state.rules, move.dice)) == sorted(throw.dice):
        return throw.origin.entry if game.state.open_throw or age <= SAME_DICE_SECONDS else 0
    return throw.origin.entry if isinstance(move, Farkle) and throw.farkle and age <= SAME_FARKLE_SECONDS else 0


def misread_throw(game: Game, move: Move) -> int:
    """Nobody throws the same number of dice twice running, short of all: these put the camera's throw right."""
    throw, dice = game.state.open_throw, as_counted(game.state.rules, dice_of(move))
    if not (throw and throw.origin.source == "camera" and isinstance(move, Roll) and len(dice) == throw.count):
        return 0
    return throw.origin.entry if throw.count < game.rules.dice or len(without(dice, throw.dice)) == 1 else 0


def entered_while_unseen(game: Game, sighting: Sighting, last_seen: float) -> bool:
    """Dice that are found lying there when the picture returns were scored by whoever kept the score meanwhile."""
    if sighting.unseen < costs.UNSEEN_SECONDS or sighting.asked_for or not game.rows:
        return False
    if any(each.tumbled > 0 for each in sighting.arrived):
        return False
    by_hand = (line for line in game.rows[-1].lines if line.origin.source == "hand" and isinstance(line.move, TurnMove))
    return any(game.time_of(line.origin) > last_seen for line in by_hand)


def already_entered(game: Game, sighting: Sighting) -> int:
    """The entry in which a person has already entered the throw that the camera saw, or 0."""
    seen = faces(each for each in sighting.arrived if each.presence > 0)
    dice = as_counted(game.state.rules, seen)[: game.rules.dice]
    if not dice or sighting.asked_for:
        return 0
    if entry := _tapped_farkle(game, sighting, dice):
        return entry
    throw = _unmatched_throw(game, "hand")
    if throw is None:
        return 0
    # While the camera was lost, a throw may have been entered at any time.
    lag = sighting.time - sighting.unseen - game.time_of(throw.origin)
    if throw.whole:
        doubtful = sum(min(each.margin, each.colour_margin) < costs.ASK_WITHIN for each in sighting.arrived)
        misread = (
            len(without(throw.dice, dice)) <= doubtful
            and len(without(dice, throw.dice)) <= doubtful + game.rules.dice - throw.count
        )
        return throw.origin.entry if misread and lag <= SAME_DICE_SECONDS else 0
    fits = len(dice) == throw.count and are_among(throw.dice, dice)
    return throw.origin.entry if fits and lag <= CAMERA_LAG_SECONDS else 0


def _tapped_farkle(game: Game, sighting: Sighting, dice: Dice) -> int:
    last = game.played[-1].steps[-1] if game.played and game.played[-1].steps else None
    if not last or not isinstance(last.move, Farkle) or last.origin.source != "hand":
        return 0
    lag = sighting.time - sighting.unseen - game.time_of(last.origin)
    if not game.is_confirmed(last.origin.entry) and lag <= CAMERA_LAG_SECONDS:
        with suppress(IllegalMove):
            throw = reduce(apply, (*within_turn(last.before, Roll(dice)), Roll(dice)), last.before).latest_throw
            return last.origin.entry if throw and throw.farkle else 0
    return 0
