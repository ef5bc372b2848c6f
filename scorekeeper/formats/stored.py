"""Games and their parts as the database and the JSON export hold them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
from msgspec import Meta, Struct

from scorekeeper.errors import BadInput
from scorekeeper.formats.shapes import Time, checked, to_text
from scorekeeper.game.game import Game, Player, team_numbers
from scorekeeper.game.log import ACTIONS, Entry, with_each_line
from scorekeeper.game.moves import Add, Change, Id, Move, Plays, Rename, TurnMove
from scorekeeper.game.notation import way_to_play
from scorekeeper.game.sheet import Line
from scorekeeper.game.state import SOURCES, Seat
from scorekeeper.limits import MAX_ENTRIES, MAX_KEY_LENGTH, MAX_PLAYERS, MAX_SETTINGS_LENGTH
from scorekeeper.rules.options import Rules, read_option
from scorekeeper.rules.presets import rules_named
from scorekeeper.words import clean_name, clean_note, quoted

Key = Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)]


class _Keyed(Protocol):
    @property
    def key(self) -> str | None: ...


AnyEntry = TypeVar("AnyEntry", bound=_Keyed)


class StoredRules(Struct, omit_defaults=True):
    preset: str
    options: dict[str, Any]
    name: str = ""

    def rules(self) -> Rules:
        return replace(rules_named(self.preset, self.options), name=self.name and clean_name(self.name))


class StoredGame(Struct, kw_only=True):
    """The whole log. The referee's stories are not part of it."""

    id: Id = ""
    started_at: Time = 0.0
    rules: StoredRules
    seats: list[Player]
    settings: dict[str, Any] = {}
    entries: list[Any]  # each an Entry, checked one by one so that a fault can be placed
    deleted: bool = False
    note: str = ""
    # Where people have been merged since: whom each seat, and then each newcomer and new name, stood for at the time.
    played_as: list[Id] = []


class StoredPerson(Struct, omit_defaults=True):
    id: Id
    name: str
    merged_into: Id = ""
    old_names: list[str] = []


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
    return [Player(seat.name, seat.person, seat.plays, seat.team) for seat in seats]


def seats_from(players: Sequence[Player]) -> tuple[Seat, ...]:
    """Two may share a name, once people have been merged."""
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(players)}")
    teams = team_numbers([each.name for each in players], [each.team for each in players])
    return tuple(
        Seat(number, clean_name(each.name), each.person, way_to_play(each.plays), teams[number])
        for number, each in enumerate(players)
    )


def stored_game(game: Game, *, deleted: bool = False, played_as: Sequence[str] = ()) -> StoredGame:
    return StoredGame(
        id=game.id,
        started_at=game.started_at,
        rules=stored_rules(game.rules),
        seats=stored_seats(game.first_seats),
        settings=dict(game.settings),
        entries=list(game.entries),
        deleted=deleted,
        note=game.note,
        played_as=list(played_as),
    )


def game_from(stored: StoredGame) -> Game:
    """With its log, but not the state that follows from it."""
    entries = checked_entries(stored.entries, entry_from)
    rules, seats, settings = stored.rules.rules(), seats_from(stored.seats), checked_settings(stored.settings)
    return Game(
        stored.id, rules, seats, stored.started_at, settings, note=clean_note(stored.note), entries=tuple(entries)
    )


def checked_entries(stored: Sequence[object], read: Callable[[object, int], AnyEntry]) -> list[AnyEntry]:
    if len(stored) > MAX_ENTRIES:
        raise BadInput(f"A game holds at most {MAX_ENTRIES:,} moves")
    entries = []
    for number, entry in enumerate(stored, start=1):
        try:
            entries.append(read(entry, number))
        except BadInput as error:
            raise BadInput(f"Entry {number}: {error}") from None
    keys = [entry.key for entry in entries if entry.key]
    if len(keys) != len(set(keys)):
        raise BadInput("Two entries of one game have the same key")
    return entries


def entry_from(value: object, number: int) -> Entry:
    entry = checked(value, Entry)
    refuse_if_unknown(entry.action, ACTIONS, "action")
    refuse_if_unknown(entry.source, SOURCES, "source")
    if entry.id != number:
        raise BadInput("its id is out of order")
    if entry.target >= number or (entry.action in ("undo", "redo") and not entry.target):
        raise BadInput("its target is not an earlier entry")
    for line in (line for question in entry.asked for answer in question.answers for line in answer.lines):
        if not isinstance(_checked_line(line).move, TurnMove):
            raise BadInput("an answer holds a move that is no part of a turn")
    return with_each_line(entry, _checked_line)


def refuse_if_unknown(word: str, known: Sequence[str], what: str) -> None:
    if word not in known:
        raise BadInput(f"{quoted(word)} is not a known {what}")


def _checked_line(line: Line) -> Line:
    refuse_if_unknown(line.origin.source, SOURCES, "source")
    return line if (move := checked_move(line.move)) is line.move else msgspec.structs.replace(line, move=move)


def checked_move(move: Move) -> Move:
    if isinstance(move, Rename) or (isinstance(move, Add) and (move.name or move.seat is None)):
        return msgspec.structs.replace(move, name=clean_name(move.name))
    if isinstance(move, Change):
        return Change(*read_option(move.option, move.value))
    return Plays(move.seat, way_to_play(move.plays)) if isinstance(move, Plays) else move
