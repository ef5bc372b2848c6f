"""The last minute at the table, kept in memory and saved as one file, which `farklecam watch` plays again.

The camera is given each frame as it was kept, so a replay sees the very same pictures.
"""

import io
import json
import math
import threading
import time
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from scorekeeper.errors import BadInput
from scorekeeper.formats.records import write_record
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.stored import StoredGame, game_from, stored_game
from scorekeeper.game.game import Game
from scorekeeper.game.sighting import Watch
from scorekeeper.messages import say
from scorekeeper.service import Input
from scorekeeper.storage.store import Store
from vision.capture.pictures import decode_picture, to_jpeg
from vision.capture.sources import Frame
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.tracking.change import Change
from vision.tracking.pipeline import Checkpoint, Pipeline

SECONDS = 60.0
_PART_SECONDS, _LONGEST_PART_SECONDS = 5.0, 30.0  # a new part begins at the first quiet moment after the first of these
_MOST_SIDE, _QUALITY = 1280, 88
_MOST_BYTES = 400_000_000
_CONTENTS = "recording.json"


class Part(Struct):
    """How things stood at a moment from which a replay can begin."""

    camera: Checkpoint
    game: StoredGame | None
    watch: Watch
    time: float
    times: list[float]  # of each frame
    inputs: list[tuple[int, Input]]  # each after so many frames


class _Contents(Struct):
    version: Literal[1]
    start: Part


class Recorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._parts: deque[tuple[Part, Game | None, list[bytes]]] = deque()
        self._lock = threading.Lock()

    def __call__(self, frame: Frame, pipeline: Pipeline) -> Frame:
        t, jpeg = frame[0], to_jpeg(frame[1], _MOST_SIDE, _QUALITY)
        game = self._store.current_game()
        with self._lock:
            parts = self._parts
            if parts and (pipeline.is_fresh or (parts[-1][1] and parts[-1][1].id) != (game and game.id)):
                parts.clear()  # another game or another camera cannot be replayed with this one
            age = t - parts[-1][0].times[0] if parts else math.inf
            if age > (_LONGEST_PART_SECONDS if pipeline.active else _PART_SECONDS):
                parts.append(
                    (Part(pipeline.checkpoint(), None, game.watch if game else Watch(), time.time(), [], []), game, [])
                )
            parts[-1][0].times.append(t)
            parts[-1][2].append(jpeg)
            while len(parts) > 1 and t - parts[1][0].times[0] >= SECONDS:
                parts.popleft()
        return t, decode_picture(jpeg)

    def note(self, game_id: str, given: Input) -> None:
        with self._lock:
            if self._parts and (game := self._parts[-1][1]) and game.id == game_id:
                part = self._parts[-1][0]
                part.inputs.append((len(part.times), given))

    def saved(self) -> bytes:
        now = self._store.current_game()
        with self._lock:
            if not self._parts:
                raise VisionError(say("The camera has shown nothing since the recording was switched on."))
            first, game, _ = self._parts[0]
            whole, jpegs = (
                msgspec.structs.replace(first, game=stored_game(game) if game else None, times=[], inputs=[]),
                list[bytes](),
            )
            for part, _, kept in self._parts:
                whole.inputs += [(len(jpegs) + place, given) for place, given in part.inputs]
                whole.times += part.times
                jpegs += kept
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(_CONTENTS, to_text(_Contents(1, whole)))
            archive.writestr("game.txt", write_record(now) if now else "")
            for number, jpeg in enumerate(jpegs):
                archive.writestr(f"frames/{number:05}.jpg", jpeg)
        return file.getvalue()


class Recording:
    def __init__(self, file: Path) -> None:
        self._file = file
        with self._opened() as archive:
            self._start = start = checked(json.loads(archive.read(_CONTENTS)), _Contents).start
        game = game_from(start.game) if start.game else None
        self.game = game and replace(game.with_log(game.entries), watch=start.watch)
        self.time = start.time - (start.times[0] if start.times else 0)  # on the wall, at the film's time 0

    def events(self) -> Iterator[tuple[float, Change | Input]]:
        pipeline, inputs = Pipeline(Reader()), deque(self._start.inputs)
        pipeline.resume(self._start.camera)
        with self._opened() as archive:
            for number, t in enumerate(self._start.times):
                if change := pipeline.see(t, decode_picture(archive.read(f"frames/{number:05}.jpg"))):
                    yield t, change
                while inputs and inputs[0][0] <= number + 1:
                    yield t, inputs.popleft()[1]

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._file) as archive:
                if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("it is too large")
                yield archive
        except (zipfile.BadZipFile, KeyError, ValueError, BadInput) as error:
            raise VisionError(f"{self._file} is not a whole farklecam recording: {error}.") from None
