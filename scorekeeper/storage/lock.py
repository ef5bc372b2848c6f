"""One table to a data folder, since a screen hears only of the moves made through its own server."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from scorekeeper.errors import StorageError
from scorekeeper.storage.files import error_code

_WAIT_SECONDS = 1.0  # for a server that is just stopping


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Holds SQLite's lock on an empty file. That works alike on every system, and ends with the process."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / "table.lock", _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            held.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError) as error:
            # Any other failure is the folder's, which the database then explains.
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise StorageError(
                    f"farklecam is already running on the data in {folder}. "
                    "Use that table or stop it, or choose another folder with --data"
                ) from None
        yield
