"""Pictures of throws, as files named by their content. They have a budget: the oldest go first, and never a score."""

import hashlib
import os
import re
import threading
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import BadInput, StorageError
from scorekeeper.limits import MAX_PICTURE_BYTES, PICTURE_BUDGET_BYTES
from scorekeeper.messages import say

PICTURE_ID = re.compile(r"[0-9a-f]{24}")
# Making room looks at every file, so enough is made to last a while.
_SHARE_LEFT_AFTER_PRUNING = 0.9


def id_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:24]


class Pictures:
    def __init__(self, folder: Path, budget: int = PICTURE_BUDGET_BYTES) -> None:
        self.folder = folder
        self.budget = budget
        self._used: int | None = None
        self._lock = threading.Lock()

    def get(self, picture_id: str) -> bytes | None:
        try:
            return self._path(picture_id).read_bytes() if PICTURE_ID.fullmatch(picture_id) else None
        except OSError:
            return None

    def put(self, jpeg: bytes) -> str:
        if len(jpeg) > MAX_PICTURE_BYTES:
            raise BadInput(f"A throw's picture is at most {MAX_PICTURE_BYTES:,} bytes")
        picture_id = id_of(jpeg)
        path = self._path(picture_id)
        partial = path.with_suffix(".part")
        with self._lock:
            try:
                if not path.exists():
                    self.folder.mkdir(exist_ok=True)
                    self._make_room(len(jpeg))
                    partial.write_bytes(jpeg)
                    partial.replace(path)
            except OSError as error:
                with suppress(OSError):
                    partial.unlink()
                raise StorageError(
                    say("A picture could not be saved in {folder}: {reason}", folder=self.folder, reason=error.strerror)
                ) from error
        return picture_id

    def bytes_used(self) -> int:
        return sum(size for _, size, _ in self._oldest_first())

    def _path(self, picture_id: str) -> Path:
        return self.folder / f"{picture_id}.jpg"

    def _oldest_first(self) -> list[tuple[int, int, str]]:
        files = []
        with suppress(FileNotFoundError), os.scandir(self.folder) as listing:
            for file in listing:
                if PICTURE_ID.fullmatch(file.name.removesuffix(".jpg")):
                    with suppress(FileNotFoundError):
                        status = file.stat()
                        files.append((status.st_mtime_ns, status.st_size, file.name))
        return sorted(files)

    def _make_room(self, needed: int) -> None:
        self._used = (self.bytes_used() if self._used is None else self._used) + needed
        if self._used <= self.budget:
            return
        files = self._oldest_first()
        self._used = needed + sum(size for _, size, _ in files)
        for _, size, name in files:
            if self._used <= self.budget * _SHARE_LEFT_AFTER_PRUNING:
                break
            (self.folder / name).unlink(missing_ok=True)
            self._used -= size
