"""The keeps and banks that must have happened before a move, when nobody tapped them. Each is stored once drawn."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import msgspec

from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, NEW_TURN, Conclusions, Entry, Slot, slot_of
from scorekeeper.game.moves import Bank, GiveTurn, Keep, Move, Pass, TurnMove, dice_of
from scorekeeper.game.playback import Played, play_slot
from scorekeeper.game.state import State
from scorekeeper.referee.by_count import drawn_afresh
from scorekeeper.rules.dice import Dice, red_twice, without
from scorekeeper.rules.scoring import as_counted, legal_keeps, score_keep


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
        retold = (
            old and old.before == state and slot.clues.turn == NEW_TURN and type(slot.move) is not type(old.slot.move)
        )
        if old and retold and slot.move and (ending := _ending(old)):
            # Telling a turn another way does not change what its first throw showed of the turn before.
            rest = drawn_afresh(reduce(apply, ending, state), slot, None).slot.conclusions
            return play_slot(state, slot._replace(conclusions=(*ending, *rest)), previous)
        return drawn_afresh(state, slot, previous)

    return game.with_entries(drafts, now, play)


def _ending(played: Played) -> Conclusions:
    """Those of its conclusions that ended the turn before it."""
    if played.conflict or not played.before.turn.begun or played.turn_index == played.before.turns_finished:
        return ()
    return tuple(step.move for step in played.steps if step.before.turns_finished < played.turn_index)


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


def moves_after(game: Game, played: Played) -> list[Played]:
    """The later moves that stand, leaving out changes of seat."""
    place = next(place for place in reversed(range(len(game.played))) if game.played[place] is played)
    return [later for later in game.played[place + 1 :] if isinstance(later.slot.move, TurnMove)]


def keep_following(game: Game, throw: Played, dice: Dice, kept: Dice | None = None) -> list[Entry]:
    """What becomes of the keep that was tapped, or of `kept` in its place, when a throw turns out to be `dice`.

    A kept die stays kept with its new face. If that cannot be, the keep is struck out and inferred afresh.
    """
    tapped = next(iter(moves_after(game, throw)), None)
    if tapped is None or not isinstance(tapped.slot.move, Keep):
        return []
    rules, entry = throw.before.rules, tapped.slot.origin.entry
    old, new = as_counted(rules, dice_of(throw.slot.move)), as_counted(rules, dice)
    kept = as_counted(rules, tapped.slot.move.dice if kept is None else kept)
    kept_set = throw.steps[-1].before.kept_set if throw.steps else None
    if len(new) > rules.dice or red_twice(new):
        return []  # the throw itself is refused
    if not legal_keeps(rules, new, kept_set):
        # Later throws of a turn that farkled must stay as conflicts, or they would pass to the next player.
        rest = [each for each in moves_after(game, throw) if each.turn_index == throw.turn_index]
        is_over = all(isinstance(each.slot.move, Keep | Bank) for each in rest)
        return [Entry("strike", target=each.slot.origin.entry) for each in rest if is_over]
    lost = without(kept, new)
    followed = (*without(kept, lost), *without(new, old)[: len(lost)])
    if len(followed) == len(kept) and not red_twice(followed) and score_keep(rules, followed, kept_set):
        return [] if sorted(followed) == sorted(tapped.slot.move.dice) else [edited(tapped, Keep(followed))]
    return [Entry("strike", target=entry)]
