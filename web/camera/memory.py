"""Which camera was chosen, and each camera's throwing area, kept between runs."""

import json
import threading
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import BadInput, StorageError
from vision.seen import Box
from web.private_files import write_privately

LEAST_SIDE = 0.1  # of the picture
MOST_AREAS = 20


def as_area(sides: object) -> Box:
    """Left, top, right and bottom, in fractions of the picture."""
    if not (
        isinstance(sides, list) and len(sides) == 4 and all(type(n) in (int, float) and 0 <= n <= 1 for n in sides)
    ):
        raise BadInput("A throwing area is four numbers from 0 to 1: left, top, right and bottom.")
    left, top, right, bottom = (round(float(side), 3) for side in sides)
    if round(min(right - left, bottom - top), 3) < LEAST_SIDE:
        raise BadInput("That area is too small to throw into. Draw a larger one.")
    return left, top, right, bottom


class CameraMemory:
    """In a private file and not in the database, since a stream's address may hold a password."""

    def __init__(self, folder: Path) -> None:
        self.source: str | None = None
        self.areas: dict[str, Box] = {}
        self._file = folder / "camera.json"
        self._lock = threading.Lock()
        # A missing or damaged file only means choosing again.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, BadInput):
            saved = json.loads(self._file.read_bytes())
            self.source = saved["source"] if isinstance(saved["source"], str) else None
            self.areas = {camera: as_area(sides) for camera, sides in saved["areas"].items()}

    def keep_source(self, source: str) -> None:
        with self._lock:
            self.source = source
            self._save()

    def keep_area(self, camera: str, area: Box | None) -> None:
        with self._lock:
            others = [(name, box) for name, box in self.areas.items() if name != camera]
            self.areas = dict([*others, *([(camera, area)] if area else [])][-MOST_AREAS:])
            self._save()

    def _save(self) -> None:
        try:
            write_privately(self._file, json.dumps({"source": self.source, "areas": self.areas}).encode())
        except OSError as error:
            raise StorageError(f"This holds for now, but could not be saved for next time: {error.strerror}.") from None
