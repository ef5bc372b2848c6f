"""A game: its rules, its first seats and its log, with everything that follows from them."""

import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import Struct

from scorekeeper.errors import IllegalMove
from scorekeeper.game.log import (
    CHANGES,
    STATUS_ACTIONS,
    Conclusions,
    Entry,
    UndoStack,
    resolve,
    slot_of,
    undo_stack,
)
from scorekeeper.game.moves import Id
from scorekeeper.game.notation import way_to_play
from scorekeeper.game.playback import Played, PlaySlot, Step, play_slot
from scorekeeper.game.sighting import Sighting, Watch
from scorekeeper.game.state import Seat, State, first_state
from scorekeeper.limits import MAX_ENTRIES
from scorekeeper.rules.options import Rules
from scorekeeper.words import clean_players


class Player(Struct, frozen=True):
    """Someone who is there as the game begins."""

    name: str
    person: Id = ""
    plays: str = "real"


@dataclass(frozen=True, eq=False)
class Game:
    """Frozen: a change gives a new game, which shares the moves already played."""

    id: str
    rules: Rules
    first_seats: tuple[Seat, ...]
    started_at: float = 0.0
    settings: Mapping[str, Any] = field(default_factory=dict)
    watch: Watch = field(default_factory=Watch)
    # As it was before each answer and each undoing of one, by that entry, so that undo and redo can bring it back.
    watches: Mapping[int, Watch] = field(default_factory=dict, repr=False)
    revision: int = 0  # counts every stored change, even those that leave `version` alone
    # These are set by `with_log` and `with_entries`.
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    played: tuple[Played, ...] = field(default=(), repr=False)
    set_aside: str = "playing"  # or paused, abandoned

    @property
    def version(self) -> int:
        return len(self.entries)

    @cached_property
    def state(self) -> State:
        return self.played[-1].after if self.played else first_state(self.rules, self.first_seats)

    @property
    def status(self) -> str:
        return "finished" if self.state.winner is not None else self.set_aside

    @property
    def updated_at(self) -> float:
        return self.entries[-1].time if self.entries else self.started_at

    @property
    def played_at(self) -> float:
        """When it was last played or resumed. A correction is not play."""
        played = (entry.time for entry in reversed(self.entries) if entry.action in ("move", "answer", "resume"))
        return next(played, self.started_at)

    @property
    def waiting(self) -> tuple[Sighting, ...]:
        return self.watch.waiting

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The effective moves, inferred ones included."""
        return tuple(step for played in self.played for step in played.steps)

    @cached_property
    def conflicts(self) -> tuple[Played, ...]:
        return tuple(played for played in self.played if played.conflict)

    @cached_property
    def undo_stack(self) -> UndoStack[int]:
        return undo_stack(self.entries)

    def is_confirmed(self, entry: int) -> bool:
        return any(later.action == "confirm" and later.target == entry for later in self.entries[entry:])

    def find(self, entry: int) -> Played | None:
        return next((played for played in reversed(self.played) if played.slot.origin.entry == entry), None)

    def with_entries(self, drafts: Iterable[Entry], now: float, play: PlaySlot = play_slot) -> "Game":
        """Adds entries to the log, giving each its id and time. Any conclusion that `play` draws is stored in them."""
        new = [replace(draft, id=number, time=now) for number, draft in enumerate(drafts, start=self.version + 1)]
        if self.version + len(new) > MAX_ENTRIES:
            raise IllegalMove(f"A game holds at most {MAX_ENTRIES:,} moves: start a new one")
        return self._extended(new, play)

    def with_log(self, entries: Sequence[Entry]) -> "Game":
        """The same rules and first seats, played through these entries instead."""
        return replace(self, entries=(), played=(), set_aside="playing")._extended(entries, play_slot)

    def _extended(self, new: Sequence[Entry], play: PlaySlot) -> "Game":
        set_aside = self.set_aside
        for entry in new:
            set_aside = STATUS_ACTIONS.get(entry.action, set_aside)
        if all(entry.action == "move" and all(at == entry.id for at, _ in entry.conclusions) for entry in new):
            played, slots = list(self.played), [slot_of(entry) for entry in new]
        else:
            slots, same = resolve((*self.entries, *new)), 0
            while same < min(len(slots), len(self.played)) and slots[same] == self.played[same].slot:
                same += 1
            played, slots = list(self.played[:same]), slots[same:]
        drawn: dict[int, Conclusions] = {}
        for slot in slots:
            last = played[-1] if played else None
            played.append(play(last.after if last else first_state(self.rules, self.first_seats), slot, last))
            if played[-1].slot.conclusions != slot.conclusions:
                drawn[slot.origin.entry] = played[-1].slot.conclusions
        entries = (*self.entries, *(_holding(new, drawn) if drawn else new))
        return replace(self, entries=entries, played=tuple(played), set_aside=set_aside)


def _holding(entries: Sequence[Entry], drawn: dict[int, Conclusions]) -> Iterator[Entry]:
    """Each entry holds its own conclusions, and the last change holds those of earlier entries."""
    last_change = max(entry.id for entry in entries if entry.action in CHANGES)
    for entry in entries:
        held = [at for at in drawn if at == entry.id or (entry.id == last_change and at < entries[0].id)]
        yield replace(entry, conclusions=(*entry.conclusions, *((at, drawn[at]) for at in held)))


def random_id() -> str:
    return secrets.token_hex(8)


def seats_for(players: Sequence[str | Player]) -> tuple[Seat, ...]:
    details = [Player(player) if isinstance(player, str) else player for player in players]
    names = clean_players([player.name for player in details])
    return tuple(
        Seat(number, name, plays=way_to_play(player.plays))
        for number, (name, player) in enumerate(zip(names, details, strict=True))
    )


def new_game(rules: Rules, players: Sequence[str | Player]) -> Game:
    return Game(random_id(), rules, seats_for(players), time.time())
