"""Camera and hand entry mix freely, and a throw entered both ways counts once."""

from scorekeeper.errors import GameOver, IllegalMove
from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import Farkle, Keep, Kept, Move, Roll, dice_of
from scorekeeper.game.playback import made_now
from scorekeeper.game.sighting import Sighting, faces
from scorekeeper.game.state import TurnThrow
from scorekeeper.referee import costs
from scorekeeper.referee.conclusions import edited, try_instead, try_next
from scorekeeper.rules.dice import Dice, are_among, without
from scorekeeper.rules.scoring import as_counted

SAME_DICE_SECONDS = 30.0  # the very same dice within this time are the same throw
SAME_FARKLE_SECONDS = 8.0  # a farkle tapped this soon after the camera's is that farkle
CAMERA_LAG_SECONDS = 2.0  # how long the camera can trail a person who enters a throw at once


def _unmatched_throw(game: Game, source: str) -> TurnThrow | None:
    throw = game.state.latest_throw
    return throw if throw and throw.origin.source == source and not game.is_confirmed(throw.origin.entry) else None


def _time_of(game: Game, entry: int) -> float:
    return game.entries[entry - 1].time


def after_camera(game: Game, move: Move, now: float) -> list[Entry]:
    """The entries for a move made by hand, where the camera's last throw changes its meaning; else none."""
    state = game.state
    throw = state.latest_throw
    if throw is None or throw.origin.source != "camera" or state.winner is not None:
        return []
    entry, dice = throw.origin.entry, as_counted(state.rules, dice_of(move))
    if _unmatched_throw(game, "camera"):
        age = now - _time_of(game, entry)
        same_dice = isinstance(move, Roll) and sorted(dice) == sorted(throw.dice)
        if same_dice and (state.open_throw or age <= SAME_DICE_SECONDS):
            return [Entry("confirm", target=entry)]
        if isinstance(move, Farkle) and throw.farkle and age <= SAME_FARKLE_SECONDS:
            return [Entry("confirm", target=entry)]
    if isinstance(move, Kept) and state.open_throw and are_among(dice, throw.dice):
        apply(state, Keep(dice))
        return [made_now(state, Keep(dice))]
    if not isinstance(move, Roll) or not state.turn.begun:
        return []
    # Nobody throws the same number of dice twice running, short of six: this is the camera's throw, put right.
    misread = len(dice) == throw.count and (throw.count < game.rules.dice or len(without(dice, throw.dice)) == 1)
    seen = game.find(entry)
    if misread and state.open_throw and seen and seen.slot.move:
        draft = edited(seen, Roll(dice))
        played = try_instead(seen, draft)
    else:
        draft = Entry("move", move)
        played = try_next(game, draft)
    if isinstance(played.conflict, GameOver):
        raise IllegalMove(f"A bank by {state.player.name} would end the game: tap Bank if that is what happened")
    if played.conflict:
        raise played.conflict
    return [draft]


def already_entered(game: Game, sighting: Sighting) -> int:
    """The entry in which a person has already entered the throw that the camera saw, or 0."""
    dice = as_counted(game.state.rules, faces(each for each in sighting.arrived if each.presence > 0))[
        : game.rules.dice
    ]
    if not dice or sighting.asked_for:
        return 0
    if entry := _tapped_farkle(game, sighting, dice):
        return entry
    throw = _unmatched_throw(game, "hand")
    if throw is None:
        return 0
    # While the camera was lost, a throw may have been entered at any time.
    lag = sighting.time - sighting.unseen - _time_of(game, throw.origin.entry)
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
    last = game.played[-1].slot if game.played else None
    if not last or not isinstance(last.move, Farkle) or last.origin.source != "hand":
        return 0
    entry = last.origin.entry
    if game.is_confirmed(entry) or sighting.time - sighting.unseen - _time_of(game, entry) > CAMERA_LAG_SECONDS:
        return 0
    instead = try_instead(game.played[-1], Entry("move", Roll(dice)))
    throw = None if instead.conflict else instead.after.latest_throw
    return entry if throw and throw.farkle else 0
