"""Games whose truth is known, with what the tracker reported of them."""

import pickle
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.hands_free import readings
from benchmarks.hands_free.films import THROWS, habits_of
from benchmarks.hands_free.script import script, start
from benchmarks.hands_free.throws import Throw, throws_of
from scorekeeper.formats.records import read_record
from scorekeeper.game.game import Game, new_game
from vision.arrays import Array
from vision.drawing.play import Play
from vision.tracking.change import Change
from vision.tracking.run_up import RunUps
from vision.tracking.track import Track
from vision.watch import changes_in
from web.live.recording import Recording

Clips = dict[int, Array]


class Example(NamedTuple):
    start: Game
    throws: list[Throw]  # the true ones from there
    changes: list[Change]
    worth: float
    clips: Clips  # of each track's run-up, where there were pictures


class _KeptRunUps(RunUps):
    def __init__(self) -> None:
        super().__init__()
        self.clips: Clips = {}

    def tumbled(self, track: Track) -> float:
        self.clips[track.id] = self.clip(track).astype(np.float16)
        return super().tumbled(track)


def example_of(file: Path, cache: Path, worth: float) -> Example:
    """A film with its record beside it as NAME.txt, or a recording saved at the table once the score was right."""
    if zipfile.is_zipfile(file):
        recording = Recording(file)
        if recording.game is None:
            raise ValueError(f"{file} was recorded with no game at the table.")
        with zipfile.ZipFile(file) as archive:
            truth = read_record(archive.read("game.txt"))
        changes = [event for _, event in recording.events() if isinstance(event, Change)]
        return Example(recording.game, throws_of(truth)[len(throws_of(recording.game)) :], changes, worth, {})
    truth = read_record(file.with_suffix(".txt").read_bytes())
    blank = new_game(truth.rules, [seat.name for seat in truth.first_seats])
    run_ups = _KeptRunUps()
    changes, clips = _kept(cache / f"{file.stem}.changes", changes_in(str(file), run_ups), run_ups.clips)
    return Example(blank, throws_of(truth), changes, worth, clips)


def made_up_example(seed: int, worth: float) -> Example:
    """The start of a game in made-up readings, which cost far less than drawing it."""
    blank, habits = start(seed, 10_000), habits_of(seed)
    scenes = list(islice(script(blank, seed, habits), THROWS))
    poses = Play((scene.act for scene in scenes), seed, readings.SIZE, readings.EDGE, habits, readings.RATE)
    camera = readings.MadeUpCamera(seed)
    seen = (camera.see(frame / readings.RATE, pose) for frame, pose in enumerate(poses))
    return Example(blank, throws_of(scenes[-1].thrown), list(filter(None, seen)), worth, {})


def _kept(file: Path, changes: Iterable[Change], clips: Clips) -> tuple[list[Change], Clips]:
    """`changes` are only worked out, and `clips` filled, if the file does not hold them yet."""
    if not file.exists():
        found = list(changes)
        arrived = {die.track for change in found for die in change.arrived}
        file.write_bytes(pickle.dumps((found, {track: clips[track] for track in arrived & clips.keys()})))
    kept: tuple[list[Change], Clips] = pickle.loads(file.read_bytes())
    return kept
