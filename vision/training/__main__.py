"""The training command."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch

from vision.crops import CROP
from vision.training.face_lessons import FaceLessons
from vision.training.finder_lessons import SIDE, FinderLessons
from vision.training.loop import Training
from vision.training.networks import FaceNetwork, Finder
from vision.training.photos import load_photos

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("photos", nargs=-1, type=_FOLDER)
@click.option("--no-red", multiple=True, type=_FOLDER, help="A folder among PHOTOS in which no die has red pips.")
@click.option("--out", type=_NEW_FOLDER, default="checkpoints", help="Where checkpoints and weights go.")
@click.option("--only", type=click.Choice(["finder", "faces"]), help="Train one network; two can run side by side.")
@click.option("--finder-steps", type=click.IntRange(0), default=40_000)
@click.option("--face-steps", type=click.IntRange(0), default=28_000)
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--threads", type=click.IntRange(1), default=1)
@click.option("--bfloat16", is_flag=True, help="Faster on a processor with avx512_bf16, and far slower on others.")
def train(
    photos: tuple[Path, ...],
    no_red: tuple[Path, ...],
    out: Path,
    only: str | None,
    finder_steps: int,
    face_steps: int,
    seed: int,
    threads: int,
    bfloat16: bool,
) -> None:
    """Train the reader on drawn dice and on any folders of labelled PHOTOS. Run it again to resume."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    real = load_photos(photos, no_red)
    click.echo(f"{len(real)} photos to train on")
    if only != "faces":
        finder = Training(Finder(), out / "finder.pt")
        finder.run(finder_steps, FinderLessons(np.random.default_rng([seed, 0, finder.step]), real), bfloat16)
        finder.export(out / "finder.onnx", SIDE, {2: "height", 3: "width"})
    if only != "finder":
        faces = Training(FaceNetwork(), out / "faces.pt")
        lessons = FaceLessons(np.random.default_rng([seed, 1, faces.step]), real, out / "finder.pt")
        faces.run(face_steps, lessons, bfloat16)
        faces.export(out / "faces.onnx", CROP, {0: "crops"})


if __name__ == "__main__":
    train()
