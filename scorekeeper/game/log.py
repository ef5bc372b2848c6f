"""A game's append-only log, and the sheet and the open questions that are left once its undos are resolved."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct, structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.question import Question
from scorekeeper.game.sheet import Edit, Erase, Extend, Index, Line, Row, Rows, lines_in, make_edit
from scorekeeper.limits import LATEST_TIME, MAX_KEY_LENGTH
from scorekeeper.messages import say

# These can be undone. A `revision` is the referee's correction of its own moves.
CHANGES = ("move", "correction", "answer", "revision")
STATUS_ACTIONS = {"pause": "paused", "resume": "playing", "abandon": "abandoned"}
# `confirm` records that its target was entered a second time. `note` only asks or closes questions.
ACTIONS = (*CHANGES, "undo", "redo", "confirm", "note", *STATUS_ACTIONS)

T = TypeVar("T")


class Entry(Struct, frozen=True, omit_defaults=True):
    action: str
    id: int = 0  # its place in the log, from 1
    time: Annotated[float, Meta(ge=0, le=LATEST_TIME)] = 0.0
    source: str = "hand"
    target: Index = 0  # the entry that is undone, redone or confirmed
    joined: bool = False  # undone together with the entry before it
    key: Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)] | None = None
    edits: tuple[Edit, ...] = ()
    asked: tuple[Question, ...] = ()
    closed: tuple[Index, ...] = ()  # the ids of questions


def with_each_line(entry: Entry, change: Callable[[Line], Line]) -> Entry:
    """`change` gives the very same line where it has nothing to change."""

    def changed(edit: Edit) -> Edit:
        old = lines_in(edit)
        new = tuple(map(change, old))
        if isinstance(edit, Erase) or all(map(operator.is_, old, new)):
            return edit
        return Extend(edit.at, new) if isinstance(edit, Extend) else type(edit)(edit.at, edit.row.holding(new))

    edits = tuple(map(changed, entry.edits))
    return entry if all(map(operator.is_, entry.edits, edits)) else structs.replace(entry, edits=edits)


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
            raise IllegalMove(say("There is nothing to undo") if verb == "undo" else say("There is nothing to redo"))
        return changes[-1]

    def step(self, verb: str) -> None:
        source, destination = (self.done, self.undone) if verb == "undo" else (self.undone, self.done)
        destination.append(self.next_to(verb))
        source.pop()

    def copy(self) -> "UndoStack[T]":
        stack = UndoStack[T]()
        stack.done, stack.undone = self.done.copy(), self.undone.copy()
        return stack


def undo_stack(entries: Sequence[Entry], earlier: UndoStack[int] | None = None) -> UndoStack[int]:
    """Each change is known by its first entry. `earlier` is the stack as it stood before these entries."""
    stack = earlier.copy() if earlier else UndoStack[int]()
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


def resolve(entries: Sequence[Entry], stack: UndoStack[int]) -> tuple[Rows, tuple[Question, ...]]:
    """The sheet and the open questions. Undoing a change brings back what it closed, but leaves what it asked."""
    standing = [entry for first in stack.done for entry in change_at(entries, first)]
    rows: list[Row] = []
    for entry in standing:
        for edit in entry.edits:
            make_edit(rows, edit)
    notes = [entry for entry in entries if entry.action == "note"]
    closed, stands = {number for entry in standing + notes for number in entry.closed}, {0, *(e.id for e in standing)}
    asked = (question for entry in entries for question in entry.asked)
    return tuple(rows), tuple(each for each in asked if each.id not in closed and each.rests_on in stands)
