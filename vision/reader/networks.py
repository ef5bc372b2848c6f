"""Runs the reader's two networks."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.capture.pictures import resized
from vision.reader.crops import balanced, cut, face_input, finder_input
from vision.reader.finds import Find, finds_in

WEIGHTS = Path(__file__).parents[1] / "weights"
_TILE = 768  # larger pictures are searched in overlapping tiles, which bounds memory
_TILE_OVERLAP = 96
_BATCH = 12  # with any more, the Windows build of OpenCV 5.1 ends the whole program
_WELL_LIT, _MOST_GAIN = 170, 3

Glance = tuple[float, bool]  # how much wider than the die to cut, and whether to mirror


@dataclass(frozen=True)
class Face:
    """The face network's chances."""

    die: float
    values: tuple[float, ...]
    red: float
    unclear: float

    @property
    def value(self) -> int:
        return 1 + self.values.index(max(self.values))


def load(file: Path) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))


def _run(network: cv2.dnn.Net, batch: Array) -> Array:
    network.setInput(np.ascontiguousarray(batch))
    return network.forward()


def _brightened(picture: Picture, whole: Picture) -> Picture:
    """The finder, unlike the face network, does worse in a dim picture."""
    brightest = float(whole[::4, ::4].max())
    if brightest >= _WELL_LIT:
        return picture
    return cv2.convertScaleAbs(picture, alpha=min(_MOST_GAIN, _WELL_LIT / max(brightest, 1)))


def _tile_starts(length: int) -> range:
    return range(0, max(1, length - _TILE_OVERLAP), _TILE - _TILE_OVERLAP)


class Networks:
    """Not to be shared between threads."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._faces = load(weights / "finder.onnx"), load(weights / "faces.onnx")

    def find(
        self, picture: Picture, scale: float, least_score: float, most: int, whole: Picture | None = None
    ) -> list[Find]:
        """`picture` may be a part of the `whole`."""
        small = resized(picture, scale)
        small = _brightened(small, small if whole is None else whole[::2, ::2])
        height, width = small.shape[:2]
        small = cv2.copyMakeBorder(small, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
        maps = np.empty((5, small.shape[0] // 4, small.shape[1] // 4), np.float32)
        for top in _tile_starts(small.shape[0]):
            for left in _tile_starts(small.shape[1]):
                tile = _run(self._finder, finder_input(small[None, top : top + _TILE, left : left + _TILE]))[0]
                down, across = (_TILE_OVERLAP // 8 if start else 0 for start in (top, left))
                rows = slice(top // 4 + down, top // 4 + tile.shape[1])
                maps[:, rows, left // 4 + across : left // 4 + tile.shape[2]] = tile[:, down:, across:]
        return finds_in(maps[:, : (height + 3) // 4, : (width + 3) // 4], least_score, most, scale)

    def look(self, picture: Picture, finds: list[Find], glances: tuple[Glance, ...]) -> list[Face]:
        """One verdict for each find, averaged over the glances."""
        crops = [
            cut(picture, find.x, find.y, find.width * zoom)[:, :: -1 if mirror else 1]
            for find in finds
            for zoom, mirror in glances
        ]
        if not crops:
            return []
        logits = self._logits(crops)
        # A cool lamp hides red. Balancing brings it back, but can hide it on a coloured die, so either view counts.
        cool = {
            place: even for place in np.flatnonzero(logits[:, 0] > -2) if (even := balanced(crops[place])) is not None
        }
        if cool:
            logits[list(cool), 7] = np.maximum(logits[list(cool), 7], self._logits(list(cool.values()))[:, 7])
        logits = logits.reshape(len(finds), len(glances), -1)
        chances = (1 / (1 + np.exp(-logits.clip(-30, 30)))).mean(1)
        values = np.exp(logits[..., 1:7] - logits[..., 1:7].max(-1, keepdims=True))
        values = (values / values.sum(-1, keepdims=True)).mean(1)
        return [
            Face(row[0], tuple(each), row[7], row[8])
            for row, each in zip(chances.tolist(), values.tolist(), strict=True)
        ]

    def _logits(self, crops: list[Array]) -> Array:
        batches = [face_input(np.stack(crops[start : start + _BATCH])) for start in range(0, len(crops), _BATCH)]
        return np.concatenate([_run(self._faces, batch) for batch in batches])
