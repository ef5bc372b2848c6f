"""The log of formats 1 to 3, in which each move's player followed from the moves before it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from scorekeeper.errors import GameOver, IllegalMove
from scorekeeper.game.fold import apply
from scorekeeper.game.log import UndoStack
from scorekeeper.game.moves import Move, Roll, SeatNumber, TurnMove, dice_of
from scorekeeper.game.playback import Step
from scorekeeper.game.state import Origin, State
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.rules.dice import Dice

CHANGES = ("move", "answer", "edit", "strike", "insert", "append")
ACTIONS = (*CHANGES, "undo", "redo", "confirm", "pause", "resume", "abandon")
NEW_TURN: Final = "new"
SAME_TURN: Final = "same"

Conclusions = tuple[Move, ...]


class Clues(Struct, frozen=True):
    """What was known of a move's place in the game."""

    turn: Literal["", "new", "same"] = ""  # where a person settled it
    seat: SeatNumber | None = None  # who a person said made it
    aside: Dice = ()  # dice of the throw before that were seen set aside
    may_take_stakes: bool = False
    forced: bool = False  # a person vouched for this number of dice


@dataclass(frozen=True, slots=True)
class OldEntry:
    action: str
    move: Move | None
    clues: Clues
    target: int
    source: str
    picture: str
    joined: bool
    id: int
    time: float
    key: str | None
    conclusions: tuple[tuple[int, Conclusions], ...]  # by the entry that they come before


class Slot(NamedTuple):
    """A place in the order of play."""

    origin: Origin
    move: Move | None  # None once struck out
    clues: Clues
    conclusions: Conclusions = ()


@dataclass(frozen=True, slots=True)
class Played:
    """A slot and what came of it: its conclusions' steps, then its own, unless it is struck out or a conflict."""

    slot: Slot
    before: State
    steps: tuple[Step, ...] = ()
    is_conflict: bool = False
    turn_just_ended: bool = False
    turn_is_owed: bool = False  # the move that began this turn is a conflict, but the turn was still taken

    @property
    def after(self) -> State:
        return self.steps[-1].after if self.steps else self.before


PlaySlot = Callable[[State, Slot, Played | None], Played]


def play_slot(state: State, slot: Slot, previous: Played | None) -> Played:
    origin, move, clues, conclusions = slot
    just_ended, owed = (previous.turn_just_ended, previous.turn_is_owed) if previous else (False, False)
    if move is None:
        return Played(slot, state, turn_is_owed=owed)
    steps: list[Step] = []
    try:
        if not isinstance(move, TurnMove):
            return Played(
                slot, state, (Step(move, origin, state, apply(state, move, origin)),), False, just_ended, owed
            )
        refuse_if_over(state)
        if clues.turn == SAME_TURN and just_ended:
            raise IllegalMove
        now = state
        for conclusion in conclusions:
            inferred = Origin(origin.entry, "inferred")
            steps.append(Step(conclusion, inferred, now, now := apply(now, conclusion, inferred)))
        if _is_out_of_place(state, now, move, clues):
            raise IllegalMove
        steps.append(Step(move, origin, now, apply(now, move, origin)))
    except IllegalMove as conflict:
        begins_turn = clues.turn == NEW_TURN
        # What ended the turn before stands, if it is not in doubt.
        ended = [step for step in steps if step.before.turns_finished == state.turns_finished]
        stands = (begins_turn or isinstance(conflict, GameOver)) and ended and _ends_turn(ended[-1])
        just_ended = just_ended and clues.turn == SAME_TURN
        return Played(slot, state, tuple(ended) if stands else (), True, just_ended, owed or begins_turn)
    return Played(slot, state, tuple(steps), turn_just_ended=_ends_turn(steps[-1]))


def _is_out_of_place(start: State, now: State, move: Move, clues: Clues) -> bool:
    """`now` follows from `start` by the move's conclusions."""
    return (
        (clues.turn == NEW_TURN and start.turn.begun and now.turns_finished == start.turns_finished)
        or (clues.seat not in (None, now.turn.seat) and not now.over)
        or (isinstance(move, Roll) and now.open_throw is not None)
    )


def _ends_turn(step: Step) -> bool:
    return step.after.turns_finished > step.before.turns_finished


def changes_in(entries: Sequence[OldEntry]) -> Iterator[list[OldEntry]]:
    """Each entry, with those that are joined to it."""
    group: list[OldEntry] = []
    for entry in entries:
        if group and not entry.joined:
            yield group
            group = []
        group.append(entry)
    if group:
        yield group


class OldPlay:
    """Follows a log from its start. `played` is what stood after the latest change."""

    def __init__(self, start: State, play: PlaySlot) -> None:
        self.played: list[Played] = []
        self._start, self._play = start, play
        self._stack = UndoStack[list[OldEntry]]()
        self._is_behind = False

    def take(self, change: list[OldEntry]) -> int | None:
        """Gives how many of `played` are as they were, or None if these entries were no change."""
        action = change[0].action
        if action in ("undo", "redo"):
            with suppress(IllegalMove):
                self._stack.step(action)
            self._is_behind = True
        if action not in CHANGES or change[0].joined:
            return None
        self._stack.add(change)
        is_plain = all(each.action == "move" and all(at == each.id for at, _ in each.conclusions) for each in change)
        if is_plain and not self._is_behind:
            same, slots = len(self.played), [_slot_of(entry) for entry in change]
        else:
            same, slots = 0, _resolved([entry for each in self._stack.done for entry in each])
            while same < min(len(slots), len(self.played)) and self._is_as_played(slots[same], self.played[same]):
                same += 1
            slots = slots[same:]
        del self.played[same:]
        for slot in slots:
            last = self.played[-1] if self.played else None
            self.played.append(self._play(last.after if last else self._start, slot, last))
        self._is_behind = False
        return same

    def _is_as_played(self, slot: Slot, played: Played) -> bool:
        return slot == played.slot or (self._play is not play_slot and slot[:3] == played.slot[:3])


def _slot_of(entry: OldEntry) -> Slot:
    origin = Origin(entry.id, entry.source, entry.picture, entry.id * (entry.source == "camera"))
    return Slot(origin, entry.move, entry.clues, dict(entry.conclusions).get(entry.id, ()))


def _resolved(standing: Sequence[OldEntry]) -> list[Slot]:
    slots: dict[int, Slot] = {}
    # A ring of entry ids through 0, so that an insertion costs the same wherever it falls.
    following, preceding = {0: 0}, {0: 0}
    for entry in standing:
        applies = entry.action == "move" or (entry.action in CHANGES[2:] and entry.target in slots)
        if applies and entry.action in ("edit", "strike"):
            slots[entry.target] = _edited(slots[entry.target], entry)
        elif applies:
            before = entry.target if entry.action == "append" else preceding[entry.target]
            after = following[before]
            following[before], following[entry.id] = entry.id, after
            preceding[after], preceding[entry.id] = entry.id, before
            slots[entry.id] = _slot_of(entry)
        for number, conclusions in entry.conclusions:
            if number != entry.id and number in slots:
                slots[number] = slots[number]._replace(conclusions=conclusions)
    ordered, entry_id = [], following[0]
    while entry_id:
        ordered.append(slots[entry_id])
        entry_id = following[entry_id]
    return ordered


def _edited(slot: Slot, edit: OldEntry) -> Slot:
    """A corrected throw is still the camera's throw, with its picture. Anything else becomes the editor's."""
    old, new = slot.move, edit.move
    same_throw = (
        old and new and type(old) is type(new) and (slot.origin.source == "camera" or dice_of(old) == dice_of(new))
    )
    origin = slot.origin if same_throw or not new else Origin(slot.origin.entry, edit.source)
    return Slot(origin, new, edit.clues, slot.conclusions if new else ())
