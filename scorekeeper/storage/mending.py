"""Mending one damaged game from a backup, in a database that is otherwise sound."""

import sqlite3
from contextlib import suppress

from scorekeeper.errors import GameDamaged
from scorekeeper.storage import games
from scorekeeper.storage.files import backups_in, read_only
from scorekeeper.storage.store import Store


def damaged_games(store: Store) -> list[str]:
    with store.reading() as connection:
        return games.damaged_in(connection)


def mend(store: Store, game_id: str) -> bool:
    """A log is only ever added to, so a backup's copy of a move is as good as the first, and no later move is lost."""
    for backup in backups_in(store.folder):
        with suppress(sqlite3.Error, GameDamaged), read_only(backup) as old:
            moves = old.execute(
                "SELECT move, conclusions, game_id, id FROM entries WHERE game_id = ?", (game_id,)
            ).fetchall()
            first = old.execute("SELECT rules, seats, id FROM games WHERE id = ?", (game_id,)).fetchall()
            with store.transaction() as connection:
                connection.executemany(
                    "UPDATE entries SET move = ?, conclusions = ? WHERE game_id = ? AND id = ?", moves
                )
                connection.executemany("UPDATE games SET rules = ?, seats = ? WHERE id = ?", first)
                games.write_again(connection, game_id)
            return True
    return False
