"""The tables. Each migration takes the data one version up, and is never changed once released."""

import json
from collections.abc import Callable
from sqlite3 import Connection

from scorekeeper.errors import BadInput
from scorekeeper.formats import version_1
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.stored import StoredGame, game_from, stored_conclusions
from scorekeeper.words import name_key

APPLICATION_ID = 0x46524B4C  # "FRKL"


def _to_format_2(connection: Connection) -> None:
    """It reads the rows itself, since later migrations may change what `games.load` expects."""
    for game_id, rules, seats, waiting in connection.execute("SELECT id, rules, seats, waiting FROM games").fetchall():
        rows = connection.execute(
            "SELECT id, action, move, target, source, joined FROM entries WHERE game_id = ? ORDER BY id", (game_id,)
        )
        try:
            entries = [
                {
                    "id": number,
                    "action": action,
                    "move": move and json.loads(move),
                    "target": target,
                    "source": source,
                    "joined": bool(joined),
                }
                for number, action, move, target, source, joined in rows
            ]
            stored = {"rules": json.loads(rules), "seats": json.loads(seats), "entries": entries}
            concluded = version_1.with_conclusions(game_from(checked(stored, StoredGame)))
            watch = version_1.watch_from(json.loads(waiting))
        except (BadInput, ValueError):
            continue  # a game that was already damaged must not hold back the others
        connection.execute("UPDATE games SET waiting = ? WHERE id = ?", (to_text(watch), game_id))
        connection.executemany(
            "UPDATE entries SET conclusions = ? WHERE game_id = ? AND id = ?",
            ((to_text(stored_conclusions(entry)), game_id, entry.id) for entry in concluded if entry.conclusions),
        )


def _key_names_again(connection: Connection) -> None:
    """From format 3, names that look alike have one key. Two people who already have such names stay two."""
    for table in ("people", "saved_rules"):
        for row, name in connection.execute(f"SELECT rowid, name FROM {table}").fetchall():
            connection.execute(f"UPDATE OR IGNORE {table} SET name_key = ? WHERE rowid = ?", (name_key(name), row))


def migrate(connection: Connection, version: int) -> None:
    for migration in MIGRATIONS[version:]:
        for step in migration:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)


MIGRATIONS: tuple[tuple[str | Callable[[Connection], None], ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE people (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            merged_into TEXT REFERENCES people (id)
        )""",
        "CREATE INDEX people_by_name ON people (name_key)",
        # `status`, `version`, `updated_at` and `standing` follow from the log, and are here for lists.
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            started_at REAL NOT NULL,
            preset TEXT NOT NULL,
            rules TEXT NOT NULL,
            seats TEXT NOT NULL,
            settings TEXT NOT NULL,
            waiting TEXT NOT NULL,
            revision INTEGER NOT NULL,
            status TEXT NOT NULL,
            version INTEGER NOT NULL,
            updated_at REAL NOT NULL,
            standing TEXT NOT NULL,
            deleted_at REAL,
            create_key TEXT UNIQUE
        )""",
        "CREATE INDEX games_by_start ON games (started_at, id)",
        "CREATE INDEX games_by_update ON games (updated_at)",
        """CREATE TABLE entries (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            id INTEGER NOT NULL,
            time REAL NOT NULL,
            action TEXT NOT NULL,
            move TEXT,
            target INTEGER NOT NULL,
            source TEXT NOT NULL,
            picture TEXT NOT NULL,
            joined INTEGER NOT NULL,
            key TEXT,
            PRIMARY KEY (game_id, id)
        ) WITHOUT ROWID""",
        "CREATE UNIQUE INDEX entries_by_key ON entries (game_id, key) WHERE key IS NOT NULL",
        """CREATE TABLE seats (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            person_id TEXT NOT NULL REFERENCES people (id),
            plays TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_person ON seats (person_id)",
        "CREATE TABLE saved_rules (name_key TEXT PRIMARY KEY, name TEXT NOT NULL, rules TEXT NOT NULL)",
    ),
    ("ALTER TABLE entries ADD COLUMN conclusions TEXT", _to_format_2),
    (
        """CREATE TABLE places (
            game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
            spot TEXT NOT NULL,
            followed_by TEXT
        ) WITHOUT ROWID""",
        "CREATE UNIQUE INDEX one_table ON places (spot) WHERE spot = 'table'",
        # Until now, the game last played was the one at the table.
        "INSERT INTO places (game_id, spot)"
        " SELECT id, 'table' FROM games WHERE deleted_at IS NULL ORDER BY updated_at DESC LIMIT 1",
        """CREATE TABLE watches (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            entry INTEGER NOT NULL,
            watch TEXT NOT NULL,
            PRIMARY KEY (game_id, entry)
        )""",
        _key_names_again,
    ),
)
