"""Corrections to whole turns: what they scored, whose they were, and their order."""

from scorekeeper.commands.targets import id_of, move_of, replaced, trial, turn_before, turn_moves, whole_turn
from scorekeeper.errors import IllegalMove
from scorekeeper.game.game import Game
from scorekeeper.game.log import NEW_TURN, SAME_TURN, Clues, Entry
from scorekeeper.game.moves import Bank, Farkle, GiveTurn, Kept, Pass, Roll, Score, Stakes
from scorekeeper.game.notation import seat_number
from scorekeeper.game.playback import Played
from scorekeeper.referee.conclusions import edited, moves_after
from scorekeeper.words import parse_names, split_outside_quotes


def edit_turn(game: Game, played: Played, text: str) -> list[Entry]:
    (first, *others), (new, *rest) = whole_turn(game, played), turn_moves(game, text)
    turns = game.state.turns[played.turn_index : played.turn_index + 2]
    if isinstance(new, Score) and not new.left and len(turns) == 2 and turns[1].stakes:
        new = Score(new.points, turns[0].dice_left)  # the next player took over those dice, whatever the total
    drafts = replaced(game, first, new, Clues(NEW_TURN, first.slot.clues.seat), rest)
    return drafts + [Entry("strike", target=id_of(other)) for other in others]


def strike_turn(game: Game, played: Played, text: str) -> list[Entry]:
    return edit_turn(game, played, "skip")


def drop_turn(game: Game, played: Played, text: str) -> list[Entry]:
    return [Entry("strike", target=id_of(each)) for each in whole_turn(game, played)]


def _given_to(played: Played, seat: int) -> Entry:
    clues = played.slot.clues
    forced = isinstance(played.slot.move, Roll) and seat == played.before.turn.seat
    turn = NEW_TURN if clues.turn == NEW_TURN and played.slot.origin.source != "camera" else ""
    by_camera = played.slot.origin.source == "camera"
    return edited(
        played, seat=seat, turn=turn, forced=clues.forced or forced, may_take_stakes=clues.may_take_stakes or by_camera
    )


def since(game: Game, played: Played, text: str) -> list[Entry]:
    """This throw was someone else's, and the turns after it follow on from theirs."""
    seat = seat_number(game.state.seats, parse_names(text)[0])
    return [_given_to(_with_its_stakes(game, played), seat)]


def was(game: Game, played: Played, text: str) -> list[Entry]:
    """Like `since`, but later turns stay with their players, unless that would give someone two turns running."""
    drafts = since(game, played, text)
    following = next((later for later in moves_after(game, played) if later.turn_index > played.turn_index), None)
    if following and not following.conflict and following.slot.clues.seat is None:
        seat = turn_before(following).seat
        if seat != drafts[0].clues.seat:
            drafts.append(edited(following, seat=seat, turn=NEW_TURN))
    return drafts


def give(game: Game, played: Played, text: str) -> list[Entry]:
    """From this move to its end, the turn was someone else's. Every other turn stays with its player."""
    seat = seat_number(game.state.seats, parse_names(text)[0])
    return [_begins_for(_with_its_stakes(game, played), seat), *_next_turn_stays(game, played)]


def join(game: Game, played: Played, text: str) -> list[Entry]:
    """What was taken for a turn was the rest of the turn before, which had not been banked."""
    first, *others = whole_turn(game, played)
    earlier = [each for each in game.played if each.turn_index == played.turn_index - 1 and each.slot.move]
    turn = game.state.turns[played.turn_index - 1] if earlier else None
    if turn is None or turn.as_total or turn.outcome not in ("bank", "pass"):
        raise IllegalMove("The turn before this one cannot have gone on: correct its total instead")
    struck = [each for each in (*earlier[-1:], first) if isinstance(each.slot.move, Bank | Pass | Stakes)]
    first = others[0] if struck[-1:] == [first] and others else first
    if not isinstance(first.slot.move, Roll | Kept | Farkle):
        raise IllegalMove("Only a throw can be joined to the turn before: correct that turn's total instead")
    return [
        *(Entry("strike", target=id_of(each)) for each in struck),
        edited(first, turn=SAME_TURN, seat=None, forced=isinstance(first.slot.move, Roll), may_take_stakes=False),
        *_next_turn_stays(game, played),
    ]


def swap(game: Game, played: Played, text: str) -> list[Entry]:
    """This turn and the next went to each other's players."""
    first, second = whole_turn(game, played)[0], _next_turn(game, played)
    if second is None:
        raise IllegalMove("There is no later turn to swap with")
    seats = [turn_before(each).seat for each in (second, first)]
    drafts = [_begins_for(each, seat) for each, seat in zip((first, second), seats, strict=True)]
    if later := _next_turn_stays(game, second):
        return drafts + later
    up, swapped = game.state.current, trial(game, drafts).state
    if up and swapped.current and swapped.current.number != up.number and not swapped.turn.begun:
        drafts.append(Entry("move", GiveTurn(up.number)))
    return drafts


def insert_turn(game: Game, played: Played, text: str) -> list[Entry]:
    """A turn was missed before this one, so this and later ones move along by a player."""
    return _inserted(game, played, text, None)


def add_turn(game: Game, played: Played, text: str) -> list[Entry]:
    """Someone's turn was missed before this one, and later turns went to the right players."""
    name, *moves = split_outside_quotes(text, ",")
    first = whole_turn(game, played)[0]
    seat = seat_number(game.state.seats, parse_names(name)[0])
    return [*_inserted(game, played, ",".join(moves), seat), _stays(first)]


def _inserted(game: Game, played: Played, text: str, seat: int | None) -> list[Entry]:
    before, (first, *rest) = id_of(whole_turn(game, played)[0]), turn_moves(game, text)
    return [Entry("insert", first, before, Clues(NEW_TURN, seat)), *(Entry("insert", move, before) for move in rest)]


def _with_its_stakes(game: Game, played: Played) -> Played:
    """Taking the stakes and the throw that follows are one act."""
    first = whole_turn(game, played)[0]
    return first if isinstance(move_of(first), Stakes) and moves_after(game, first)[:1] == [played] else played


def _begins_for(played: Played, seat: int) -> Entry:
    short = isinstance(played.slot.move, Roll) and len(played.slot.move.dice) < played.before.rules.dice
    return edited(played, seat=seat, turn=NEW_TURN, forced=short, may_take_stakes=short)


def _stays(first: Played) -> Entry:
    return edited(first, seat=turn_before(first).seat, turn=NEW_TURN)


def _next_turn(game: Game, played: Played) -> Played | None:
    later = (each for each in moves_after(game, played) if each.turn_index > played.turn_index and not each.conflict)
    return next(later, None)


def _next_turn_stays(game: Game, played: Played) -> list[Entry]:
    following = _next_turn(game, played)
    return [_stays(following)] if following else []
