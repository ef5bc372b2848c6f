"""A game's append-only log, and the moves that are left once its undos and edits are resolved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from scorekeeper.errors import IllegalMove
from scorekeeper.game.moves import Move, SeatNumber, dice_of
from scorekeeper.game.state import Origin
from scorekeeper.rules.dice import Dice

# These can be undone. `answer` only heads what follows from it. The rest but `move` name the entry that they act on.
CHANGES = ("move", "answer", "edit", "strike", "insert", "append")
STATUS_ACTIONS = {"pause": "paused", "resume": "playing", "abandon": "abandoned"}
# `confirm` changes no score: it records that its target was entered a second time, or vouched for.
ACTIONS = (*CHANGES, "undo", "redo", "confirm", *STATUS_ACTIONS)
NEW_TURN: Final = "new"
SAME_TURN: Final = "same"

Conclusions = tuple[Move, ...]  # what must have happened just before a move, though nobody tapped it
T = TypeVar("T")


class Clues(Struct, frozen=True, omit_defaults=True):
    """What is known of a move's place in the game, from which the referee draws its conclusions."""

    turn: Literal["", "new", "same"] = ""  # where a person settled it
    seat: SeatNumber | None = None  # who a person said made it
    aside: Dice = ()  # dice of the throw before that were seen set aside
    may_take_stakes: bool = False
    forced: bool = False  # a person vouched for this number of dice


NO_CLUES, BEGINS_TURN, IN_TURN = Clues(), Clues(NEW_TURN), Clues(SAME_TURN)


@dataclass(frozen=True, slots=True)
class Entry:
    action: str
    move: Move | None = None
    target: int = 0
    clues: Clues = NO_CLUES
    source: str = "hand"
    picture: str = ""
    joined: bool = False  # undone together with the entry before it
    id: int = 0  # its place in the log, from 1
    time: float = 0.0
    key: str | None = None
    # By the entry that they come before: this one's own, and any that it caused to be drawn again.
    conclusions: tuple[tuple[int, Conclusions], ...] = ()


class Slot(NamedTuple):
    """A place in the order of play."""

    origin: Origin
    move: Move | None  # None once struck out
    clues: Clues = NO_CLUES
    conclusions: Conclusions = ()


class UndoStack(Generic[T]):
    """The changes that stand, and those that can be redone, each with the next to go last."""

    def __init__(self) -> None:
        self.done: list[T] = []
        self.undone: list[T] = []

    def add(self, change: T) -> None:
        self.done.append(change)
        self.undone.clear()

    def next_to(self, verb: str) -> T:
        """`verb` is undo or redo."""
        if not (changes := self.done if verb == "undo" else self.undone):
            raise IllegalMove(f"There is nothing to {verb}")
        return changes[-1]

    def step(self, verb: str) -> None:
        source, destination = (self.done, self.undone) if verb == "undo" else (self.undone, self.done)
        destination.append(self.next_to(verb))
        source.pop()


def undo_stack(entries: Sequence[Entry]) -> UndoStack[int]:
    """Each change is known by its first entry."""
    stack = UndoStack[int]()
    for entry in entries:
        if entry.action in CHANGES and not entry.joined:
            stack.add(entry.id)
        elif entry.action in ("undo", "redo"):
            with suppress(IllegalMove):  # an imported log can hold anything
                stack.step(entry.action)
    return stack


def change_at(entries: Sequence[Entry], first: int) -> Iterator[Entry]:
    """Entry `first`, and those joined to it."""
    yield entries[first - 1]
    while first < len(entries) and entries[first].joined:
        yield entries[first]
        first += 1


def _own_conclusions(entry: Entry) -> Conclusions:
    return dict(entry.conclusions).get(entry.id, ()) if entry.conclusions else ()


def slot_of(entry: Entry) -> Slot:
    return Slot(Origin(entry.id, entry.source, entry.picture), entry.move, entry.clues, _own_conclusions(entry))


def resolve(entries: Sequence[Entry]) -> list[Slot]:
    slots: dict[int, Slot] = {}
    # A ring of entry ids through 0, so that an insertion costs the same wherever it falls.
    following, preceding = {0: 0}, {0: 0}
    for first in undo_stack(entries).done:
        for entry in change_at(entries, first):
            applies = entry.action == "move" or (entry.action in CHANGES[2:] and entry.target in slots)
            if applies and entry.action in ("edit", "strike"):
                slots[entry.target] = _edited(slots[entry.target], entry)
            elif applies:
                before = entry.target if entry.action == "append" else preceding[entry.target]
                after = following[before]
                following[before], following[entry.id] = entry.id, after
                preceding[after], preceding[entry.id] = entry.id, before
                slots[entry.id] = slot_of(entry)
            for number, conclusions in entry.conclusions:
                if number != entry.id and number in slots:
                    slots[number] = slots[number]._replace(conclusions=conclusions)
    ordered, entry_id = [], following[0]
    while entry_id:
        ordered.append(slots[entry_id])
        entry_id = following[entry_id]
    return ordered


def _edited(slot: Slot, edit: Entry) -> Slot:
    """A corrected throw is still the camera's throw, with its picture. Anything else becomes the editor's."""
    old, new = slot.move, edit.move
    same_throw = (
        old and new and type(old) is type(new) and (slot.origin.source == "camera" or dice_of(old) == dice_of(new))
    )
    origin = slot.origin if same_throw or not new else Origin(slot.origin.entry, edit.source)
    return Slot(origin, new, edit.clues, slot.conclusions if new else ())
