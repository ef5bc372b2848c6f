"""How confidence matches accuracy on pictures held out of training: `python -m vision.training.calibration PHOTOS`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from vision.arrays import Picture
from vision.capture.pictures import load_picture
from vision.drawing.paint import log_uniform
from vision.reader.networks import WEIGHTS
from vision.reader.reader import Reader
from vision.reader.seen import Doubt, SeenDie
from vision.training.photos import read_labels
from vision.training.scenes import Scenes, Truth

_BANDS = (0, 0.5, 0.7, 0.85, 0.95, 0.99, 1.001)
_DRAWN_SCENES = 600
_SEED = 20_000  # training seeds are lists, so no run has drawn these


@dataclass(frozen=True)
class Outcome:
    die: SeenDie
    truth: Truth | None

    @property
    def right(self) -> bool:
        return self.truth is not None and self.truth.value == self.die.value


def held_out_photos(folders: tuple[Path, ...]) -> Iterator[tuple[Picture, list[Truth]]]:
    for label in (label for folder in folders for label in read_labels(folder) if label.held_out):
        boxes = zip(label.boxes.tolist(), label.values, strict=True)
        yield load_picture(label.path), [Truth(tuple(box), value, None, real=True) for box, value in boxes]


def drawn_scenes() -> Iterator[tuple[Picture, list[Truth]]]:
    rng = np.random.default_rng(_SEED)
    scenes = Scenes(rng, [], 256, uses=1)
    for _ in range(_DRAWN_SCENES):
        scene = scenes.draw(log_uniform(rng, 20, 60))
        yield scene.picture, scene.dice


def outcomes(reader: Reader, pictures: Iterator[tuple[Picture, list[Truth]]]) -> Iterator[Outcome]:
    for picture, truths in pictures:
        for die in reader.read(picture).dice:
            nearest = min(truths, key=lambda truth: math.dist(truth.centre, die.centre), default=None)
            truth = nearest if nearest and math.dist(nearest.centre, die.centre) < 0.5 * nearest.width else None
            if Doubt.CUT_OFF not in die.doubts and (truth is None or truth.value):
                yield Outcome(die, truth)


def _share_right(some: list[Outcome]) -> str:
    return f"{sum(each.right for each in some) / len(some):.1%} of {len(some)}" if some else "none"


@click.command()
@click.argument("photos", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--weights", type=click.Path(exists=True, file_okay=False, path_type=Path), default=WEIGHTS)
def calibration(photos: tuple[Path, ...], weights: Path) -> None:
    """Print the share of dice read right at each confidence, for the held-out PHOTOS and for drawn scenes."""
    reader = Reader(weights)
    sets = [list(outcomes(reader, pictures)) for pictures in (held_out_photos(photos), drawn_scenes())]
    click.echo("| Confidence | Right, in held-out photos | Right, in drawn scenes |\n|---|---|---|")
    for low, high in pairwise(_BANDS):
        cells = (_share_right([each for each in found if low <= each.die.confidence < high]) for found in sets)
        click.echo(f"| {low:.2f} to {high:.2f} | {' | '.join(cells)} |")
    for name, doubted in (("In doubt", True), ("In no doubt", False)):
        cells = (_share_right([each for each in found if bool(each.die.doubts) == doubted]) for found in sets)
        click.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    calibration()
