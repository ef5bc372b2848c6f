"""Games and their parts as JSON values. Reading checks everything, since an imported file can hold anything."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any, TypeVar

from scorekeeper.dice import ALL_DICE, Dice, dice_text, parse_dice, parse_die
from scorekeeper.errors import BadInput
from scorekeeper.game import Game
from scorekeeper.limits import (
    LATEST_TIME,
    MAX_ENTRIES,
    MAX_KEY_LENGTH,
    MAX_PLAYERS,
    MAX_SEATS_EVER,
    MAX_SETTINGS_LENGTH,
    MAX_TURN_POINTS,
)
from scorekeeper.log import ACTIONS, Entry
from scorekeeper.moves import NEW_TURN, SAME_TURN, SEAT_VERBS, TURN_VERBS, Move, way_to_play
from scorekeeper.records import GAME_ID
from scorekeeper.rules import Rules, rules_named
from scorekeeper.state import SOURCES, Seat
from scorekeeper.storage.pictures import PICTURE_ID
from scorekeeper.table.sighting import SightedDie, Sighting, Watch
from scorekeeper.words import clean_name, quoted

T = TypeVar("T")

_MOVE_DEFAULTS = {field.name: field.default for field in fields(Move)}
_MOVE_NEEDS = {"roll": "dice", "keep": "dice", "kept": "dice", "dice": "count", "rename": "name", "plays": "plays"}


def to_text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _field(data: object, name: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(data, Mapping):
        raise BadInput(f"Expected an object holding {name}, not {type(data).__name__}")
    value = data.get(name)
    if value is None and default is not None:
        return default
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise BadInput(f"{name} is missing, or is not of the right kind")
    return value


def _within(value: object, name: str, most: int) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise BadInput(f"{name} must be a whole number from 0 to {most:,}")
    return value


def _one_of(value: str, name: str, allowed: tuple[str, ...]) -> str:
    if value not in allowed:
        raise BadInput(f"{quoted(value)} is not a known {name}")
    return value


def _id(data: object, name: str) -> str:
    value = _field(data, name, str, "")
    if value and not GAME_ID.fullmatch(value):
        raise BadInput(f"{quoted(value)} is not an id")
    return value


def _time(data: Mapping[str, Any], name: str) -> float:
    value = data.get(name, 0)
    if type(value) not in (int, float) or not 0 <= value <= LATEST_TIME:
        raise BadInput(f"{name} is not a time in seconds since 1970")
    return float(value)


def _dice(data: object, name: str) -> Dice:
    text = _field(data, name, str, "")
    return parse_dice(text) if text else ()


def checked_key(key: object) -> str:
    if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY_LENGTH:
        raise BadInput(f"A key is text of 1 to {MAX_KEY_LENGTH} characters")
    # JSON can carry half of a surrogate pair, which SQLite cannot.
    return key.encode(errors="backslashreplace").decode()


def checked_settings(settings: object) -> dict[str, Any]:
    try:
        if isinstance(settings, Mapping) and len(text := to_text(dict(settings))) <= MAX_SETTINGS_LENGTH:
            return dict(json.loads(text))
    except (TypeError, ValueError, RecursionError):
        pass
    raise BadInput(f"A game's settings are a JSON object of at most {MAX_SETTINGS_LENGTH:,} characters")


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    return {"preset": rules.preset, "options": rules.options()}


def rules_from_dict(data: object) -> Rules:
    return rules_named(_field(data, "preset", str), _field(data, "options", dict))


def move_to_dict(move: Move) -> dict[str, Any]:
    values = {name: value for name, usual in _MOVE_DEFAULTS.items() if (value := getattr(move, name)) != usual}
    for name in values.keys() & {"dice", "aside"}:
        values[name] = dice_text(values[name])
    return {**values, "seats": list(move.seats)} if move.seats else values


def move_from_dict(data: Mapping[str, Any]) -> Move:
    """Only the fields that are present are looked at: most moves have two or three."""
    values: dict[str, Any] = {"verb": _one_of(_field(data, "verb", str), "move", TURN_VERBS + SEAT_VERBS)}
    for name, value in data.items():
        match name:
            case "dice" | "aside":
                values[name] = _dice(data, name)
            case "points" | "count" | "seat":
                most = {"points": MAX_TURN_POINTS, "count": ALL_DICE, "seat": MAX_SEATS_EVER}[name]
                values[name] = _within(value, name, most)
            case "seats":
                values[name] = tuple(_within(seat, name, MAX_SEATS_EVER) for seat in _field(data, name, list))
            case "name":
                values[name] = clean_name(value)
            case "person":
                values[name] = _id(data, name)
            case "plays":
                values[name] = way_to_play(value)
            case "turn":
                values[name] = _one_of(value, name, (NEW_TURN, SAME_TURN))
            case "may_take_stakes" | "forced":
                values[name] = _field(data, name, bool)
    verb = values["verb"]
    needs = "name" if verb == "add" and "seat" not in values else _MOVE_NEEDS.get(verb)
    if needs and not values.get(needs):
        raise BadInput(f"A {verb} move has no {needs}")
    return Move(**values)


def entry_to_dict(entry: Entry) -> dict[str, Any]:
    optional = {
        "move": entry.move and move_to_dict(entry.move),
        "target": entry.target,
        "picture": entry.picture,
        "joined": entry.joined,
        "key": entry.key,
    }
    always = {"id": entry.id, "time": entry.time, "action": entry.action, "source": entry.source}
    return always | {name: value for name, value in optional.items() if value}


def entry_from_dict(data: Mapping[str, Any], number: int) -> Entry:
    action = _one_of(_field(data, "action", str), "action", ACTIONS)
    if _field(data, "id", int) != number:
        raise BadInput("its id is out of order")
    picture = _field(data, "picture", str, "")
    if picture and not PICTURE_ID.fullmatch(picture):
        raise BadInput(f"{quoted(picture)} is not a picture's id")
    has_move = action in ("move", "edit", "insert", "append")
    target = _within(data.get("target", 0), "target", 0 if action == "move" else number - 1)
    if action in ("undo", "redo") and not target:
        raise BadInput(f"an {action} names no entry")
    return Entry(
        action,
        move_from_dict(_field(data, "move", dict)) if has_move else None,
        target,
        _one_of(_field(data, "source", str), "source", SOURCES),
        picture,
        _field(data, "joined", bool, False),
        number,
        _time(data, "time"),
        None if data.get("key") is None else checked_key(data["key"]),
    )


def seats_to_list(seats: tuple[Seat, ...]) -> list[dict[str, str]]:
    return [{"name": seat.name, "person": seat.person, "plays": seat.plays} for seat in seats]


def seats_from_list(seats: list[Any]) -> tuple[Seat, ...]:
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(seats)}")
    return tuple(
        Seat(
            number,
            clean_name(_field(seat, "name", str)),
            _id(seat, "person"),
            way_to_play(_field(seat, "plays", str, "real")),
        )
        for number, seat in enumerate(seats)
    )


def game_to_dict(game: Game) -> dict[str, Any]:
    """The whole log. Throws that wait on a question are not part of it."""
    return {
        "id": game.id,
        "started_at": game.started_at,
        "rules": rules_to_dict(game.rules),
        "seats": seats_to_list(game.first_seats),
        "settings": dict(game.settings),
        "entries": [entry_to_dict(entry) for entry in game.entries],
    }


def game_from_dict(data: Mapping[str, Any]) -> Game:
    game = Game(
        _id(data, "id"),
        rules_from_dict(_field(data, "rules", dict)),
        seats_from_list(_field(data, "seats", list)),
        _time(data, "started_at"),
        checked_settings(_field(data, "settings", dict, {})),
    )
    listed = _field(data, "entries", list)
    if len(listed) > MAX_ENTRIES:
        raise BadInput(f"A game holds at most {MAX_ENTRIES:,} moves")
    entries = []
    for number, entry in enumerate(listed, start=1):
        try:
            entries.append(entry_from_dict(entry, number))
        except BadInput as error:
            raise BadInput(f"Entry {number}: {error}") from None
    keys = [entry.key for entry in entries if entry.key]
    if len(keys) != len(set(keys)):
        raise BadInput("Two entries of one game have the same key")
    return game.with_log(entries)


def watch_to_dict(watch: Watch) -> dict[str, Any]:
    return {
        "waiting": [_sighting_to_dict(sighting) for sighting in watch.waiting],
        "sightings": watch.sightings,
        "last": watch.last and _sighting_to_dict(watch.last),
        "last_entry": watch.last_entry,
        "answer_keys": watch.answer_keys,
    }


def watch_from_dict(data: Mapping[str, Any]) -> Watch:
    last = data["last"] and _sighting_from_dict(data["last"])
    waiting = tuple(map(_sighting_from_dict, data["waiting"]))
    return Watch(waiting, data["sightings"], last, data["last_entry"], tuple(data.get("answer_keys", ())))


def _sighting_to_dict(sighting: Sighting) -> dict[str, Any]:
    data = asdict(replace(sighting, seen=(), maybe=(), left_over=()))
    del data["jpeg"]
    for name in ("seen", "maybe"):
        data[name] = [{**vars(each), "die": str(each.die)} for each in getattr(sighting, name)]
    return {**data, "left_over": [str(die) for die in sighting.left_over], "was": sighting.was and str(sighting.was)}


def _sighting_from_dict(data: Mapping[str, Any]) -> Sighting:
    def sighted(each: Mapping[str, Any]) -> SightedDie:
        return SightedDie(**{**each, "die": parse_die(each["die"]), "box": each["box"] and tuple(each["box"])})

    converted = {
        "seen": tuple(map(sighted, data["seen"])),
        "maybe": tuple(map(sighted, data["maybe"])),
        "left_over": tuple(map(parse_die, data["left_over"])),
        "was": data["was"] and parse_die(data["was"]),
        "huddle": tuple(data["huddle"]),
        "settled": tuple(data["settled"]),
    }
    return Sighting(**{**data, **converted})
