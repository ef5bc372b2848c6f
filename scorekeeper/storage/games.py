"""A game's rows, written and read inside a transaction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from sqlite3 import Connection, OperationalError
from typing import Any, Literal, get_args

from scorekeeper.errors import BadInput, GameDamaged
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.standing import summary_json
from scorekeeper.formats.stored import StoredRules, entry_from, seats_from, stored_rules, stored_seats
from scorekeeper.game.game import Game, Player, random_id
from scorekeeper.game.log import Entry
from scorekeeper.game.sighting import Watch
from scorekeeper.messages import message_of, say
from scorekeeper.storage import people, summaries
from scorekeeper.storage.sqlite_errors import error_code
from scorekeeper.words import distinct_name, name_key

ENTRY_COLUMNS = ("id", "time", "action", "target", "source", "joined", "key")
_Part = Literal["edits", "asked", "closed"]  # of an entry, in its column `changes`


def insert(connection: Connection, game: Game, key: str | None, written: Game | None = None) -> None:
    """`written` is the same game with the ids that its people had before they were merged."""
    written = written or game
    row = {
        "id": game.id,
        "started_at": game.started_at,
        "preset": game.rules.preset,
        "rules": to_text(stored_rules(game.rules)),
        "seats": to_text(stored_seats(written.first_seats)),
        "create_key": key,
        **_changing_columns(game),
    }
    connection.execute(f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join(f':{name}' for name in row)})", row)
    _append(connection, written, 0)
    _write_seats(connection, game)
    summaries.write_summary(connection, game)


def insert_from_elsewhere(connection: Connection, game: Game, key: str | None = None) -> Game:
    """Adds a whole game. Its people are matched by id, else by a name that they have or had, else added."""
    found = people.find_for_import(connection, people.people_in(game))
    written = replace(people.with_people(game, lambda *who: (found[who], who[1])), id=game.id or random_id())
    game = people.as_they_are_now(connection, written)
    game = game.with_log(game.entries)
    insert(connection, game, key, written)
    return game


def overwrite(connection: Connection, old: Game, game: Game) -> Game:
    """Puts a corrected notebook game in the place of the old one, which keeps its id and its order of entry."""
    was = dict(zip(people.people_in(old), people.people_in(load_as_written(connection, old.id)), strict=True))
    # Someone who was merged keeps their own id in it, so that the merge can still be undone.
    own_ids = {name_key(name): written[0] for (_, name), written in was.items()}
    game = people.with_people(game, lambda person, name: (own_ids.get(name_key(name), person), name))
    place, key = connection.execute("SELECT rowid, create_key FROM games WHERE id = ?", (old.id,)).fetchone()
    for table, column in (("summaries", "game_id"), ("seats", "game_id"), ("entries", "game_id"), ("games", "id")):
        connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (old.id,))
    game = insert_from_elsewhere(connection, replace(game, id=old.id, revision=old.revision + 1), key)
    connection.execute("UPDATE games SET rowid = ? WHERE id = ?", (place, old.id))
    return game


def update(connection: Connection, old: Game, game: Game) -> None:
    row = _changing_columns(game)
    assignments = ", ".join(f"{name} = :{name}" for name in row)
    connection.execute(f"UPDATE games SET {assignments} WHERE id = :id", {**row, "id": game.id})
    _append(connection, game, old.version)
    if _seat_rows(game) != _seat_rows(old):
        _write_seats(connection, game)
    if game.version != old.version:
        summaries.write_summary(connection, game)


def set_deleted(connection: Connection, game_id: str, when: float | None) -> None:
    connection.execute("UPDATE games SET deleted_at = ? WHERE id = ?", (when, game_id))


def has_summaries(connection: Connection) -> bool:
    """Whether the table is there, with today's columns."""
    row = connection.execute("SELECT sql FROM sqlite_master WHERE name = 'summaries'").fetchone()
    return row is not None and row[0].partition("(")[2] in summaries.SCHEMA


def rebuild_summaries(connection: Connection) -> None:
    """They hold nothing that the logs cannot give again, so a change in them needs no migration."""
    connection.execute("DROP TABLE IF EXISTS summaries")
    for statement in summaries.SCHEMA.split(";"):
        connection.execute(statement)
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        with suppress(GameDamaged):
            summaries.write_summary(connection, load(connection, game_id))


def _changing_columns(game: Game) -> dict[str, Any]:
    return {
        "settings": to_text(dict(game.settings)),
        "note": game.note,
        "waiting": to_text(game.watch),
        "revision": game.revision,
        "updated_at": game.updated_at,
        "status": game.status,
        "version": game.version,
        "standing": to_text(summary_json(game)),
    }


def _append(connection: Connection, game: Game, first: int) -> None:
    connection.executemany(
        f"INSERT INTO entries (game_id, {', '.join(ENTRY_COLUMNS)}, changes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((game.id, *entry_row(entry)) for entry in game.entries[first:]),
    )


def entry_row(entry: Entry) -> tuple[object, ...]:
    changes = {name: value for name in get_args(_Part) if (value := getattr(entry, name))}
    return *(getattr(entry, name) for name in ENTRY_COLUMNS), to_text(changes)


def _seat_rows(game: Game) -> list[tuple[str, int, str, str]]:
    return [(game.id, seat.number, seat.person, seat.plays) for seat in game.state.seats]


def _write_seats(connection: Connection, game: Game) -> None:
    connection.execute("DELETE FROM seats WHERE game_id = ?", (game.id,))
    connection.executemany("INSERT INTO seats (game_id, seat, person_id, plays) VALUES (?, ?, ?, ?)", _seat_rows(game))


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    try:
        yield
    except (BadInput, ValueError, KeyError, TypeError, OperationalError) as error:
        if error_code(error):  # the database's own fault, and not text that cannot be decoded
            raise
        raise GameDamaged(
            say(
                "Game {id} is damaged, and is set aside ({cause}). To mend it from a backup, run farklecam restore",
                id=game_id,
                cause=message_of(error),
            )
        ) from None


def damaged_in(connection: Connection, game_ids: Iterable[str] | None = None) -> list[str]:
    """Those that cannot be read, of these or of all."""
    found = []
    for game_id in [row[0] for row in connection.execute("SELECT id FROM games")] if game_ids is None else game_ids:
        try:
            load_unplayed(connection, game_id)
        except GameDamaged:
            found.append(game_id)
    return found


def write_again(connection: Connection, game_id: str) -> None:
    """All that follows from the game's log and its people."""
    game = load(connection, game_id)
    connection.execute("UPDATE games SET standing = ? WHERE id = ?", (to_text(summary_json(game)), game_id))
    _write_seats(connection, game)
    summaries.write_summary(connection, game)


def load(connection: Connection, game_id: str) -> Game:
    game = load_unplayed(connection, game_id)
    return game.with_log(game.entries)


def load_unplayed(connection: Connection, game_id: str) -> Game:
    """With its log, but not the state that follows from it. Each seat comes back under its person's present name."""
    return people.as_they_are_now(connection, load_as_written(connection, game_id))


def load_as_written(connection: Connection, game_id: str) -> Game:
    with _reading(game_id):
        return _read(connection, game_id)


def _read(connection: Connection, game_id: str) -> Game:
    started_at, revision, note, *texts = connection.execute(
        "SELECT started_at, revision, note, rules, seats, settings, waiting FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    rules, seats, settings, waiting = map(json.loads, texts)
    first_seats = seats_from(checked(seats, list[Player]))
    query = f"SELECT {', '.join(ENTRY_COLUMNS)}, changes FROM entries WHERE game_id = ? ORDER BY id"
    entries = [_entry(row, number) for number, row in enumerate(connection.execute(query, (game_id,)), start=1)]
    rules, watch = checked(rules, StoredRules).rules(), checked(waiting, Watch)
    return Game(game_id, rules, first_seats, started_at, settings, watch, revision, note, tuple(entries))


def _entry(row: Sequence[Any], number: int) -> Entry:
    changes: dict[Any, Any] = checked(json.loads(row[-1]), dict[_Part, Any])
    columns = dict(zip(ENTRY_COLUMNS, row, strict=False))
    return entry_from({**changes, **columns, "joined": bool(columns["joined"])}, number)


def standing(connection: Connection, game_id: str) -> dict[str, Any]:
    """A game's stored short form, with present names, at none of the cost of playing its log."""
    try:
        with _reading(game_id):
            return _standing(
                connection,
                json.loads(connection.execute("SELECT standing FROM games WHERE id = ?", (game_id,)).fetchone()[0]),
            )
    except GameDamaged:
        return summary_json(load(connection, game_id))


def _standing(connection: Connection, short: dict[str, Any]) -> dict[str, Any]:
    names: dict[str | None, str] = {}
    for player in short["players"]:
        player["person"], name = people.present(connection, player["person"]) or (player["person"], player["name"])
        names[player["name"]] = player["name"] = distinct_name(name, names.values())
    for team in short.get("teams", ()):
        team["players"] = [names[name] for name in team["players"]]
    winners = [names[name] for name in short["winners"]]
    return {**short, "current": names.get(short["current"]), "winner": names.get(short["winner"]), "winners": winners}
