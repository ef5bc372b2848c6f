"""The keeps and banks that must have happened before a move, when nobody tapped them. Each is stored once drawn."""

from collections.abc import Sequence
from typing import Any

import msgspec

from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, Entry, Slot, slot_of
from scorekeeper.game.moves import GiveTurn, Move, Pass
from scorekeeper.game.playback import Played, play_slot
from scorekeeper.game.state import State
from scorekeeper.referee.by_count import drawn_afresh


def concluded(game: Game, drafts: Sequence[Entry], now: float) -> Game:
    """Adds one change to the log. An earlier conclusion stands while it fits and its grounds are unchanged."""
    if not any(draft.action in CHANGES for draft in drafts):
        return game.with_entries(drafts, now)
    is_correction = any(draft.action != "move" for draft in drafts)
    earlier = {played.slot.origin.entry: played for played in game.played} if is_correction else {}

    def play(state: State, slot: Slot, previous: Played | None) -> Played:
        old = earlier.get(slot.origin.entry)
        if old and old.slot == slot and not old.conflict and not (previous and previous.turn_is_owed):
            played = play_slot(state, slot, previous)
            if not played.conflict and _grounds(played) == _grounds(old):
                return played
        return drawn_afresh(state, slot, previous)

    return game.with_entries(drafts, now, play)


def try_next(game: Game, draft: Entry) -> Played:
    """What would come of this as the next move."""
    return drawn_afresh(game.state, slot_of(draft), game.played[-1] if game.played else None)


def try_instead(played: Played, draft: Entry) -> Played:
    return drawn_afresh(played.before, slot_of(draft), None)


def _grounds(played: Played) -> tuple[object, ...]:
    """The throw that a move's conclusions came from, and how it had left the turn."""
    state, throw = played.before, played.before.latest_throw
    # A turn was given up only for want of points to bank, and given to a player only because it was another's.
    why = [
        (state.turn.points, state.least_bank, state.turn.seat)
        for each in played.slot.conclusions
        if isinstance(each, Pass | GiveTurn)
    ]
    last = throw and (throw.origin.entry, throw.dice, throw.kept)
    return last, state.turn.begun, state.turn.dice_left, state.offer and state.offer.dice, why


def edited(played: Played, move: Move | None = None, **clues: Any) -> Entry:
    """The entry that gives an earlier one another move, or other clues."""
    slot = played.slot
    return Entry("edit", move or slot.move, slot.origin.entry, msgspec.structs.replace(slot.clues, **clues))
