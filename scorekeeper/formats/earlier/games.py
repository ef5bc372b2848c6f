"""A game of format 1, 2 or 3 as today's. Each entry keeps its id, and each change becomes an edit to the sheet."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from scorekeeper.errors import BadInput
from scorekeeper.formats.earlier import log
from scorekeeper.formats.earlier.by_count import drawn_afresh
from scorekeeper.formats.earlier.log import Clues, OldEntry, OldPlay, Played, changes_in, play_slot
from scorekeeper.formats.shapes import Time, checked
from scorekeeper.formats.stored import StoredGame, checked_entries, checked_move, game_from, refuse_if_unknown
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry, resolve, undo_stack
from scorekeeper.game.moves import Bank, DiceLeft, GiveTurn, Keep, Move, Pass, Stakes, TurnMove
from scorekeeper.game.sheet import Line, Row, edits_between, rows_alike, standing_alone
from scorekeeper.game.state import SOURCES, Picture, State
from scorekeeper.rules.dice import parse_dice


class _Conclusions(Struct):
    before: int
    moves: Annotated[list[dict[str, Any]], Meta(max_length=8)]


class _Entry(Struct, kw_only=True):
    id: int
    time: Time = 0.0
    action: str
    source: str
    move: dict[str, Any] | None = None  # the move's own fields and its clues, side by side
    target: Annotated[int, Meta(ge=0)] = 0
    picture: Picture = ""
    joined: bool = False
    key: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    conclusions: list[_Conclusions] = []


def upgraded(stored: StoredGame, version: int) -> Game:
    """Format 1 stored no conclusions, so they are drawn as it drew them."""
    game, old = game_from(structs.replace(stored, entries=[])), checked_entries(stored.entries, _old_entry)
    play, sheet, entries = OldPlay(game.start, drawn_afresh if version < 2 else play_slot), _Sheet(), list[Entry]()
    for change in changes_in(old):
        is_plain = all(each.action in ("move", "confirm") for each in change)
        action = "answer" if change[0].action == "answer" else "move" if is_plain else "correction"
        action = "revision" if action == "correction" and change[0].source == "camera" else action
        entries += (
            Entry(
                action if each.action in log.CHANGES else each.action,
                each.id,
                each.time,
                each.source,
                each.target * (each.action not in log.CHANGES),
                each.joined,
                each.key,
            )
            for each in change
        )
        if (same := play.take(change)) is not None:
            first = change[0].id - 1
            entries[first] = sheet.with_edits(
                entries[first], play.played, same, entries[:first] if sheet.is_behind else ()
            )
        sheet.is_behind = same is None and (sheet.is_behind or change[0].action in ("undo", "redo"))
    return game.with_log(entries)


class _Sheet:
    """The rows that the old moves make, kept up with them."""

    def __init__(self) -> None:
        self.is_behind = False  # after an undo or a redo
        self._rows: list[Row] = []
        self._marks: list[tuple[int, Row | None]] = []  # before each old move: how many rows, and the last of them
        self._last_id = 0

    def with_edits(self, entry: Entry, played: Sequence[Played], same: int, earlier: Sequence[Entry]) -> Entry:
        was = list(resolve(earlier, undo_stack(earlier))[0]) if earlier else self._rows.copy()
        if same < len(self._marks):
            count, last = self._marks[same]
            self._rows[max(count - 1, 0) :] = [last] if last else []
        del self._marks[same:]
        ids = {row.lines[0].origin.entry: row.id for row in was[len(self._rows) :]}
        for row in self._rows if ids else ():
            ids = {first: number for first, number in ids.items() if number != row.id}
        for each in played[same:]:
            self._marks.append((len(self._rows), self._rows[-1] if self._rows else None))
            for step in each.steps:
                self._write(step.before, Line(standing_alone(step.before, step.move), step.origin), ids)
            if each.is_conflict and each.slot.move:
                self._write(each.after, Line(each.slot.move, each.slot.origin, misfit=True), ids)
        return structs.replace(entry, edits=tuple(edits_between(was, self._rows, rows_alike(was, self._rows))))

    def _write(self, state: State, line: Line, ids: dict[int, int]) -> None:
        if state.turn.begun:
            self._rows[-1] = self._rows[-1].holding((*self._rows[-1].lines, line))
            return
        seat = state.turn.seat if isinstance(line.move, TurnMove) else None
        self._last_id += line.origin.entry not in ids
        self._rows.append(Row((line,), seat, None if line.misfit else seat, ids.pop(line.origin.entry, self._last_id)))


def _old_entry(value: object, number: int) -> OldEntry:
    stored = checked(value, _Entry)
    action, target = stored.action, stored.target
    refuse_if_unknown(action, log.ACTIONS, "action")
    refuse_if_unknown(stored.source, SOURCES, "source")
    if stored.id != number:
        raise BadInput("its id is out of order")
    if target >= (1 if action == "move" else number) or (action in ("undo", "redo") and not target):
        raise BadInput("its target is not an earlier entry")
    move, clues = old_move(stored.move) if action in ("move", "edit", "insert", "append") else (None, Clues())
    conclusions = tuple((each.before, tuple(old_move(one)[0] for one in each.moves)) for each in stored.conclusions)
    can_be_concluded = Keep | Bank | Pass | Stakes | DiceLeft | GiveTurn
    if any(not isinstance(each, can_be_concluded) for _, moves in conclusions for each in moves):
        raise BadInput("it concludes a move that only a person can make")
    return OldEntry(
        action,
        move,
        clues,
        target,
        stored.source,
        stored.picture,
        stored.joined,
        number,
        stored.time,
        stored.key,
        conclusions,
    )


def old_move(stored: object) -> tuple[Move, Clues]:
    """Its dice are written as in a record."""
    values = dict(checked(stored, dict[str, Any]))
    values |= {name: parse_dice(checked(values[name], str)) for name in ("dice", "aside") if values.get(name)}
    move = checked_move(checked(values, Move))  # type: ignore[arg-type]
    return move, checked(values, Clues) if isinstance(move, TurnMove) else Clues()
