"""Games whose truth is known, with what the tracker reported of them."""

import pickle
import zipfile
from pathlib import Path
from typing import NamedTuple

from scorekeeper.formats.records import read_record
from scorekeeper.game.game import Game, new_game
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
    truth, kept = read_record(file.with_suffix(".txt").read_bytes()), cache / f"{file.stem}.changes"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(list(changes_in(str(file)))))
    start = new_game(truth.rules, [seat.name for seat in truth.first_seats])
    return Example(start, truth, pickle.loads(kept.read_bytes()), worth)
