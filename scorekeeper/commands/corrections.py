"""Corrections to earlier play, each worked out as the log entries that make it."""

from collections.abc import Callable, Sequence

from scorekeeper.errors import BadInput, IllegalMove, StaleVersion
from scorekeeper.game.game import Game
from scorekeeper.game.log import BEGINS_TURN, IN_TURN, NEW_TURN, NO_CLUES, Clues, Entry
from scorekeeper.game.moves import Bank, Keep, Kept, Move, Roll, Score, SeatMove, Stakes, TurnMove
from scorekeeper.game.notation import parse_move, seat_number
from scorekeeper.game.playback import Played
from scorekeeper.game.state import Turn
from scorekeeper.referee.conclusions import concluded, edited
from scorekeeper.rules.dice import parse_dice
from scorekeeper.words import parse_names, parse_number, split_verb


def correction(game: Game, verb: str, text: str) -> list[Entry]:
    """`text` is an entry's id, then whatever the verb takes."""
    entry, rest = split_verb(text)
    if not entry:
        raise BadInput(f"Say which entry to change, like {verb} 12")
    drafts = CORRECTIONS[verb](game, _find(game, parse_number(entry)), rest)
    _refuse_own_conflicts(game, drafts)
    return drafts


def keep_from(game: Game, throw: Played, dice: str) -> list[Entry]:
    """Says what was kept from a throw, in place of any keep that was tapped or inferred."""
    keep = Keep(parse_dice(dice))
    if not isinstance(_move_of(throw), Roll):
        raise IllegalMove("That entry is not a whole throw, so there is nothing to keep from")
    after = next(iter(_later(game, throw)), None)
    if after and isinstance(_move_of(after), Keep):
        return [Entry("edit", keep, _id(after), IN_TURN)]
    return [Entry("append", keep, _id(throw), IN_TURN) if after else Entry("move", keep, clues=IN_TURN)]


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
    is_last = bool(turn.throws) and turn.throws[-1].origin.entry == _id(throw)
    if is_last and turn.outcome == "bank" and turn.end and turn.end.source != "inferred":
        return [Entry("confirm", target=_id(throw))]
    if is_last and turn.outcome == "farkle":
        raise StaleVersion("That turn has ended in a farkle, so nothing was banked")
    drafts = keep_from(game, throw, dice) if dice else []
    after = next((played for played in _later(game, throw) if not isinstance(_move_of(played), Keep)), None)
    if after is None:
        drafts.append(Entry("move", Bank(), clues=IN_TURN))
        _refuse_own_conflicts(game, drafts)
        return drafts
    drafts.append(Entry("insert", Bank(), _id(after), IN_TURN))
    if after.slot.origin.source != "camera" or len(_trial(game, drafts).conflicts) > len(game.conflicts):
        raise StaleVersion("Play has moved on since that throw, so nothing was banked")
    return drafts


def _id(played: Played) -> int:
    return played.slot.origin.entry


def _move_of(played: Played) -> Move:
    if played.slot.move is None:
        raise IllegalMove("That entry is already struck out")
    return played.slot.move


def _is_part_of_a_turn(played: Played) -> bool:
    return isinstance(played.slot.move, TurnMove)


def _find(game: Game, entry: int) -> Played:
    played = game.find(entry)
    if played is None:
        raise IllegalMove(f"Entry {entry} is not a move of this game, or has been undone")
    if isinstance(_move_of(played), SeatMove) and not played.conflict:
        raise IllegalMove("A change of seats cannot be edited: undo it, or make another")
    return played


def _later(game: Game, played: Played) -> list[Played]:
    place = next(place for place in reversed(range(len(game.played))) if game.played[place] is played)
    return [later for later in game.played[place + 1 :] if _is_part_of_a_turn(later)]


def _turn_of(game: Game, played: Played) -> list[Played]:
    return [each for each in game.played if each.turn_index == played.turn_index and _is_part_of_a_turn(each)]


def _begins_turn(played: Played) -> bool:
    if played.conflict:
        return False
    start = _turn_before(played).start
    return start is None or start.entry == _id(played)


def _turn_before(played: Played) -> Turn:
    return played.steps[-1].before.turn


def _trial(game: Game, drafts: Sequence[Entry]) -> Game:
    return concluded(game, drafts, game.updated_at)


def _refuse_own_conflicts(game: Game, drafts: Sequence[Entry]) -> None:
    """Later moves may become conflicts, but the moves that a correction brings must be legal."""
    own = {draft.target if draft.action == "edit" else number for number, draft in enumerate(drafts, game.version + 1)}
    for played in _trial(game, drafts).conflicts:
        if _id(played) in own and played.conflict:
            raise type(played.conflict)(str(played.conflict))


def _turn_moves(game: Game, text: str) -> list[Move]:
    moves = [parse_move(piece, game.state.seats) for piece in text.split(";") if piece.strip()]
    if not moves or any(isinstance(move, SeatMove) for move in moves):
        raise BadInput("Give the moves to put there, such as score 350 or roll 1 2 3")
    return moves


def _replaced(game: Game, played: Played, first: Move, clues: Clues, rest: Sequence[Move]) -> list[Entry]:
    # Each goes after the one before, whose id is known because these drafts are the next entries of the log.
    targets = [_id(played), *range(game.version + 2, game.version + 1 + len(rest))]
    return [
        Entry("edit", first, _id(played), clues),
        *(Entry("append", *pair) for pair in zip(rest, targets, strict=False)),
    ]


def _edit(game: Game, played: Played, text: str) -> list[Entry]:
    old, (new, *rest) = _move_of(played), _turn_moves(game, text)
    clues = played.slot.clues
    if type(new) is not type(old):
        clues = Clues(NEW_TURN if _begins_turn(played) else clues.turn, clues.seat)
    return _replaced(game, played, new, clues, rest)


def _fix(game: Game, played: Played, text: str) -> list[Entry]:
    if not isinstance(throw := _move_of(played), Roll | Kept):
        raise IllegalMove("That entry is not a throw")
    return [edited(played, type(throw)(parse_dice(text)))]


def _strike(game: Game, played: Played, text: str) -> list[Entry]:
    """A throw that never happened takes its tapped keep with it."""
    struck = [played]
    if isinstance(_move_of(played), Roll):
        struck += [after for after in _later(game, played)[:1] if isinstance(_move_of(after), Keep)]
    return [Entry("strike", target=_id(each)) for each in struck]


def _insert(game: Game, played: Played, text: str) -> list[Entry]:
    moves = _turn_moves(game, text)
    return [Entry("insert", move, _id(played), BEGINS_TURN if isinstance(move, Score) else NO_CLUES) for move in moves]


def _edit_turn(game: Game, played: Played, text: str) -> list[Entry]:
    (first, *others), (new, *rest) = _whole_turn(game, played), _turn_moves(game, text)
    turns = game.state.turns[played.turn_index : played.turn_index + 2]
    if isinstance(new, Score) and not new.left and len(turns) == 2 and turns[1].stakes:
        new = Score(new.points, turns[0].dice_left)  # the next player took over those dice, whatever the total
    drafts = _replaced(game, first, new, Clues(NEW_TURN, first.slot.clues.seat), rest)
    return drafts + [Entry("strike", target=_id(other)) for other in others]


def _strike_turn(game: Game, played: Played, text: str) -> list[Entry]:
    return _edit_turn(game, played, "skip")


def _drop_turn(game: Game, played: Played, text: str) -> list[Entry]:
    return [Entry("strike", target=_id(each)) for each in _whole_turn(game, played)]


def _whole_turn(game: Game, played: Played) -> list[Played]:
    if not _is_part_of_a_turn(played):
        raise IllegalMove("That entry is not part of a turn")
    return _turn_of(game, played)


def _given_to(played: Played, seat: int) -> Entry:
    clues = played.slot.clues
    forced = isinstance(played.slot.move, Roll) and seat == played.before.turn.seat
    turn = NEW_TURN if clues.turn == NEW_TURN and played.slot.origin.source != "camera" else ""
    by_camera = played.slot.origin.source == "camera"
    return edited(
        played, seat=seat, turn=turn, forced=clues.forced or forced, may_take_stakes=clues.may_take_stakes or by_camera
    )


def _since(game: Game, played: Played, text: str) -> list[Entry]:
    """This throw was someone else's, and the turns after it follow on from theirs."""
    seat = seat_number(game.state.seats, parse_names(text)[0])
    first = _whole_turn(game, played)[0]
    # Taking the stakes and the throw that follows are one act.
    begins_with_stakes = isinstance(_move_of(first), Stakes) and _later(game, first)[:1] == [played]
    return [_given_to(first if begins_with_stakes else played, seat)]


def _was(game: Game, played: Played, text: str) -> list[Entry]:
    """Like `since`, but later turns stay with their players, unless that would give someone two turns running."""
    drafts = _since(game, played, text)
    following = next((later for later in _later(game, played) if later.turn_index > played.turn_index), None)
    if following and not following.conflict and following.slot.clues.seat is None:
        seat = _turn_before(following).seat
        if seat != drafts[0].clues.seat:
            drafts.append(edited(following, seat=seat, turn=NEW_TURN))
    return drafts


CORRECTIONS: dict[str, Callable[[Game, Played, str], list[Entry]]] = {
    "edit": _edit,
    "fix": _fix,
    "rekeep": keep_from,
    "strike": _strike,
    "insert": _insert,
    "edit-turn": _edit_turn,
    "strike-turn": _strike_turn,
    "drop-turn": _drop_turn,
    "was": _was,
    "since": _since,
}
