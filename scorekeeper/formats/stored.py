"""Games and their parts as the database and the JSON export hold them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct

from scorekeeper.errors import BadInput
from scorekeeper.formats.shapes import Time, checked, plain, to_text
from scorekeeper.game.game import Game, Player
from scorekeeper.game.log import ACTIONS, NO_CLUES, Clues, Conclusions, Entry
from scorekeeper.game.moves import (
    Add,
    Bank,
    Change,
    DiceLeft,
    GiveTurn,
    Id,
    Keep,
    Move,
    Pass,
    Plays,
    Rename,
    Stakes,
    TurnMove,
)
from scorekeeper.game.notation import way_to_play
from scorekeeper.game.state import SOURCES, Seat
from scorekeeper.limits import MAX_ENTRIES, MAX_KEY_LENGTH, MAX_PLAYERS, MAX_SETTINGS_LENGTH
from scorekeeper.rules.dice import dice_text, parse_dice
from scorekeeper.rules.options import Rules, read_option
from scorekeeper.rules.presets import rules_named
from scorekeeper.words import clean_name, quoted

Key = Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)]
_DICE_FIELDS = ("dice", "aside")  # stored as a record has them: "1 5r 3"


class StoredRules(Struct, omit_defaults=True):
    preset: str
    options: dict[str, Any]
    name: str = ""

    def rules(self) -> Rules:
        return replace(rules_named(self.preset, self.options), name=self.name and clean_name(self.name))


class StoredConclusions(Struct):
    before: int  # an entry's id
    moves: Annotated[list[dict[str, Any]], Meta(max_length=8)]


class StoredEntry(Struct, omit_defaults=True, kw_only=True):
    id: int
    time: Time = 0.0
    action: str
    source: str
    move: dict[str, Any] | None = None  # the move's own fields and its clues, side by side
    target: Annotated[int, Meta(ge=0)] = 0
    picture: Annotated[str, Meta(pattern=r"\A([0-9a-f]{24})?\Z")] = ""
    joined: bool = False
    key: Key | None = None
    conclusions: list[StoredConclusions] = []


class StoredGame(Struct, kw_only=True):
    """The whole log. Throws that wait on a question are not part of it."""

    id: Id = ""
    started_at: Time = 0.0
    rules: StoredRules
    seats: list[Player]
    settings: dict[str, Any] = {}
    entries: list[Any]  # each a StoredEntry, checked one by one so that a fault can be placed
    deleted: bool = False


def checked_key(key: str | None) -> str | None:
    if key is not None and not 0 < len(key) <= MAX_KEY_LENGTH:
        raise BadInput(f"A key is text of 1 to {MAX_KEY_LENGTH} characters")
    return key


def checked_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    with suppress(ValueError):  # not a number
        if len(to_text(dict(settings))) <= MAX_SETTINGS_LENGTH:
            return dict(settings)
    raise BadInput(f"A game's settings are a JSON object of at most {MAX_SETTINGS_LENGTH:,} characters")


def stored_rules(rules: Rules) -> StoredRules:
    return StoredRules(rules.preset, rules.options(), rules.name)


def rules_from_text(text: str) -> Rules:
    return checked(json.loads(text), StoredRules).rules()


def stored_seats(seats: Iterable[Seat]) -> list[Player]:
    return [Player(seat.name, seat.person, seat.plays) for seat in seats]


def seats_from(players: Sequence[Player]) -> tuple[Seat, ...]:
    """Two may share a name, once people have been merged."""
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(players)}")
    return tuple(Seat(n, clean_name(each.name), each.person, way_to_play(each.plays)) for n, each in enumerate(players))


def stored_move(move: Move, clues: Clues = NO_CLUES) -> dict[str, Any]:
    values = plain(move) | plain(clues)
    return {name: dice_text(value) if name in _DICE_FIELDS else value for name, value in values.items()}


def move_from(stored: object) -> tuple[Move, Clues]:
    values = checked(stored, dict[str, Any])
    values |= {name: parse_dice(checked(values[name], str)) for name in _DICE_FIELDS if values.get(name)}
    move: Move = checked(values, cast(type[Any], Move))
    if isinstance(move, Rename) or (isinstance(move, Add) and (move.name or move.seat is None)):
        move = msgspec.structs.replace(move, name=clean_name(move.name))
    elif isinstance(move, Change):
        move = Change(*read_option(move.option, move.value))
    elif isinstance(move, Plays):
        move = Plays(move.seat, way_to_play(move.plays))
    return move, checked(values, Clues) if isinstance(move, TurnMove) else NO_CLUES


def stored_conclusions(entry: Entry) -> list[StoredConclusions]:
    return [StoredConclusions(before, list(map(stored_move, moves))) for before, moves in entry.conclusions]


def conclusions_from(stored: Iterable[StoredConclusions]) -> tuple[tuple[int, Conclusions], ...]:
    found = tuple((each.before, tuple(move_from(move)[0] for move in each.moves)) for each in stored)
    if any(
        not isinstance(move, Keep | Bank | Pass | Stakes | DiceLeft | GiveTurn) for _, moves in found for move in moves
    ):
        raise BadInput("it concludes a move that only a person can make")
    return found


def stored_game(game: Game, *, deleted: bool = False) -> StoredGame:
    entries = [
        StoredEntry(
            id=each.id,
            time=each.time,
            action=each.action,
            source=each.source,
            move=stored_move(each.move, each.clues) if each.move else None,
            target=each.target,
            picture=each.picture,
            joined=each.joined,
            key=each.key,
            conclusions=stored_conclusions(each),
        )
        for each in game.entries
    ]
    return StoredGame(
        id=game.id,
        started_at=game.started_at,
        rules=stored_rules(game.rules),
        seats=stored_seats(game.first_seats),
        settings=dict(game.settings),
        entries=entries,
        deleted=deleted,
    )


def game_from(stored: StoredGame) -> Game:
    """With its log, but not the state that follows from it."""
    if len(stored.entries) > MAX_ENTRIES:
        raise BadInput(f"A game holds at most {MAX_ENTRIES:,} moves")
    entries = []
    for number, entry in enumerate(stored.entries, start=1):
        try:
            entries.append(_entry_from(checked(entry, StoredEntry), number))
        except BadInput as error:
            raise BadInput(f"Entry {number}: {error}") from None
    keys = [entry.key for entry in entries if entry.key]
    if len(keys) != len(set(keys)):
        raise BadInput("Two entries of one game have the same key")
    rules, seats, settings = stored.rules.rules(), seats_from(stored.seats), checked_settings(stored.settings)
    return Game(stored.id, rules, seats, stored.started_at, settings, entries=tuple(entries))


def _entry_from(stored: StoredEntry, number: int) -> Entry:
    action, target = stored.action, stored.target
    for word, known, what in ((action, ACTIONS, "action"), (stored.source, SOURCES, "source")):
        if word not in known:
            raise BadInput(f"{quoted(word)} is not a known {what}")
    if stored.id != number:
        raise BadInput("its id is out of order")
    if target >= (1 if action == "move" else number) or (action in ("undo", "redo") and not target):
        raise BadInput("its target is not an earlier entry")
    move, clues = move_from(stored.move) if action in ("move", "edit", "insert", "append") else (None, NO_CLUES)
    conclusions = conclusions_from(stored.conclusions)
    return Entry(
        action,
        move,
        target,
        clues,
        stored.source,
        stored.picture,
        stored.joined,
        number,
        stored.time,
        stored.key,
        conclusions,
    )
