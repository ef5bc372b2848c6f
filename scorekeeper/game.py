"""A game: its rules, its first seats and its log, with everything that follows from them."""

import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.limits import MAX_ENTRIES
from scorekeeper.log import STATUS_ACTIONS, Entry, Slot, resolve, slot_of, undo_stacks
from scorekeeper.moves import way_to_play
from scorekeeper.playback import Played, Step, play_slot
from scorekeeper.rules import Rules
from scorekeeper.state import Seat, State, first_state
from scorekeeper.table.sighting import Sighting, Watch
from scorekeeper.words import clean_players

Player = str | Mapping[str, Any]  # a name, or {"name": ..., "plays": ...}


@dataclass(frozen=True, eq=False)
class Game:
    """Frozen: a change gives a new game, which shares the moves already played."""

    id: str
    rules: Rules
    first_seats: tuple[Seat, ...]
    started_at: float = 0.0
    settings: Mapping[str, Any] = field(default_factory=dict)
    watch: Watch = field(default_factory=Watch)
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
    def undo_stacks(self) -> tuple[list[int], list[int]]:
        return undo_stacks(self.entries)

    def is_confirmed(self, entry: int) -> bool:
        return any(later.action == "confirm" and later.target == entry for later in self.entries[entry:])

    def find(self, entry: int) -> Played | None:
        return next((played for played in reversed(self.played) if played.slot.origin.entry == entry), None)

    def tried(self, slot: Slot) -> Played:
        """What would come of this as the next move."""
        return play_slot(self.state, slot, self.played[-1] if self.played else None)

    def with_entries(self, drafts: Iterable[Entry], now: float) -> "Game":
        """Adds entries to the log, giving each its id and time."""
        new = [replace(draft, id=number, time=now) for number, draft in enumerate(drafts, start=self.version + 1)]
        if self.version + len(new) > MAX_ENTRIES:
            raise IllegalMove(f"A game holds at most {MAX_ENTRIES:,} moves: start a new one")
        return self._extended(new)

    def with_log(self, entries: Sequence[Entry]) -> "Game":
        """The same rules and first seats, played through these entries instead."""
        return replace(self, entries=(), played=(), set_aside="playing")._extended(entries)

    def _extended(self, new: Sequence[Entry]) -> "Game":
        entries = (*self.entries, *new)
        set_aside = self.set_aside
        for entry in new:
            set_aside = STATUS_ACTIONS.get(entry.action, set_aside)
        if all(entry.action == "move" for entry in new):
            kept, slots = self.played, [slot_of(entry) for entry in new]
        else:
            slots = resolve(entries)
            same = 0
            while same < min(len(slots), len(self.played)) and slots[same] == self.played[same].slot:
                same += 1
            kept, slots = self.played[:same], slots[same:]
        return replace(self, entries=entries, played=(*kept, *self._played_after(kept, slots)), set_aside=set_aside)

    def _played_after(self, earlier: Sequence[Played], slots: Iterable[Slot]) -> Iterator[Played]:
        last = earlier[-1] if earlier else None
        for slot in slots:
            last = play_slot(last.after if last else first_state(self.rules, self.first_seats), slot, last)
            yield last


def random_id() -> str:
    return secrets.token_hex(8)


def seats_for(players: Sequence[Player]) -> tuple[Seat, ...]:
    if not isinstance(players, list | tuple):
        raise BadInput("The players must be a list of names")
    details = [player if isinstance(player, Mapping) else {"name": player} for player in players]
    names = clean_players([player.get("name") for player in details])
    return tuple(
        Seat(number, name, plays=way_to_play(player.get("plays", "real")))
        for number, (name, player) in enumerate(zip(names, details, strict=True))
    )


def new_game(rules: Rules, players: Sequence[Player]) -> Game:
    return Game(random_id(), rules, seats_for(players), time.time())
