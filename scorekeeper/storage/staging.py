"""Games on their way in. They are played and written to a scratch database while play goes on, then copied at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from sqlite3 import Connection

from scorekeeper.errors import StorageError
from scorekeeper.messages import say
from scorekeeper.storage import people, schema, summaries
from scorekeeper.storage.store import Store


@contextmanager
def scratch_database(store: Store) -> Iterator[Connection]:
    """It has the store's tables and people. SQLite deletes a database that has no name, even after a crash."""
    try:
        with closing(sqlite3.connect("")) as scratch:
            schema.migrate(scratch, 0)
            scratch.executescript(summaries.SCHEMA)
            with store.reading() as connection:
                for table in ("people", "old_names"):
                    _copy(table, connection, scratch)
            yield scratch
    except sqlite3.OperationalError as error:
        raise StorageError(say("The file could not be taken in: {cause}", cause=str(error))) from error


def copy_games(scratch: Connection, store: Store) -> int:
    """Gives how many were added: another import may have brought some of them meanwhile."""
    with store.transaction() as connection:
        added = 0
        for (game_id,) in scratch.execute("SELECT id FROM games").fetchall():
            if connection.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
                scratch.execute("DELETE FROM games WHERE id = ?", (game_id,))
                for table in ("entries", "seats", "summaries"):
                    scratch.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
            else:
                added += 1
        _copy_people(scratch, connection)
        for table in ("games", "entries", "seats", "summaries"):
            _copy(table, scratch, connection)
    return added


def _copy_people(scratch: Connection, connection: Connection) -> None:
    """Since the scratch copy was made, someone may have been merged, or have sat down under a newcomer's name."""
    rows = scratch.execute("SELECT id, name, name_key, merged_into FROM people").fetchall()
    arrivals = [row for row in rows if people.present(connection, row[0]) is None]
    namesakes = [people.named(connection, name) for _, name, _, _ in arrivals]
    connection.executemany("INSERT INTO people (id, name, name_key) VALUES (?, ?, ?)", (row[:3] for row in arrivals))
    for (person, _, _, merged_into), namesake in zip(arrivals, namesakes, strict=True):
        into = merged_into or (namesake and namesake[0])
        connection.execute("UPDATE people SET merged_into = ? WHERE id = ?", (into, person))
    connection.executemany(
        "INSERT OR IGNORE INTO old_names VALUES (?, ?, ?)", scratch.execute("SELECT * FROM old_names")
    )
    for person, _, _, merged_into in rows:
        if not merged_into and (now := people.present(connection, person)) and now[0] != person:
            for table in ("seats", "summaries"):
                scratch.execute(f"UPDATE {table} SET person_id = ? WHERE person_id = ?", (now[0], person))


def _copy(table: str, source: Connection, destination: Connection) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    destination.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
