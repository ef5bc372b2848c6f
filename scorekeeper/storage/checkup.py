"""A look at the data folder that changes nothing in it, for `farklecam doctor`."""

import os
import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import StorageError
from scorekeeper.storage.files import DATABASE_NAME, backups_in, explained, read_only, saved_when, stored_version
from scorekeeper.storage.games import damaged_in
from scorekeeper.storage.pictures import Pictures
from scorekeeper.storage.schema import MIGRATIONS
from scorekeeper.words import listed

_LEAST_FREE_BYTES = 50_000_000


class Finding(NamedTuple):
    ok: bool
    text: str


def check_data_folder(folder: Path) -> list[Finding]:
    folder = Path(folder).absolute()
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        advice = "Make it writable, or choose another with --data"
        return [Finding(False, f"The data folder {folder} cannot be written to ({error.strerror}). {advice}")]
    room = Finding(True, f"The data folder {folder} can be written to, and has {free / 1e6:,.0f} MB free")
    if free < _LEAST_FREE_BYTES:
        room = Finding(False, f"The disk holding {folder} has only {free / 1e6:,.0f} MB free. Free some space")
    if locked := [path.name for path in folder.glob(f"{DATABASE_NAME}*") if not os.access(path, os.W_OK)]:
        room = Finding(False, f"Make {listed(locked)} writable, in {folder}")
    try:
        return [room, *_check_contents(folder)]
    except StorageError as refusal:
        return [room, Finding(False, str(refusal))]
    except (sqlite3.Error, OSError) as error:
        return [room, Finding(False, str(explained(folder, error)))]


def _check_contents(folder: Path) -> list[Finding]:
    backups = backups_in(folder)
    if not stored_version(folder, thorough=True):
        return [Finding(True, "No games are stored yet")]
    with read_only(folder / DATABASE_NAME) as connection:
        (games,) = connection.execute("SELECT count(*) FROM games WHERE deleted_at IS NULL").fetchone()
        damaged = damaged_in(connection) if stored_version(folder) == len(MIGRATIONS) else []
    pictures = Pictures(folder / "pictures")
    return [
        Finding(True, f"The database is sound, and holds {games:,} {'game' if games == 1 else 'games'}"),
        *(Finding(False, f"Game {game_id} is damaged, and is set aside. Run farklecam restore") for game_id in damaged),
        Finding(True, f"The newest backup is of {saved_when(backups[0])}" if backups else "There is no backup yet"),
        Finding(True, f"Pictures take {pictures.bytes_used() / 1e6:,.0f} of their {pictures.budget / 1e6:,.0f} MB"),
    ]
