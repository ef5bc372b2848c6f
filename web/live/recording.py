"""A miss as one file, which `farklecam watch` plays again: the whole game's reports, and the last minutes' pictures.

The camera is given each frame as it was kept, so a replay sees the very same pictures.
"""

import io
import json
import math
import threading
import time
import zipfile
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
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
from web.live.reports import Report, ReportedGame

SECONDS = 180.0
_PART_SECONDS, _LONGEST_PART_SECONDS = 5.0, 30.0  # a new part begins at the first quiet moment after the first of these
_MOST_SIDE, _QUALITY = 1280, 88
_MOST_KEPT_BYTES, _MOST_BYTES = 250_000_000, 400_000_000
_CONTENTS, _REPORTS, _RECORD, _GAME_BEFORE = "recording.json", "reports.json", "game.txt", "game-before.zip"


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


class _Reported(Struct):
    version: Literal[1]
    game: StoredGame
    watch: Watch
    reports: list[Report]


class Recorder:
    """Keeps the last minutes' pictures in memory."""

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
            while len(parts) > 1 and (t - parts[1][0].times[0] >= SECONDS or self._size > _MOST_KEPT_BYTES):
                parts.popleft()
        return t, decode_picture(jpeg)

    @property
    def _size(self) -> int:
        return sum(sum(map(len, jpegs)) for _, _, jpegs in self._parts)

    def note(self, game_id: str, given: Input) -> None:
        with self._lock:
            if self._parts and (game := self._parts[-1][1]) and game.id == game_id:
                part = self._parts[-1][0]
                part.inputs.append((len(part.times), given))

    def files(self) -> dict[str, bytes]:
        with self._lock:
            if not self._parts:
                return {}
            first, game, _ = self._parts[0]
            whole, jpegs = (
                msgspec.structs.replace(first, game=stored_game(game) if game else None, times=[], inputs=[]),
                list[bytes](),
            )
            for part, _, kept in self._parts:
                whole.inputs += [(len(jpegs) + place, given) for place, given in part.inputs]
                whole.times += part.times
                jpegs += kept
        frames = {f"frames/{number:05}.jpg": jpeg for number, jpeg in enumerate(jpegs)}
        return {_CONTENTS: to_text(_Contents(1, whole)).encode(), **frames}


def saved(games: Sequence[ReportedGame], recorder: Recorder | None) -> bytes:
    """`games` are the one at the table, and then the one before it."""
    files = (recorder.files() if recorder else {}) | (_files_of(games[0]) if games else {})
    if games[1:] and (before := _files_of(games[1])).keys() > {_RECORD}:
        files[_GAME_BEFORE] = _zipped(before)
    if files.keys() <= {_RECORD}:
        raise VisionError(say("The camera has seen nothing to save yet."))
    return _zipped(files)


def _files_of(game: ReportedGame) -> dict[str, bytes]:
    files = {_RECORD: write_record(game.now).encode()}
    if any(each.change for each in game.reports):
        reported = _Reported(1, stored_game(game.start), game.start.watch, game.reports)
        plain = msgspec.to_builtins(reported, enc_hook=lambda it: it.item() if isinstance(it, np.generic) else str(it))
        files[_REPORTS] = json.dumps(plain, separators=(",", ":")).encode()
    return files


def _zipped(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data, zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED)
    return file.getvalue()


class Recording:
    """It is played from its reports. With `pictures`, or with no reports, the tracker reads its pictures afresh."""

    def __init__(self, file: Path, *, pictures: bool = False) -> None:
        self._file = file
        self._start: _Reported | Part
        with self._opened() as archive:
            names = archive.namelist()
            if _REPORTS in names and not pictures:
                self._start = checked(json.loads(archive.read(_REPORTS)), _Reported)
                self.time = min(each.time for each in self._start.reports)  # on the wall, at the replay's time 0
            elif _REPORTS in names and _CONTENTS not in names:
                raise VisionError(f"{file} holds no pictures. Leave out --pictures to play what the camera reported.")
            else:
                self._start = start = checked(json.loads(archive.read(_CONTENTS)), _Contents).start
                self.time = start.time - (start.times[0] if start.times else 0)
            game = game_from(self._start.game) if self._start.game else None
        self.game = game and replace(game.with_log(game.entries), watch=self._start.watch)

    def events(self) -> Iterator[tuple[float, Change | Input]]:
        if isinstance(self._start, Part):
            return self._read_afresh(self._start)
        return ((each.time - self.time, event) for each in self._start.reports if (event := each.change or each.given))

    def _read_afresh(self, start: Part) -> Iterator[tuple[float, Change | Input]]:
        pipeline, inputs = Pipeline(Reader()), deque(start.inputs)
        pipeline.resume(start.camera)
        with self._opened() as archive:
            for number, t in enumerate(start.times):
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
