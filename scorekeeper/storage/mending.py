"""Mending one damaged game from a backup, in a database that is otherwise sound."""

import sqlite3
from contextlib import closing, suppress

from scorekeeper.errors import GameDamaged
from scorekeeper.storage import games, schema
from scorekeeper.storage.files import backups_in, read_only
from scorekeeper.storage.store import Store


def damaged_games(store: Store) -> list[str]:
    with store.reading() as connection:
        return games.damaged_in(connection)


def mend(store: Store, game_id: str) -> bool:
    """A log is only ever added to, so a backup's copy of a move is as good as the first, and no later move is lost."""
    for backup in backups_in(store.folder):
        with suppress(sqlite3.Error, GameDamaged), closing(sqlite3.connect("")) as old:
            with read_only(backup) as saved:
                saved.backup(old)
            schema.migrate(old, old.execute("PRAGMA user_version").fetchone()[0])
            query = "SELECT action, target, changes, game_id, id FROM entries WHERE game_id = ?"
            moves = old.execute(query, (game_id,)).fetchall()
            first = old.execute("SELECT rules, seats, id FROM games WHERE id = ?", (game_id,)).fetchall()
            with store.transaction() as connection:
                connection.executemany(
                    "UPDATE entries SET action = ?, target = ?, changes = ? WHERE game_id = ? AND id = ?", moves
                )
                connection.executemany("UPDATE games SET rules = ?, seats = ?, waiting = '{}' WHERE id = ?", first)
                games.write_again(connection, game_id)
            return True
    return False
