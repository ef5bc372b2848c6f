"""Corrections to earlier play, each worked out as the log entries that make it."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.commands.targets import (
    begins_turn,
    id_of,
    move_of,
    refuse_own_conflicts,
    replaced,
    target,
    trial,
    turn_moves,
    turn_of,
)
from scorekeeper.commands.turn_repairs import (
    add_turn,
    drop_turn,
    edit_turn,
    give,
    insert_turn,
    join,
    since,
    strike_turn,
    swap,
    was,
)
from scorekeeper.errors import BadInput, IllegalMove, StaleVersion
from scorekeeper.game.game import Game
from scorekeeper.game.log import BEGINS_TURN, IN_TURN, NEW_TURN, NO_CLUES, Clues, Entry
from scorekeeper.game.moves import Bank, GameMove, Keep, Kept, Roll, Score
from scorekeeper.game.playback import Played
from scorekeeper.referee.conclusions import edited, keep_following, moves_after
from scorekeeper.rules.dice import parse_dice
from scorekeeper.words import parse_number, split_verb

# These say again what the same dice did, so virtual ones stay virtual.
_RETELLINGS = ("edit", "fix", "rekeep", "edit-turn")


def correction(game: Game, verb: str, text: str) -> list[Entry]:
    """`text` is an entry's id, then whatever the verb takes."""
    entry, rest = split_verb(text)
    if not entry:
        raise BadInput(f"Say which entry to change, like {verb} 12")
    played = target(game, parse_number(entry))
    if isinstance(played.slot.move, GameMove) and verb != "strike":
        raise IllegalMove("That is no part of a turn: strike it out, or undo it")
    drafts = CORRECTIONS[verb](game, played, rest)
    refuse_own_conflicts(game, drafts)
    if verb in _RETELLINGS and any(_is_virtual(each) for each in turn_of(game, played)):
        return [replace(draft, source="virtual") for draft in drafts]
    return drafts


def keep_from(game: Game, throw: Played, dice: str) -> list[Entry]:
    """Says what was kept from a throw, in place of any keep that was tapped or inferred."""
    keep = Keep(parse_dice(dice))
    if not isinstance(move_of(throw), Roll):
        raise IllegalMove("That entry is not a whole throw, so there is nothing to keep from")
    after = next(iter(moves_after(game, throw)), None)
    if after and isinstance(move_of(after), Keep):
        return [Entry("edit", keep, id_of(after), IN_TURN)]
    return [Entry("append", keep, id_of(throw), IN_TURN) if after else Entry("move", keep, clues=IN_TURN)]


def late_bank(game: Game, text: str) -> list[Entry]:
    """The Bank button names the throw it was showing, so that a slow tap can never bank for the next player."""
    entry, keep = split_verb(text)
    keep_verb, dice = split_verb(keep)
    if keep_verb not in ("", "keep"):
        raise BadInput("Write it like bank after 12, or bank after 12 keep 1 5")
    throw = game.find(parse_number(entry))
    if throw is None or not isinstance(throw.slot.move, Roll | Kept) or throw.conflict:
        raise StaleVersion("That throw has been taken back, so nothing was banked")
    turn = game.state.turns[throw.turn_index]
    is_last = bool(turn.throws) and turn.throws[-1].origin.entry == id_of(throw)
    if is_last and turn.outcome == "bank" and turn.end and turn.end.source != "inferred":
        return [Entry("confirm", target=id_of(throw))]
    if is_last and turn.outcome == "farkle":
        raise StaleVersion("That turn has ended in a farkle, so nothing was banked")
    drafts = keep_from(game, throw, dice) if dice else []
    after = next((played for played in moves_after(game, throw) if not isinstance(move_of(played), Keep)), None)
    if after is None:
        drafts.append(Entry("move", Bank(), clues=IN_TURN))
        refuse_own_conflicts(game, drafts)
        return drafts
    drafts.append(Entry("insert", Bank(), id_of(after), IN_TURN))
    if after.slot.origin.source != "camera" or len(trial(game, drafts).conflicts) > len(game.conflicts):
        raise StaleVersion("Play has moved on since that throw, so nothing was banked")
    return drafts


def _is_virtual(played: Played) -> bool:
    source = played.slot.origin.source
    return source in ("virtual", "computer") or (source == "stand-in" and isinstance(played.slot.move, Roll))


def _edit(game: Game, played: Played, text: str) -> list[Entry]:
    old, (new, *rest) = move_of(played), turn_moves(game, text)
    clues = played.slot.clues
    if type(new) is not type(old):
        clues = Clues(NEW_TURN if begins_turn(played) else clues.turn, clues.seat)
    return replaced(game, played, new, clues, rest)


def _fix(game: Game, played: Played, text: str) -> list[Entry]:
    """After the dice may come `keep` and what was kept from the old ones, or nothing, in place of the tapped keep."""
    if not isinstance(throw := move_of(played), Roll | Kept):
        raise IllegalMove("That entry is not a throw")
    faces, restated, kept = text.lower().partition("keep")
    dice, keep = parse_dice(faces), None if not restated else parse_dice(kept) if kept.strip() else ()
    following = keep_following(game, played, dice, keep) if isinstance(throw, Roll) else []
    return [edited(played, type(throw)(dice)), *following]


def _strike(game: Game, played: Played, text: str) -> list[Entry]:
    """A throw that never happened takes its tapped keep with it."""
    struck = [played]
    if isinstance(move_of(played), Roll):
        struck += [after for after in moves_after(game, played)[:1] if isinstance(move_of(after), Keep)]
    return [Entry("strike", target=id_of(each)) for each in struck]


def _insert(game: Game, played: Played, text: str) -> list[Entry]:
    moves = turn_moves(game, text)
    return [
        Entry("insert", move, id_of(played), BEGINS_TURN if isinstance(move, Score) else NO_CLUES) for move in moves
    ]


CORRECTIONS: dict[str, Callable[[Game, Played, str], list[Entry]]] = {
    "edit": _edit,
    "fix": _fix,
    "rekeep": keep_from,
    "strike": _strike,
    "insert": _insert,
    "edit-turn": edit_turn,
    "strike-turn": strike_turn,
    "drop-turn": drop_turn,
    "retake": edit_turn,
    "insert-turn": insert_turn,
    "add-turn": add_turn,
    "give": give,
    "join": join,
    "swap": swap,
    "was": was,
    "since": since,
}
