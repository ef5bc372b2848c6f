"""Which camera was chosen, and each camera's throwing area and reds, kept between runs."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from scorekeeper.errors import BadInput, StorageError
from scorekeeper.messages import say
from vision.boxes import Box
from web.private_files import write_privately

LEAST_SIDE = 0.1  # of the picture
MOST_AREAS = 20


class _Saved(Struct):
    source: str | None
    areas: dict[str, Box]
    reds: dict[str, float] = {}
    pose: str = ""


def as_area(sides: Sequence[float]) -> Box:
    """Left, top, right and bottom, in fractions of the picture."""
    if len(sides) != 4 or not all(type(side) in (int, float) and 0 <= side <= 1 for side in sides):
        raise BadInput("A throwing area is four numbers from 0 to 1: left, top, right and bottom.")
    left, top, right, bottom = (round(float(side), 3) for side in sides)
    if round(min(right - left, bottom - top), 3) < LEAST_SIDE:
        raise BadInput(say("That area is too small to throw into. Draw a larger one."))
    return left, top, right, bottom


class CameraMemory:
    """In a private file and not in the database, since a stream's address may hold a password."""

    def __init__(self, folder: Path) -> None:
        self.source: str | None = None
        self.areas: dict[str, Box] = {}
        self.reds: dict[str, float] = {}  # how red each camera sees the set's faintest red
        self.pose = ""  # of the phone, when its area was drawn
        self._file = folder / "camera.json"
        self._lock = threading.Lock()
        # A missing or damaged file only means choosing again.
        with suppress(OSError, ValueError, msgspec.DecodeError, BadInput):
            saved = msgspec.json.decode(self._file.read_bytes(), type=_Saved)
            self.source = saved.source
            self.reds, self.pose = saved.reds, saved.pose
            self.areas = {camera: as_area(sides) for camera, sides in saved.areas.items()}

    def keep_source(self, source: str) -> None:
        with self._lock:
            self.source = source
            self._save()

    def rename(self, old: str, new: str) -> None:
        """A webcam that was known by its number is now known by its name."""
        with self._lock:
            self.areas = {
                new if name == old and new not in self.areas else name: box for name, box in self.areas.items()
            }
            self.reds = {new if name == old and new not in self.reds else name: red for name, red in self.reds.items()}

    def keep_area(self, camera: str, area: Box | None) -> None:
        with self._lock:
            others = [(name, box) for name, box in self.areas.items() if name != camera]
            self.areas = dict([*others, *([(camera, area)] if area else [])][-MOST_AREAS:])
            self._save()

    def keep_reds(self, camera: str, redness: float) -> None:
        with self._lock:
            self.reds = dict([*self.reds.items(), (camera, redness)][-MOST_AREAS:])
            self._save()

    def _save(self) -> None:
        try:
            write_privately(self._file, msgspec.json.encode(_Saved(self.source, self.areas, self.reds, self.pose)))
        except OSError as error:
            raise StorageError(
                say("This holds for now, but could not be saved for next time: {cause}.", cause=error.strerror)
            ) from None
