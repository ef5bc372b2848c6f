"""Draws the sample pictures and their labels: `python -m vision.drawing.samples sample_images`."""

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.capture.pictures import to_jpeg
from vision.drawing import clutter, tables
from vision.drawing.paint import hsv, lay
from vision.drawing.stage import Placed, Setting, Stage, kitchen
from vision.drawing.styles import DiceStyle, Light

_SIZE = (640, 400)
_WHITE = hsv(0, 0, 0.96)


@dataclass(frozen=True)
class Sample:
    name: str
    faces: str
    setting: Setting
    touching: bool = False
    things: int = 0


def _samples(rng: Generator) -> Iterator[Sample]:
    shape = _SIZE[::-1]
    felt = replace(kitchen(rng, _SIZE), edge=42)
    wood = replace(felt, table=tables.wood(rng, shape))
    pale = replace(felt, table=tables.felt(rng, shape, hsv(40, 0.1, 0.85)))
    yield Sample("white-on-felt", "1 2 3 4 5 6", felt)
    yield Sample("spicy-on-wood", "1 5r 3 3 4r 6", wood)
    yield Sample("six-reds", "1r 2r 3r 4r 5r 6r", felt)
    yield Sample("black-with-reds", "2 2r 4 5 6r 6", replace(pale, style=DiceStyle(hsv(0, 0, 0.1), _WHITE)))
    clear = DiceStyle(hsv(355, 0.9, 0.75), _WHITE, None, clearness=0.35, gloss=0.8)
    yield Sample("clear-red-with-white-pips", "1 1 3 4 5 6", replace(pale, style=clear))
    marbled = DiceStyle(hsv(220, 0.8, 0.5), hsv(48, 0.7, 0.95), None, veins=hsv(200, 0.5, 0.6), ball_radius=1.42)
    yield Sample("marbled-with-gold-pips", "2 3 3 4 6 6", replace(wood, style=marbled))
    yield Sample("touching", "1 4 4 4r 5 2", felt, touching=True)
    yield Sample("low-angle", "2 3r 4 5 6", replace(wood, tilt=math.radians(50), edge=52))
    dim = replace(wood, lamp=(0.25, 0.38, 0.5), grain=4, light=Light(height=0.6, shadow=0.6))
    yield Sample("dim-warm-lamp", "1 2 5 5r 6", dim)
    yield Sample("small-on-cloth", "1 3 4 6", replace(felt, table=tables.checks(rng, shape), edge=19))
    yield Sample("among-clutter", "1r 5 6", replace(wood, style=DiceStyle(ace_radius=0.38)), things=7)
    yield Sample("no-dice", "", wood, things=5)


def _draw(rng: Generator, sample: Sample, folder: Path) -> dict[str, object]:
    stage = Stage(rng, replace(sample.setting, table=sample.setting.table.copy()))
    faces, edge = sample.faces.split(), sample.setting.edge
    places: list[tuple[float, float]] = []
    for index in range(len(faces) + sample.things):
        packed = (250 + index % 3 * edge * 1.3, 170 + index // 3 * edge * 1.25)
        places.append(packed if sample.touching else stage.free_place(places, left=0, gap=2))
    for x, y in places[len(faces) :]:
        thing = cv2.resize(clutter.random_thing(rng), (70, 70), interpolation=cv2.INTER_AREA)
        lay(stage.setting.table, thing[..., :3], thing[..., 3], int(x) - 35, int(y) - 35)
    dice = [Placed(stage.die(face), place) for face, place in zip(faces, places, strict=False)]
    picture = stage.with_grain(stage.expose(stage.compose(dice)))
    (folder / f"{sample.name}.jpg").write_bytes(to_jpeg(picture, max(_SIZE), 85))
    return {
        "file": f"{sample.name}.jpg",
        "faces": sorted(die.sprite.value for die in dice),
        "red": sorted(die.sprite.value for die in dice if die.sprite.red),
        "dice": [{"value": die.sprite.value, "red": die.sprite.red, "box": die.sprite.box(*die.at)} for die in dice],
        "labelled_by": "renderer",
    }


def draw_samples(folder: Path) -> None:
    rng = np.random.default_rng(3)
    folder.mkdir(parents=True, exist_ok=True)
    labels = [_draw(rng, sample, folder) for sample in _samples(rng)]
    (folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels), encoding="utf-8")


if __name__ == "__main__":
    draw_samples(Path(sys.argv[1]))
