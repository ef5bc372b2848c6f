"""One SQLite connection for all threads: transactions, migrations, and when to back up."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import DataDamaged, StorageError
from scorekeeper.messages import say
from scorekeeper.storage import schema
from scorekeeper.storage.backups import back_up
from scorekeeper.storage.files import (
    DATABASE_NAME,
    SMALL_DATABASE_BYTES,
    backups_in,
    explained,
    refuse_if_newer,
    refuse_if_on_a_network,
    stored_version,
    unlock_side_files,
)
from scorekeeper.storage.sqlite_errors import error_code

_WAIT_FOR_OTHERS_SECONDS = 5.0
_LARGE_BACKUP_EVERY_SECONDS = 24 * 3600


class Database:
    """`on_stale` is called when what was read earlier may be wrong: after a rollback, or another process's write."""

    def __init__(self, folder: Path, on_stale: Callable[[], None]) -> None:
        self.folder = folder
        self.lock = threading.RLock()
        self.damage: DataDamaged | None = None
        self._on_stale = on_stale
        self._connection: sqlite3.Connection | None = None
        self._data_version = -1
        self._files: tuple[object, object] | None = None  # which the database and its log were, when last written
        self._written = False
        self._closed = False
        self._backup: threading.Thread | None = None
        self._stop_backup = threading.Event()
        with self._explaining():
            refuse_if_on_a_network(folder.resolve())
            folder.mkdir(parents=True, exist_ok=True)
            version = stored_version(folder)
            if version < len(schema.MIGRATIONS):
                self._migrate(version)

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[sqlite3.Connection]:
        """Inside another transaction this joins it."""
        with self.lock, self._explaining():
            if writing and self.damage:
                raise DataDamaged(str(self.damage))
            if self._connection and self._connection.in_transaction:
                yield self._connection
                return
            if writing:
                self._refuse_if_gone()
            connection = self._connect()
            changes = connection.total_changes
            try:
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._notice_other_writers(connection)
                yield connection
                connection.execute("COMMIT")
                if writing:
                    self._refuse_if_gone()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    connection.rollback()
                if connection.total_changes != changes:
                    self._on_stale()
                if error_code(error) == sqlite3.SQLITE_READONLY:
                    # A file that was opened while it was read-only stays so until it is opened again.
                    self._disconnect()
                raise
            self._written |= connection.total_changes != changes

    def back_up_soon(self) -> None:
        """In the background. A large database is copied at most once a day."""
        with self.lock, suppress(OSError):
            newest = next(iter(backups_in(self.folder)), None)
            recent = newest and 0 <= time.time() - newest.stat().st_mtime < _LARGE_BACKUP_EVERY_SECONDS
            if (self._backup and self._backup.is_alive()) or (recent and not self._is_small()):
                return
            self._written = False
            self._backup = threading.Thread(target=self._try_backup, name="backup", daemon=True)
            self._backup.start()

    def close(self) -> None:
        with self.lock:
            if self._closed:
                return
            self._closed = True
            small = self._is_small()
            if self._backup:
                if not small:
                    self._stop_backup.set()
                self._backup.join()
            if small and self._written:
                self._try_backup()
            self._disconnect()

    def _refuse_if_gone(self) -> None:
        """An open file goes on taking writes after it is deleted, and they are lost when it is closed."""
        database, log = (_identity(self.folder / f"{DATABASE_NAME}{suffix}") for suffix in ("", "-wal"))
        if self._files and database != self._files[0]:
            raise StorageError(
                say(
                    "The data in {folder} has been removed, or its drive pulled out, so nothing was saved. Put it back "
                    "and start farklecam again. If it is gone for good, first save History’s JSON export",
                    folder=self.folder,
                )
            )
        if self._files and self._files[1] not in (None, log):
            self._disconnect()  # which moves what the lost log held into the database
            log = None
        self._files = self._files and (database, log)

    def _is_small(self) -> bool:
        try:
            return (self.folder / DATABASE_NAME).stat().st_size <= SMALL_DATABASE_BYTES
        except OSError:
            return False

    def _try_backup(self) -> None:
        # A backup that fails for want of space must not stop play. One that finds damage does, through `damage`.
        if not self.damage:
            with suppress(StorageError, sqlite3.Error), self._explaining():
                back_up(self.folder, self._stop_backup)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except DataDamaged as damage:
            self.damage = damage
            raise
        except (sqlite3.Error, OSError) as error:
            refusal = explained(self.folder, error)
            if refusal is error:
                raise
            if isinstance(refusal, DataDamaged):
                self.damage = refusal
            raise refusal from error

    def _connect(self) -> sqlite3.Connection:
        if self._closed:
            raise StorageError(say("farklecam is stopping, so nothing was saved"))
        if self._connection is None:
            unlock_side_files(self.folder)
            connection = sqlite3.connect(
                self.folder / DATABASE_NAME,
                timeout=_WAIT_FOR_OTHERS_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                # A move is on the disk itself, not only in the system's cache, before it is acknowledged.
                connection.execute("PRAGMA synchronous = FULL")
                for pragma in ("fullfsync", "checkpoint_fullfsync"):  # on a Mac, a plain sync stops at the disk's cache
                    connection.execute(f"PRAGMA {pragma} = ON")
                connection.execute("PRAGMA foreign_keys = ON")
            except sqlite3.Error:
                connection.close()
                raise
            self._connection, self._data_version = connection, -1
            self._files = _identity(self.folder / DATABASE_NAME), None
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _notice_other_writers(self, connection: sqlite3.Connection) -> None:
        (data_version,) = connection.execute("PRAGMA data_version").fetchone()
        if data_version != self._data_version:
            refuse_if_newer(self.folder, connection.execute("PRAGMA user_version").fetchone()[0])
            self._data_version = data_version
            self._on_stale()

    def _migrate(self, found: int) -> None:
        if found:
            back_up(self.folder)
        try:
            with self.transaction() as connection:
                # Another process may have got here first.
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                schema.migrate(connection, version)
                connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        except sqlite3.Error as error:
            self._disconnect()
            raise StorageError(
                say(
                    "The data in {folder} could not be upgraded, and is unchanged: {cause}",
                    folder=self.folder,
                    cause=error,
                )
            ) from error


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
