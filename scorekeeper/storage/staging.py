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
                _copy("people", connection, scratch)
            yield scratch
    except sqlite3.OperationalError as error:
        raise StorageError(
            say("The file could not be taken in, for want of a temporary file: {reason}", reason=error)
        ) from error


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
    for person, name, key in scratch.execute("SELECT id, name, name_key FROM people").fetchall():
        if people.present(connection, person) is None:
            namesake = people.named(connection, name)
            connection.execute(
                "INSERT INTO people (id, name, name_key, merged_into) VALUES (?, ?, ?, ?)",
                (person, name, key, namesake and namesake[0]),
            )
        if (now := people.present(connection, person)) and now[0] != person:
            for table in ("seats", "summaries"):
                scratch.execute(f"UPDATE {table} SET person_id = ? WHERE person_id = ?", (now[0], person))


def _copy(table: str, source: Connection, destination: Connection) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    destination.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
