"""Drawn films whose truth is known, each with its own table, dice, camera and habits."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from benchmarks.hands_free.script import script, start
from scorekeeper.formats.records import write_record
from vision.drawing.film import Film
from vision.drawing.habits import Act, Habits, random_habits
from vision.drawing.stage import random_setting

SIZE, THROWS = (640, 360), 14


def habits_of(seed: int) -> Habits:
    return random_habits(np.random.default_rng(seed))


def rate_of(seed: int) -> int:
    return 10 if seed % 4 == 0 else 15


def film_of(acts: Iterable[Act], seed: int) -> Film:
    """The acts may be those of one game or of a whole evening."""
    return Film(acts, seed, random_setting(np.random.default_rng([seed, 1]), SIZE), habits_of(seed), rate_of(seed))


def draw_film(seed: int, folder: Path) -> Path:
    """Writes the start of a game as SEED.mp4, its record as SEED.txt, and when each throw lay in view as SEED.json."""
    file = folder / f"{seed}.mp4"
    if file.with_suffix(".json").exists():
        return file
    scenes = list(islice(script(start(seed, 10_000), seed, habits_of(seed)), THROWS))
    film = film_of((scene.act for scene in scenes), seed)
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"mp4v"), rate_of(seed), SIZE)
    for _, frame in film:
        writer.write(frame)
    writer.release()
    file.with_suffix(".txt").write_text(write_record(scenes[-1].thrown))
    rests = [{"from_s": round(start, 2), "to_s": round(end, 2)} for start, end in film.play.rests]
    file.with_suffix(".json").write_text(json.dumps({"rests": rests}))
    return file
