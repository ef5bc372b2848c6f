"""Games whose truth is known, with what the tracker reported of them."""

import pickle
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.hands_free import readings
from benchmarks.hands_free.films import THROWS, habits_of
from benchmarks.hands_free.script import script, start
from scorekeeper.formats.records import read_record
from scorekeeper.game.game import Game, new_game
from vision.drawing.play import Play
from vision.tracking.change import Change
from vision.watch import changes_in
from web.live.recording import Recording


class Example(NamedTuple):
    start: Game
    truth: Game
    changes: list[Change]
    worth: float


def example_of(file: Path, cache: Path, worth: float) -> Example:
    """A film with its record beside it as NAME.txt, or a recording saved at the table once the score was right."""
    if zipfile.is_zipfile(file):
        recording = Recording(file)
        if recording.game is None:
            raise ValueError(f"{file} was recorded with no game at the table.")
        with zipfile.ZipFile(file) as archive:
            truth = read_record(archive.read("game.txt"))
        changes = [event for _, event in recording.events() if isinstance(event, Change)]
        return Example(recording.game, truth, changes, worth)
    truth = read_record(file.with_suffix(".txt").read_bytes())
    blank = new_game(truth.rules, [seat.name for seat in truth.first_seats])
    return Example(blank, truth, _kept(cache / f"{file.stem}.changes", lambda: changes_in(str(file))), worth)


def made_up_example(seed: int, cache: Path, worth: float) -> Example:
    """The start of a game in made-up readings, which cost far less than drawing it."""
    blank, habits = start(seed, 10_000), habits_of(seed)
    scenes = list(islice(script(blank, seed, habits), THROWS))

    def changes() -> Iterable[Change]:
        poses = Play((scene.act for scene in scenes), seed, readings.SIZE, readings.EDGE, habits, readings.RATE)
        camera = readings.MadeUpCamera(seed)
        return filter(None, (camera.see(frame / readings.RATE, pose) for frame, pose in enumerate(poses)))

    return Example(blank, scenes[-1].thrown, _kept(cache / f"made-up-{seed}.changes", changes), worth)


def _kept(file: Path, changes: Callable[[], Iterable[Change]]) -> list[Change]:
    if not file.exists():
        file.write_bytes(pickle.dumps(list(changes())))
    return list(pickle.loads(file.read_bytes()))
