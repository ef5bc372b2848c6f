"""Real labelled photos, and random windows on them."""

import json
import math
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.drawing.paint import pick

_KEPT_WIDTH = 80  # dice are never shown wider than this, so larger photos are shrunk to save memory
_HELD_OUT_ONE_IN = 10


@dataclass(frozen=True)
class Label:
    path: Path
    boxes: Array
    values: list[int]  # 0 for a die that is marked unclear

    @property
    def held_out(self) -> bool:
        # A name's start is shared by a photo's altered copies, which must fall on the same side.
        return zlib.crc32(self.path.stem.split("_rf_")[0].encode()) % _HELD_OUT_ONE_IN == 0


@dataclass(frozen=True)
class Photo:
    sizes: list[Picture]  # each half the one before
    boxes: Array
    values: list[int]
    no_red: bool

    @property
    def die_width(self) -> float:
        return _median_width(self.boxes)


def _median_width(boxes: Array) -> float:
    return float(np.median(boxes[:, 2:] - boxes[:, :2])) if len(boxes) else _KEPT_WIDTH


def read_labels(folder: Path) -> list[Label]:
    labels = []
    for file in sorted(folder.rglob("labels.jsonl")):
        for line in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            unclear = line.get("ignore") or []
            boxes = np.array([die["box"] for die in line["dice"]] + unclear, np.float32).reshape(-1, 4)
            values = [die["value"] for die in line["dice"]] + [0] * len(unclear)
            labels.append(Label(file.parent / line["file"], boxes, values))
    return labels


def _load(label: Label, no_red: Sequence[Path]) -> Photo:
    picture = np.asarray(cv2.imdecode(np.fromfile(label.path, np.uint8), cv2.IMREAD_COLOR))
    scale = min(1.0, _KEPT_WIDTH / _median_width(label.boxes))
    sizes = [cv2.resize(picture, None, fx=scale / n, fy=scale / n, interpolation=cv2.INTER_AREA) for n in (1, 2, 4)]
    plain = any(label.path.resolve().is_relative_to(folder.resolve()) for folder in no_red)
    return Photo(sizes, label.boxes * scale, label.values, plain)


def load_photos(folders: Sequence[Path], no_red: Sequence[Path]) -> list[Photo]:
    labels = [label for folder in folders for label in read_labels(folder) if not label.held_out]
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda label: _load(label, no_red), labels))


def window(rng: Generator, photo: Photo, size: int, die_width: float, on_a_die: bool) -> tuple[Picture, Array]:
    """A turned, perhaps mirrored square of the photo, with its dice about `die_width` wide, and all their boxes."""
    scale = die_width / photo.die_width
    level = min(2, max(0, int(-math.log2(scale) + 0.35)))
    height, width = photo.sizes[0].shape[:2]
    centres = (photo.boxes[:, :2] + photo.boxes[:, 2:]) / 2
    if on_a_die and len(centres):
        middle = pick(rng, list(centres)) + rng.uniform(-0.33, 0.33, 2) * size / scale
    else:
        middle = rng.random(2) * (width, height)
    # Which face is on top depends on which way is up, so photos are turned only a little.
    turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 11), scale)[:, :2]
    stretch = math.exp(rng.normal(0, 0.06))
    linear = np.diag([pick(rng, (-1, 1)) * stretch, 1 / stretch]) @ turn
    shift = size / 2 - linear @ middle
    source = photo.sizes[level]
    matrix = np.column_stack([linear * 2**level, shift + linear @ np.full(2, 2**level / 2) - 0.5])
    picture = cv2.warpAffine(source, matrix, (size, size), borderValue=cv2.mean(source[::16, ::16]))
    halves = (photo.boxes[:, 2:] - photo.boxes[:, :2]) / 2 * scale * np.array([stretch, 1 / stretch])
    moved = centres @ linear.T + shift
    return picture, np.hstack([moved - halves, moved + halves])
