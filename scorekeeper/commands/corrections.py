"""The four corrections and the shift. Each changes the turns that it names, and nothing else.

Each takes a game and a row's position, and gives a trial game, which `logged` then makes real.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec import structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import Begin, Move, Skip, Stakes, TurnMove
from scorekeeper.game.playback import keep_to_write, play_row
from scorekeeper.game.seating import still_playing
from scorekeeper.game.sheet import Line, Row, rows_alike, standing_alone
from scorekeeper.game.state import Origin, State
from scorekeeper.game.turn_order import seats_after, seats_from
from scorekeeper.referee.conclusions import as_inferred, end_of_turn, within_turn
from scorekeeper.referee.questions import overtaken


def turn_lines(row: Row) -> list[Line]:
    return [line for line in row.lines if isinstance(line.move, TurnMove)]


def turn_after(game: Game, at: int, step: int = 1) -> int | None:
    later = range(at + step, len(game.rows) if step > 0 else -1, step)
    return next((row for row in later if game.rows[row].seat is not None), None)


def _with_rows(game: Game, at: int, rows: Iterable[Row], replacing: int = 1) -> Game:
    return game.trying((*game.rows[:at], *rows, *game.rows[at + replacing :]))


def change(
    game: Game, at: int, lines: Sequence[Line], *, ends: bool = False, leaving: int = 0, forced: bool = False
) -> Game:
    """Changes what a turn holds. Keeps and banks that nobody gave are concluded, and inferred lines stand if they fit.

    The latest turn stays open unless it `ends`, with a keep `leaving` so many dice if there is one. With `forced`, a
    throw counts though no keep leaves that many dice.
    """
    row, following = game.rows[at], turn_after(game, at)
    taken = [] if following is None else [line.move for line in game.rows[following].lines]
    leaving = next((move.dice for move in taken if isinstance(move, Stakes)), leaving)
    # A change of seats made during the turn goes before its moves, unless it cut the turn short.
    cut_by = [step.origin for step in game.played[at].steps if step.after.turns_finished > step.before.turns_finished]
    others = [line for line in row.lines if not isinstance(line.move, TurnMove)]
    first, last = ([line for line in others if (line.origin in cut_by) == is_last] for is_last in (False, True))
    ends = not last and (ends or at < len(game.rows) - 1)
    with suppress(IllegalMove):  # the game was over by then
        start = apply(game.played[at].before, Begin(row.seat or 0, row.place))
        lines, first = _completed(start, [*first, *lines], ends, leaving, forced), []
    return _with_rows(game, at, [structs.replace(row, lines=(*first, *lines, *last), vouched=True)])


def _completed(state: State, lines: Sequence[Line], ends: bool, leaving: int, forced: bool) -> list[Line]:
    done, hints = list[Line](), list[Line]()

    def write(line: Line) -> None:
        nonlocal state
        done.append(structs.replace(line, move=standing_alone(state, line.move)))
        if state.turn.begun and not line.misfit:
            with suppress(IllegalMove):  # it stays, as a conflict
                state = apply(state, line.move, line.origin)

    def conclude(moves: Sequence[Move], shown_by: int) -> None:
        for line in as_inferred(moves, shown_by):
            write(next((hint for hint in hints if hint.move == line.move), line))

    for line in lines:
        if line.is_inferred and isinstance(line.move, TurnMove):
            hints.append(line)
            continue
        if state.turn.begun and isinstance(line.move, TurnMove):
            conclude(within_turn(state, line.move, [hint.move for hint in hints], forced=forced), line.origin.entry)
            conclude(keep_to_write(state, line.move), line.origin.entry)
            hints.clear()
        write(line)
    if state.turn.begun and ends:
        conclude(end_of_turn(state, [hint.move for hint in hints], leaving), 0)
    return done


def reassign(game: Game, at: int, seat: int) -> Game:
    """Changes whose a turn is. It keeps its place in the round."""
    still_playing(game.played[at].before, seat)
    return _with_rows(game, at, [structs.replace(game.rows[at], seat=seat, vouched=True)])


def take_out(game: Game, at: int) -> Game:
    """A turn with others after it leaves an empty place. After the latest, its player is up again."""
    row = game.rows[at]
    if row.place is not None and turn_after(game, at) is not None:
        return change(game, at, [Line(Skip(), Origin(first_entry(row)))])
    game = erase(game, at)
    # A bank that only this turn's first throw showed was never made.
    if at == len(game.rows) and at and row.lines:
        earlier, shown_by = game.rows[-1], Origin(row.lines[0].origin.entry, "inferred")
        return _with_rows(game, at - 1, [earlier.holding([line for line in earlier.lines if line.origin != shown_by])])
    return game


def erase(game: Game, at: int) -> Game:
    """Any change of seats that was made during the turn stands."""
    return _with_rows(game, at, [Row((line,)) for line in game.rows[at].lines if not isinstance(line.move, TurnMove)])


def first_entry(row: Row) -> int:
    return next((line.origin.entry for line in turn_lines(row) if not line.is_inferred), 0)


def put_in(game: Game, at: int, seat: int, lines: Sequence[Line], *, ends: bool = True, forced: bool = False) -> Game:
    """It takes its player's place in the round if that was left out there, and is otherwise an extra turn."""
    state, following = game.state_before(at), next((row.place for row in game.rows[at:] if row.place is not None), None)
    still_playing(state, seat)
    coming = seats_from(state, state.turn.seat)
    left_out = list(takewhile(lambda place: place != following, coming)) if following in coming else coming[:1]
    game = _with_rows(game, at, [Row((), seat, seat if seat in left_out else None)], replacing=0)
    return change(game, at, lines, ends=ends, forced=forced)


def shift(game: Game, at: int, seat: int | None = None) -> Game:
    """This turn was this player's, or that of whoever was due, and the later ones go round the table from there."""
    state, rows, last = game.state_before(at), list(game.rows[:at]), -1
    for row in game.rows[at:]:
        is_named = seat is not None and len(rows) == at
        if is_named or row.place is not None:
            due = seats_after(state, last)[0] if state.over and last in state.order else state.turn.seat
            last = still_playing(state, seat).number if is_named and seat is not None else due
            owner = last if is_named or row.seat == row.place else row.seat
            row = structs.replace(row, seat=owner, place=last, vouched=row.vouched or is_named)
        rows.append(row)
        state = play_row(state, row, is_last=len(rows) == len(game.rows)).after
    return game.trying(rows)


def logged(game: Game, trial: Game, entry: Entry, named: Iterable[int]) -> Game:
    """Later moves may become conflicts, but those that a correction brings must be legal. `named` are rows' ids."""
    known = {line for row in game.rows[rows_alike(game.rows, trial.rows) :] for line in row.lines}
    known |= {conflict.line for conflict in game.conflicts}
    for conflict in trial.conflicts:
        if conflict.line not in known and not conflict.line.is_inferred:
            raise type(conflict.error)(conflict.error.message)
    closed = dict.fromkeys((*entry.closed, *overtaken(game, trial, named)))
    return game.with_rows(trial.rows, structs.replace(entry, closed=tuple(closed)))


def with_move(line: Line, move: Move, source: str) -> Line:
    """A corrected throw is still the camera's throw, with its picture. Anything else becomes the editor's."""
    is_the_same = (move == line.move and not line.is_inferred) or (
        type(move) is type(line.move) and line.origin.source == "camera"
    )
    return Line(move, line.origin if is_the_same else Origin(line.origin.entry * (not line.is_inferred), source))


def source_for(row: Row, source: str) -> str:
    """Saying again what the same dice did leaves virtual ones virtual."""
    sources = {
        line.origin.source for line in row.lines if line.origin.source != "stand-in" or line.move.verb() == "roll"
    }
    return "virtual" if sources & {"virtual", "computer", "stand-in"} else source
