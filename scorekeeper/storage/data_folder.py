"""Which folder holds the data when `--data` names none."""

import shutil
import sys
from pathlib import Path

import platformdirs

from scorekeeper.errors import AlreadyRunning
from scorekeeper.storage.files import DATABASE_NAME, sole_use

_STORE_PYTHONS_FILES = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"  # under AppData\Local


def default_folder() -> Path:
    usual = platformdirs.user_data_path("farklecam", appauthor=False)
    return _safe_from_the_store(usual) if sys.platform == "win32" else usual


def _safe_from_the_store(usual: Path) -> Path:
    """What a Microsoft Store Python makes in AppData goes to a private folder, which is deleted with that Python.

    Its games go in Saved Games instead, where every other Python then finds them too.
    """
    lasting = Path.home() / "Saved Games" / usual.name
    if (lasting / DATABASE_NAME).exists():
        return lasting
    private = [file.resolve() for file in usual.parent.glob(f"{_STORE_PYTHONS_FILES}/{usual.name}/{DATABASE_NAME}")]
    if (usual / DATABASE_NAME).exists() and (usual / DATABASE_NAME).resolve() not in private:
        return usual
    if private:
        return _carried_over(max(private, key=lambda file: file.stat().st_mtime).parent, lasting)
    return lasting if "WindowsApps" in sys.base_prefix else usual


def _carried_over(old: Path, new: Path) -> Path:
    """The new folder once it holds a whole copy. Until then, the old one."""
    try:
        with sole_use(old):
            if not (new / DATABASE_NAME).exists():
                (new / f"{DATABASE_NAME}-wal").unlink(missing_ok=True)  # of an earlier try
                # The database comes last, in one step, since it marks the copy as whole.
                shutil.copytree(old, new, ignore=shutil.ignore_patterns(DATABASE_NAME, "table.*"), dirs_exist_ok=True)
                shutil.copy2(old / DATABASE_NAME, new / "copying")
                (new / "copying").replace(new / DATABASE_NAME)
    except (OSError, AlreadyRunning):
        return old
    return new
