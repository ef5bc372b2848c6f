"""The tables. Each migration takes the data one version up, and is never changed once released."""

import json
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from scorekeeper.errors import BadInput
from scorekeeper.formats.earlier.games import upgraded
from scorekeeper.formats.earlier.questions import with_questions
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.standing import summary_json
from scorekeeper.formats.stored import StoredGame
from scorekeeper.game.game import Player
from scorekeeper.storage.games import entry_row
from scorekeeper.storage.people import add_old_name
from scorekeeper.words import name_key

APPLICATION_ID = 0x46524B4C  # "FRKL"
_OLD_COLUMNS = ("id", "time", "action", "target", "source", "joined", "key", "picture", "move", "conclusions")


def _give_turns_their_players(connection: Connection, version: int) -> None:
    """It reads the rows itself, since later migrations may change what `games.load` expects."""
    for game_id, *texts in connection.execute("SELECT id, rules, seats, waiting, started_at FROM games").fetchall():
        query = f"SELECT {', '.join(_OLD_COLUMNS)} FROM old_entries WHERE game_id = ? ORDER BY id"
        rows = connection.execute(query, (game_id,)).fetchall()
        try:
            rules, seats, waiting = map(json.loads, texts[:3])
            entries = [
                dict(zip(_OLD_COLUMNS, row, strict=True))
                | {
                    "joined": bool(row[5]),
                    "move": json.loads(row[8] or "null"),
                    "conclusions": json.loads(row[9] or "[]"),
                }
                for row in rows
            ]
            stored = {"id": game_id, "started_at": texts[3], "rules": rules, "seats": seats, "entries": entries}
            watches = connection.execute("SELECT entry, watch FROM watches WHERE game_id = ?", (game_id,))
            before_answers = {entry: json.loads(watch) for entry, watch in watches}
            game = with_questions(upgraded(checked(stored, StoredGame), version), waiting, before_answers)
        except (BadInput, ValueError):
            # A game that was already damaged must not hold back the others. It keeps its old moves, and stays damaged.
            new_rows = [(*row[:7], json.dumps(row[7:], default=repr)) for row in rows]
        else:
            new_rows = [entry_row(entry) for entry in game.entries]
            connection.execute(
                "UPDATE games SET waiting = ?, standing = ?, version = ? WHERE id = ?",
                (to_text(game.watch), to_text(summary_json(game)), game.version, game_id),
            )
        connection.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ((game_id, *row) for row in new_rows)
        )


def _key_names_again(connection: Connection, version: int) -> None:
    """From format 3, names that look alike have one key. Two people who already have such names stay two."""
    for table in ("people", "saved_rules"):
        for row, name in connection.execute(f"SELECT rowid, name FROM {table}").fetchall():
            connection.execute(f"UPDATE OR IGNORE {table} SET name_key = ? WHERE rowid = ?", (name_key(name), row))


def _find_old_names(connection: Connection, version: int) -> None:
    """Each game's seats still hold the names that its people had then."""
    present = dict(connection.execute("SELECT id, name_key FROM people"))
    for (seats,) in connection.execute("SELECT DISTINCT seats FROM games").fetchall():
        with suppress(BadInput, ValueError):
            for seat in checked(json.loads(seats), list[Player]):
                if present.get(seat.person) not in (None, name_key(seat.name)):
                    add_old_name(connection, seat.person, seat.name)


def migrate(connection: Connection, version: int) -> None:
    """A step that is a function is told the version that the data began with."""
    for migration in MIGRATIONS[version:]:
        for step in migration:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection, version)


MIGRATIONS: tuple[tuple[str | Callable[[Connection, int], None], ...], ...] = (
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
    ("ALTER TABLE entries ADD COLUMN conclusions TEXT",),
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
    (
        "DROP INDEX entries_by_key",
        "ALTER TABLE entries RENAME TO old_entries",
        """CREATE TABLE entries (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            id INTEGER NOT NULL,
            time REAL NOT NULL,
            action TEXT NOT NULL,
            target INTEGER NOT NULL,
            source TEXT NOT NULL,
            joined INTEGER NOT NULL,
            key TEXT,
            changes TEXT NOT NULL,
            PRIMARY KEY (game_id, id)
        ) WITHOUT ROWID""",
        "CREATE UNIQUE INDEX entries_by_key ON entries (game_id, key) WHERE key IS NOT NULL",
        _give_turns_their_players,
        "DROP TABLE old_entries",
        "DROP TABLE watches",
        "DROP TABLE IF EXISTS summaries",
        "ALTER TABLE games ADD COLUMN note TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX games_with_notes ON games (note) WHERE note != ''",
        # Games of one date are in order of entry, which is that of their rowid.
        "DROP INDEX games_by_start",
        "CREATE INDEX games_by_start ON games (started_at)",
        """CREATE TABLE old_names (
            name_key TEXT NOT NULL,
            person_id TEXT NOT NULL REFERENCES people (id),
            name TEXT NOT NULL,
            PRIMARY KEY (name_key, person_id)
        ) WITHOUT ROWID""",
        _find_old_names,
    ),
)
