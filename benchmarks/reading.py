"""The reader and the tracker on real photos and clips, scored by the scripts that come with them."""

import contextlib
import io
import json
import re
import runpy
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.serving import FARKLECAM, ROOT
from vision.capture.pictures import decode_picture, to_jpeg

PHOTOS = ROOT.resolve().parent / "shared" / "photos"
_CASTS = ((1, 0.75, 0.5), (0.65, 1, 0.6), (0.35, 0.7, 1))
_READER = shlex.join([*FARKLECAM, "read", "--json"])


def measure_photos(folder: str, reader: str = _READER) -> tuple[dict[str, Counter[str]], float]:
    """Counts by source, and the median milliseconds."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        counts = runpy.run_path(str(PHOTOS / "measure.py"))["measure"]([PHOTOS / folder], reader)
    return counts, float(re.findall(r"median ([\d.]+) ms", printed.getvalue())[0])


def measure_under_lamp(cast: tuple[float, float, float]) -> Counter[str]:
    """The photos of reds, with their blue, green and red channels multiplied by these."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(PHOTOS / "red", Path(scratch, "red"))
        for labels in folder.rglob("labels.jsonl"):
            for label in map(json.loads, labels.read_text().splitlines()):
                file = labels.parent / label["file"]
                picture = (decode_picture(file.read_bytes()) * np.array(cast)).astype(np.uint8)
                file.chmod(0o600)
                file.write_bytes(to_jpeg(picture, max(picture.shape), 95))
        return measure_photos(str(folder))[0]["all"]


def measure_clips() -> tuple[Counter[str], float]:
    """Counts, and the median delay in the clips' own seconds."""
    measure = runpy.run_path(str(PHOTOS / "measure_clips.py"))["measure"]
    with contextlib.redirect_stdout(io.StringIO()):
        counts, delay = measure([PHOTOS / "clips"], shlex.join([*FARKLECAM, "watch", "--json"]))
    return counts, delay


def _share(counts: Counter[str], part: str, whole: str) -> str:
    return f"{counts[part]} of {counts[whole]} ({counts[part] / counts[whole]:.1%})"


def run() -> dict[str, str]:
    if not PHOTOS.is_dir():
        return {"Real photos": f"not measured: there are none at {PHOTOS}"}
    check, ms = measure_photos("check")
    _, baseline_ms = measure_photos("check", shlex.join([sys.executable, str(PHOTOS / "blob_baseline.py")]))
    both = check["all"] + measure_photos("red")[0]["all"]
    clips, delay = measure_clips()
    lamps = {cast: measure_under_lamp(cast) for cast in _CASTS}
    return {
        "Photos read exactly": _share(check["all"], "exact", "photos"),
        "Photos called sure": _share(check["all"], "sure", "photos"),
        "Five dice or more, exact": _share(check["five dice or more"], "exact", "photos"),
        "Five dice or more, sure": _share(check["five dice or more"], "sure", "photos"),
        "Wrong when sure": _share(both, "sure_wrong", "sure"),
        "Red faces found": _share(both, "red_found", "red"),
        "Plain faces called red": _share(both, "false_red", "plain"),
        **{
            f"Reds under {cast}": f"{_share(counts, 'sure', 'photos')} sure, {counts['sure_wrong']} of them wrong"
            for cast, counts in lamps.items()
        },
        "Median time for a photo": f"{ms:.0f} ms, {ms / baseline_ms:.1f} times a blob counter's {baseline_ms:.0f} ms",
        "Throws found in clips": _share(clips, "found", "required"),
        "Phantom throws, needless questions": f"{clips['phantoms']}, {clips['questions']}",
        "Median delay after dice rest": f"{delay:.2f} s",
    }
