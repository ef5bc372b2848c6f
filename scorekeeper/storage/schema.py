"""The tables. Each migration takes the data one version up, and is never changed once released."""

APPLICATION_ID = 0x46524B4C  # "FRKL"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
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
)
