"""The `read` command."""

import json
import sys
import time
from pathlib import Path

import click

from vision.errors import VisionError

_LONG_BATCH = 20


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--draw", metavar="DIR", type=click.Path(path_type=Path), help="Save marked copies of the photos here.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def read(photos: tuple[str, ...], draw: Path | None, as_json: bool) -> None:
    """Read the dice in photos: JPEG, PNG, WebP, BMP, TIFF or HEIC."""
    # OpenCV is slow to load, and other commands do without it.
    from vision.capture.pictures import load_picture, to_jpeg
    from vision.reader.reader import Reader
    from vision.reader.report import in_words, marked, reading_json

    reader, failed = Reader(), False
    # Where the results go to the terminal, they are the progress.
    quiet = len(photos) < _LONG_BATCH or sys.stdout.isatty() or not sys.stderr.isatty()
    with click.progressbar(photos, label="Reading", file=sys.stderr, hidden=quiet, show_pos=True) as batch:
        for photo in batch:
            name = click.format_filename(photo)
            try:
                picture = load_picture(Path(photo))
                started = time.perf_counter()
                reading = reader.read(picture)
                ms = round(1000 * (time.perf_counter() - started), 1)
                if draw:
                    _save(to_jpeg(marked(picture, reading), max(picture.shape), 90), draw, Path(photo).stem)
            except VisionError as error:
                failed = True
                click.echo(f"Cannot read {name}: {error}", err=True)
                if as_json:
                    click.echo(json.dumps({"file": photo, "error": str(error)}))
                continue
            line = {"file": photo, **reading_json(reading), "ms": ms}
            click.echo(json.dumps(line) if as_json else f"{name}: {in_words(reading)}")
    if failed:
        raise SystemExit(1)


def _save(jpeg: bytes, folder: Path, stem: str) -> None:
    """Never over another file: photos from two folders may share a name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file, copies = folder / f"{stem}-read.jpg", 1
        while file.exists():
            copies += 1
            file = folder / f"{stem}-read-{copies}.jpg"
        file.write_bytes(jpeg)
    except OSError as error:
        raise click.ClickException(f"Cannot save pictures in {folder}: {error.strerror}.") from None
