"""Where the data lies, whether it can be trusted, and what to tell a person when it cannot."""

import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path, PurePath

import filelock

from scorekeeper.errors import AlreadyRunning, DataDamaged, DataTooNew, StorageError
from scorekeeper.messages import say
from scorekeeper.storage import schema
from scorekeeper.storage.sqlite_errors import error_code

DATABASE_NAME = "farklecam.sqlite3"
# A database up to this size is checked and copied in a blink; a larger one is seen to in the background.
SMALL_DATABASE_BYTES = 8_000_000


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """One table to a data folder, since a screen hears only of the moves made through its own server."""
    refuse_if_on_a_network(folder.resolve())
    with ExitStack() as held:
        lock = filelock.FileLock(folder / "table.lock", thread_local=False)
        try:
            held.enter_context(lock.acquire(timeout=1))  # time for a server that is just stopping
        except filelock.Timeout:
            raise AlreadyRunning(
                say(
                    "farklecam is already running on the data in {folder}. "
                    "Use that table or stop it, or choose another folder with --data",
                    folder=folder,
                )
            ) from None
        except OSError:
            pass  # the folder's fault, which the database then explains
        yield


def backups_in(folder: Path) -> list[Path]:
    """Newest first, by what they hold: a clock can have been wrong."""
    return sorted((folder / "backups").glob("*.sqlite3"), key=lambda path: (holdings_of(path), path.name), reverse=True)


def holdings(connection: sqlite3.Connection) -> tuple[int, ...]:
    """These only ever grow."""
    return tuple(connection.execute("SELECT total(version) + count(*), total(revision) FROM games").fetchone())


def holdings_of(backup: Path) -> tuple[int, ...]:
    """Nothing, for one that cannot be read."""
    with suppress(OSError, sqlite3.Error):
        return _holdings_as_of(backup, backup.stat().st_mtime_ns)
    return ()


@lru_cache(maxsize=32)
def _holdings_as_of(backup: Path, changed_at: int) -> tuple[int, ...]:
    with read_only(backup) as connection:
        return holdings(connection)


def refuse_if_on_a_network(folder: PurePath) -> None:
    """SQLite's write-ahead log needs shared memory, which a Windows share cannot give."""
    drive = folder.drive.upper()
    if drive.startswith("\\\\") and not re.fullmatch(r"\\\\[?.]\\[A-Z]:", drive):
        raise StorageError(
            say(
                "{folder} is on a network share, where games cannot be kept safely. "
                "Choose a folder on this computer with --data",
                folder=folder,
            )
        )


def saved_when(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def unlock_side_files(folder: Path) -> None:
    """Beside a read-only database SQLite makes read-only files, which would outlast the fault that they copy."""
    path = folder / DATABASE_NAME
    for side in (Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            mode = side.stat().st_mode
            if path.stat().st_mode & ~mode & stat.S_IWUSR:
                side.chmod(mode | stat.S_IWUSR)


def is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def _way_back(folder: Path) -> str:
    if backups := backups_in(folder):
        return say(
            'To go back to the backup of {when}, run: farklecam restore --data "{folder}"',
            when=saved_when(backups[0]),
            folder=folder,
        )
    return say("There is no backup: move the file away to start afresh")


def damaged(folder: Path, how: object) -> DataDamaged:
    path = folder / DATABASE_NAME
    advice = _way_back(folder)
    return DataDamaged(
        say("{path} is damaged ({reason}), and has been left as it is. {advice}", path=path, reason=how, advice=advice)
    )


def explained(folder: Path, error: sqlite3.Error | OSError) -> Exception:
    """The error in a person's words, or itself if it is a fault of the program."""
    if isinstance(error, OSError):
        reason = error.strerror or error
        return StorageError(say("The data folder {folder} cannot be used: {reason}", folder=folder, reason=reason))
    code = error_code(error)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(folder, error)
    cannot_write = say(
        "{folder} is read-only, so nothing was saved. Make the folder and every file in it writable, then try again",
        folder=folder,
    )
    busy = say(
        "Another program is holding the data in {folder}, so nothing was saved. Let it finish, then try again",
        folder=folder,
    )
    words = {
        sqlite3.SQLITE_FULL: say(
            "The disk holding {folder} is full, so nothing was saved. Free some space, then try again", folder=folder
        ),
        sqlite3.SQLITE_IOERR: say(
            "The disk holding {folder} is full or failing, so nothing was saved. Check it, then try again",
            folder=folder,
        ),
        sqlite3.SQLITE_READONLY: cannot_write,
        sqlite3.SQLITE_CANTOPEN: cannot_write,
        sqlite3.SQLITE_PERM: cannot_write,
        sqlite3.SQLITE_BUSY: busy,
        sqlite3.SQLITE_LOCKED: busy,
    }.get(code)
    return StorageError(words) if words else error


def stored_version(folder: Path, *, thorough: bool = False) -> int:
    """The version of the data, 0 for none, found without writing to it. Damaged or newer data is refused."""
    refuse_if_on_a_network(folder.resolve())
    path = folder / DATABASE_NAME
    size = path.stat().st_size if path.exists() else 0
    if not size:
        if backups_in(folder):
            fault = say("{path} is empty.", path=path) if path.exists() else say("{path} is missing.", path=path)
            raise DataDamaged(
                say(
                    "{fault} {advice} (or, to start afresh, move the backups folder away)",
                    fault=fault,
                    advice=_way_back(folder),
                )
            )
        return 0
    with read_only(path) as connection:
        version, application, tables = connection.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and (application != schema.APPLICATION_ID or version < 1):
            raise damaged(folder, say("it is not farklecam's"))
        refuse_if_newer(folder, version)
        if (thorough or size <= SMALL_DATABASE_BYTES) and not is_sound(connection):
            raise damaged(folder, say("it fails SQLite's check"))
    return int(version)


def refuse_if_newer(folder: Path, version: int) -> None:
    if version > len(schema.MIGRATIONS):
        raise DataTooNew(
            say(
                "The data in {folder} is from a newer farklecam, and has been left as it is. "
                "Upgrade farklecam, or choose another folder with --data",
                folder=folder,
            )
        )
