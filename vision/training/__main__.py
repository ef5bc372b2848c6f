"""The training command."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch

from vision.training import loop
from vision.training.photos import load_photos
from vision.training.plans import ON_CPU, ON_GPU

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("photos", nargs=-1, type=_FOLDER)
@click.option("--no-red", multiple=True, type=_FOLDER, help="A folder among PHOTOS in which no die has red pips.")
@click.option("--out", type=_NEW_FOLDER, default="checkpoints", help="Where checkpoints and weights go.")
@click.option("--gpu", is_flag=True, help="Learn on a CUDA card with 64 GB or more, in far larger steps.")
@click.option("--steps", type=click.IntRange(0), help=f"[default: {ON_CPU.steps}, or {ON_GPU.steps} with --gpu]")
@click.option(
    "--minutes", type=click.FloatRange(0, min_open=True), help="End within this long, in fewer steps if need be."
)
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--workers", type=click.IntRange(0), default=0, help="Processes that only draw.")
@click.option("--threads", type=click.IntRange(1), default=1, help="Threads that learn.")
@click.option("--bfloat16", is_flag=True, help="Faster on a processor with avx512_bf16, and far slower on others.")
def train(
    photos: tuple[Path, ...],
    no_red: tuple[Path, ...],
    out: Path,
    gpu: bool,
    steps: int | None,
    minutes: float | None,
    seed: int,
    workers: int,
    threads: int,
    bfloat16: bool,
) -> None:
    """Train the reader on drawn dice and on any folders of labelled PHOTOS. Run it again to resume."""
    if gpu and not torch.cuda.is_available():
        raise click.UsageError("--gpu needs a CUDA card, and a build of PyTorch that can use it")
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    real = load_photos(photos, no_red)
    click.echo(f"{len(real)} photos to train on")
    plan = ON_GPU if gpu else ON_CPU
    plan = replace(plan, steps=plan.steps if steps is None else steps, minutes=minutes or plan.minutes)
    loop.train(plan, real, out, seed, workers, bfloat16 or gpu)


if __name__ == "__main__":
    train()
