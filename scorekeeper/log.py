"""A game's append-only log, and the moves that are left once its undos and edits are resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.moves import Move
from scorekeeper.state import Origin

# These can be undone. All but `move` name the entry they change, or go before or after.
CHANGES = ("move", "edit", "strike", "insert", "append")
STATUS_ACTIONS = {"pause": "paused", "resume": "playing", "abandon": "abandoned"}
# `confirm` changes no score: it records that its target was entered a second time, or vouched for.
ACTIONS = (*CHANGES, "undo", "redo", "confirm", *STATUS_ACTIONS)


@dataclass(frozen=True, slots=True)
class Entry:
    action: str
    move: Move | None = None
    target: int = 0
    source: str = "hand"
    picture: str = ""
    joined: bool = False  # undone together with the entry before it
    id: int = 0  # its place in the log, from 1
    time: float = 0.0
    key: str | None = None


class Slot(NamedTuple):
    """A place in the order of play."""

    origin: Origin
    move: Move | None  # None once struck out


def undo_stacks(entries: Sequence[Entry]) -> tuple[list[int], list[int]]:
    """The first entries of the changes that stand, and of those that can be redone, each with the next to go last."""
    done: list[int] = []
    undone: list[int] = []
    for entry in entries:
        if entry.action in CHANGES and not entry.joined:
            done.append(entry.id)
            undone.clear()
        elif entry.action == "undo" and done:
            undone.append(done.pop())
        elif entry.action == "redo" and undone:
            done.append(undone.pop())
    return done, undone


def change_at(entries: Sequence[Entry], first: int) -> Iterator[Entry]:
    """Entry `first`, and those joined to it."""
    yield entries[first - 1]
    while first < len(entries) and entries[first].joined:
        yield entries[first]
        first += 1


def slot_of(entry: Entry) -> Slot:
    return Slot(Origin(entry.id, entry.source, entry.picture), entry.move)


def resolve(entries: Sequence[Entry]) -> list[Slot]:
    slots: dict[int, Slot] = {}
    # A ring of entry ids through 0, so that an insertion costs the same wherever it falls.
    following, preceding = {0: 0}, {0: 0}
    for first in undo_stacks(entries)[0]:
        for entry in change_at(entries, first):
            if entry.action not in CHANGES or (entry.action != "move" and entry.target not in slots):
                continue
            if entry.action in ("edit", "strike"):
                slots[entry.target] = _edited(slots[entry.target], entry)
                continue
            before = entry.target if entry.action == "append" else preceding[entry.target]
            after = following[before]
            following[before], following[entry.id] = entry.id, after
            preceding[after], preceding[entry.id] = entry.id, before
            slots[entry.id] = slot_of(entry)
    ordered, entry_id = [], following[0]
    while entry_id:
        ordered.append(slots[entry_id])
        entry_id = following[entry_id]
    return ordered


def _edited(slot: Slot, edit: Entry) -> Slot:
    """A corrected throw is still the camera's throw, with its picture. Anything else becomes the editor's."""
    old, new = slot.move, edit.move
    same_throw = old and new and old.verb == new.verb and (slot.origin.source == "camera" or old.dice == new.dice)
    return Slot(slot.origin if same_throw or not new else Origin(slot.origin.entry, edit.source), new)
