"""The public route's correction verbs, each put in terms of the four corrections and the shift."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.commands import corrections as do
from scorekeeper.commands.corrections import turn_after, turn_lines
from scorekeeper.errors import BadInput, IllegalMove, TurnEnded
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import (
    Bank,
    DiceLeft,
    Farkle,
    Keep,
    Kept,
    Move,
    Pass,
    Roll,
    Score,
    SeatMove,
    Stakes,
    TurnMove,
)
from scorekeeper.game.notation import parse_move, seat_number
from scorekeeper.game.sheet import Line
from scorekeeper.game.state import Origin
from scorekeeper.game.turn_order import next_seat
from scorekeeper.messages import say
from scorekeeper.referee.conclusions import keep_following
from scorekeeper.rules.dice import parse_dice
from scorekeeper.words import parse_names, parse_number, split_outside_quotes, split_verb


class Target(NamedTuple):
    """The move that a verb names, with the rest of its turn on either side."""

    game: Game
    at: int
    before: list[Line]
    line: Line
    after: list[Line]
    source: str

    def lines(self, text: str, source: str = "") -> list[Line]:
        moves = [parse_move(piece, self.game.state) for piece in text.split(";") if piece.strip()]
        if not moves or not all(isinstance(move, TurnMove) for move in moves):
            raise BadInput("Give the moves to put there, such as score 350 or roll 1 2 3")
        return [Line(move, Origin(0, source or self.source)) for move in moves]

    def seat(self, name: str) -> int:
        return seat_number(self.game.state.seats, parse_names(name)[0])

    def changed(self, *middle: Line, after: list[Line] | None = None) -> Game:
        """A turn whose end nobody tapped stays ended."""
        lines = [*self.before, *middle, *(self.after if after is None else after)]
        ends = any(line.is_inferred and isinstance(line.move, Bank | Pass) for line in self.after)
        return do.change(self.game, self.at, lines, ends=ends)


def target(game: Game, entry: int, source: str) -> Target:
    if (found := game.find(entry)) is None:
        raise IllegalMove(say("Entry {entry} is not a move of this game, or has been undone", entry=entry))
    row = game.rows[found.row]
    before, after = (turn_lines(row.holding(lines)) for lines in (row.lines[: found.line], row.lines[found.line + 1 :]))
    return Target(game, found.row, before, row.lines[found.line], after, do.source_for(row, source))


def corrected(game: Game, verb: str, text: str, entry: Entry) -> Game:
    """`text` is an entry's id, then whatever the verb takes."""
    number, rest = split_verb(text)
    if not number:
        raise BadInput(f"Say which entry to change, like {verb} 12")
    it = target(game, parse_number(number), entry.source)
    if isinstance(it.line.move, SeatMove) and all(conflict.line != it.line for conflict in game.conflicts):
        raise IllegalMove(say("A change of seats cannot be edited: undo it, or make another"))
    if verb != "strike" and (not isinstance(it.line.move, TurnMove) or game.rows[it.at].seat is None):
        raise IllegalMove(say("That is no part of a turn: strike it out, or undo it"))
    if verb in ("retake", "insert-turn", "add-turn"):
        it = it._replace(source=entry.source)
    named = [] if verb in ("insert-turn", "add-turn") or not isinstance(it.line.move, TurnMove) else [it.at]
    if verb == "swap":
        named += filter(None, [turn_after(game, it.at)])
    return do.logged(game, VERBS[verb](it, rest), entry, (game.rows[at].id for at in named))


def _overflowing(game: Game, at: int, movable: list[Line]) -> Game:
    """Moves that come after their turn's end are a missed turn."""
    over = [conflict.line for conflict in game.played[at].conflicts if isinstance(conflict.error, TurnEnded)]
    if not over or over[0] not in movable:
        return game
    lines = turn_lines(game.rows[at])
    game = do.change(game, at, lines[: len(lines) - len(over)])
    return _overflowing(_missed_turn(game, at + 1, over), at + 1, movable)


def _missed_turn(game: Game, at: int, lines: list[Line]) -> Game:
    seat = game.state_before(at).turn.seat
    return do.shift(do.put_in(game, at, seat, lines, ends=at < len(game.rows)), at, seat)


def _edit(it: Target, text: str) -> Game:
    first, *rest = it.lines(text)
    return _overflowing(it.changed(do.with_move(it.line, first.move, it.source), *rest), it.at, rest)


def _insert(it: Target, text: str) -> Game:
    new = it.lines(text)
    return _overflowing(it.changed(*new, it.line), it.at, [*new, it.line])


def _without_keep(lines: list[Line]) -> list[Line]:
    return lines[1:] if lines and isinstance(lines[0].move, Keep) else lines


def fix(it: Target, text: str) -> Game:
    """After the dice may come `keep` and what was kept from the old ones, or nothing, in place of the tapped keep."""
    if not isinstance(old := it.line.move, Roll | Kept):
        raise IllegalMove(say("That entry is not a throw"))
    faces, restated, typed = text.lower().partition("keep")
    dice, after = parse_dice(faces), _without_keep(it.after)
    throw = do.with_move(it.line, type(old)(dice), it.source)
    tapped = it.after[0] if after != it.after and not it.after[0].is_inferred else None
    trial = it.changed(throw, after=[])
    step = next(
        (step for step in trial.played[it.at].steps if step.origin == throw.origin and step.move == throw.move), None
    )
    if step and (last := step.after.latest_throw) and last.farkle:
        # A keep and a bank go with the dice. Later throws stay, as conflicts.
        return it.changed(throw, after=[] if all(isinstance(line.move, Keep | Bank) for line in it.after) else None)
    if step and tapped and isinstance(tapped.move, Keep):
        kept = tapped.move.dice if not restated else parse_dice(typed) if typed.strip() else ()
        if kept and (kept := keep_following(step.before, old.dice, dice, kept)):
            after = [Line(Keep(kept), tapped.origin), *after]
    return it.changed(throw, after=after)


def rekeep(it: Target, text: str) -> Game:
    if not isinstance(it.line.move, Roll):
        raise IllegalMove(say("That entry is not a whole throw, so there is nothing to keep from"))
    after, keep = _without_keep(it.after), Keep(parse_dice(text))
    was_tapped = after != it.after and not it.after[0].is_inferred
    return it.changed(
        it.line,
        do.with_move(it.after[0], keep, it.source) if was_tapped else Line(keep, Origin(0, it.source)),
        after=after,
    )


def strike(it: Target, text: str = "") -> Game:
    """A throw that never happened takes its keep with it, and a turn with nothing left in it is taken out."""
    row = it.game.rows[it.at]
    if not isinstance(it.line.move, TurnMove) or row.seat is None or it.line.misfit:
        lines = [line for line in row.lines if line is not it.line]
        return it.game.trying(
            [each.holding(lines) if each is row else each for each in it.game.rows if each is not row or lines]
        )
    after = _without_keep(it.after) if isinstance(it.line.move, Roll) else it.after
    left = [line for line in (*it.before, *after) if not line.is_inferred and not isinstance(line.move, Bank)]
    is_only_a_start = all(isinstance(line.move, Stakes | DiceLeft) for line in left)
    if not left or (is_only_a_start and it.at < len(it.game.rows) - 1):
        return do.take_out(it.game, it.at)
    return it.changed(after=[] if is_only_a_start else after)


def _edit_turn(it: Target, text: str) -> Game:
    (first, *rest), played = it.lines(text), it.game.played[it.at]
    move: Move = first.move
    following = turn_after(it.game, it.at)
    if (
        isinstance(move, Score)
        and played.turn
        and following
        and (taker := it.game.played[following].turn)
        and taker.stakes
    ):
        move = Score(move.points, move.left or played.turn.dice_left)  # the next player took over those dice
    old = next(line for line in (*it.before, it.line) if not line.is_inferred)
    return _overflowing(do.change(it.game, it.at, [do.with_move(old, move, it.source), *rest]), it.at, rest)


def _add_turn(it: Target, text: str) -> Game:
    name, *moves = split_outside_quotes(text, ",")
    return do.put_in(it.game, it.at, it.seat(name), it.lines(",".join(moves)))


def _begins_turn(it: Target) -> bool:
    return all(isinstance(line.move, Stakes | DiceLeft) for line in it.before)


def _give(it: Target, text: str) -> Game:
    if _begins_turn(it):
        return do.reassign(it.game, it.at, it.seat(text))
    was_open, count = it.game.played[it.at].is_open, len(it.line.move.dice) if isinstance(it.line.move, Roll) else 0
    game = do.change(it.game, it.at, it.before, ends=True, leaving=count)
    return do.put_in(game, it.at + 1, it.seat(text), [it.line, *it.after], ends=not was_open, forced=True)


def _since(it: Target, text: str, *, always: bool = True) -> Game:
    seat, earlier = it.seat(text), turn_after(it.game, it.at, -1)
    last = None if earlier is None else it.game.rows[earlier]
    if last and last.seat == seat and _begins_turn(it) and any(line.is_inferred for line in last.lines[-1:]):
        game = _join(it, "")  # nobody tapped that player's bank, so it was still their turn
        is_left = len(game.rows) == len(it.game.rows)
        follows = is_left and (always or (later := turn_after(game, it.at)) is None or game.rows[later].seat == seat)
        return do.shift(do.erase(game, it.at), it.at) if follows else game
    game, at = _give(it, text), it.at + (not _begins_turn(it))
    later = turn_after(game, at)
    coming = game.rows[later].seat if later else _due_after(game, at)
    return do.shift(game, at, seat) if always or coming == seat else game


def _due_after(game: Game, at: int) -> int | None:
    following = next_seat(game.state) if game.played[at].is_open else game.state.current
    return following.number if following else None


def _swap(it: Target, text: str) -> Game:
    if (later := turn_after(it.game, it.at)) is None:
        raise IllegalMove(say("There is no later turn to swap with"))
    one, other = (it.game.rows[at].seat or 0 for at in (it.at, later))
    return do.reassign(do.reassign(it.game, it.at, other), later, one)


def _join(it: Target, text: str) -> Game:
    game, earlier = it.game, turn_after(it.game, it.at, -1)
    turn = None if earlier is None else game.played[earlier].turn
    if earlier is None or turn is None or turn.as_total or turn.outcome not in ("bank", "pass"):
        raise IllegalMove(say("The turn before this one cannot have gone on: correct its points instead"))
    own = [line for line in turn_lines(game.rows[it.at]) if not isinstance(line.move, Stakes | DiceLeft)]
    if not own or not isinstance(own[0].move, Roll | Kept | Farkle):
        raise IllegalMove(say("Only a throw can be joined to the turn before: correct that turn's points instead"))
    lines = [line for line in turn_lines(game.rows[earlier]) if not isinstance(line.move, Bank | Pass)]
    ends = not game.played[it.at].is_open
    game = do.change(game, it.at, it.lines("skip")) if turn_after(game, it.at) else do.erase(game, it.at)
    return do.change(game, earlier, [*lines, *own], ends=ends, forced=True)


VERBS: dict[str, Callable[[Target, str], Game]] = {
    "edit": _edit,
    "fix": fix,
    "rekeep": rekeep,
    "strike": strike,
    "insert": _insert,
    "edit-turn": _edit_turn,
    "retake": _edit_turn,
    "strike-turn": lambda it, _: _edit_turn(it, "skip"),
    "drop-turn": lambda it, _: do.shift(do.erase(it.game, it.at), it.at),
    "insert-turn": lambda it, text: _overflowing(_missed_turn(it.game, it.at, new := it.lines(text)), it.at, new),
    "add-turn": _add_turn,
    "give": _give,
    "was": lambda it, text: _since(it, text, always=False),
    "since": _since,
    "swap": _swap,
    "join": _join,
}
