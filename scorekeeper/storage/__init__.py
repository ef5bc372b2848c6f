"""Games on disk: SQLite for the scores, files for the pictures."""
