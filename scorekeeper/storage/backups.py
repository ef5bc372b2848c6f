"""A few automatic backups, each checked before it may push an older one out, and the way back to one."""

import secrets
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.errors import DataDamaged, StorageError
from scorekeeper.messages import say
from scorekeeper.storage.files import (
    DATABASE_NAME,
    backups_in,
    damaged,
    explained,
    is_sound,
    read_only,
    stored_version,
)

BACKUPS_KEPT = 5
_PAGES_A_STEP = 2000
_SIDE_FILES = ("-wal", "-shm", "-journal")


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


def back_up(folder: Path, stop: threading.Event | None = None) -> Path:
    """Uses a connection of its own, so play goes on meanwhile. Setting `stop` gives up, with `InterruptedError`."""

    def stop_if_asked(*progress: int) -> None:
        if stop and stop.is_set():
            raise InterruptedError

    (folder / "backups").mkdir(exist_ok=True)
    partial = folder / "backups" / f"{secrets.token_hex(4)}.part"
    try:
        with read_only(folder / DATABASE_NAME) as source, closing(sqlite3.connect(partial)) as copy:
            # An open read holds one moment of the data, so that later moves do not restart the copy.
            copy.execute("PRAGMA fullfsync = ON")
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchone()
            source.backup(copy, pages=_PAGES_A_STEP, progress=stop_if_asked)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.set_progress_handler(lambda: bool(stop and stop.is_set()), 10_000)
            if not is_sound(copy):
                raise damaged(folder, say("it fails SQLite's check"))
        backup = partial.replace(partial.with_name(f"{_stamp()}.sqlite3"))
    finally:
        partial.unlink(missing_ok=True)
    # A killed process can leave its partial copy behind.
    day_old = backup.stat().st_mtime - 24 * 3600
    for old in (*backups_in(folder)[BACKUPS_KEPT:], *backup.parent.glob("*.part*")):
        with suppress(OSError):
            if old != backup and (old.suffix == ".sqlite3" or old.stat().st_mtime < day_old):
                old.unlink()
    return backup


def restore(folder: Path) -> tuple[Path, Path | None]:
    """Puts the newest sound backup in place of a damaged or lost database. Gives it, and where the old one went."""
    path = folder / DATABASE_NAME
    try:
        if is_whole(folder):
            raise StorageError(f"{path} is not damaged, so it has been left as it is")
        backup = next((each for each in backups_in(folder) if _is_sound_file(each)), None)
        if backup is None:
            raise StorageError(f"There is no sound backup in {folder / 'backups'}")
        incoming = Path(shutil.copyfile(backup, folder / "restoring.part"))
        aside = folder / f"damaged-{_stamp()}.sqlite3" if path.exists() else None
        for suffix in (*_SIDE_FILES, ""):
            if (old := Path(f"{path}{suffix}")).exists():
                old.rename(f"{aside or folder / f'lost-{_stamp()}'}{suffix}")
        incoming.replace(path)
    except (sqlite3.Error, OSError) as error:
        raise explained(folder, error) from error
    return backup, aside


def is_whole(folder: Path) -> bool:
    try:
        return stored_version(folder, thorough=True) > 0
    except DataDamaged:
        return False
    except sqlite3.Error as error:
        if isinstance(explained(folder, error), DataDamaged):
            return False
        raise


def _is_sound_file(path: Path) -> bool:
    try:
        with read_only(path) as connection:
            return is_sound(connection) and connection.execute("PRAGMA user_version").fetchone()[0] > 0
    except sqlite3.Error:
        return False
