"""The throws in a video, as fast as it can be decoded."""

from collections.abc import Iterator
from typing import Any

from vision.capture.sources import Video
from vision.reader.reader import Reader
from vision.reader.report import reading_json
from vision.reader.seen import Throw
from vision.tracking.pipeline import Pipeline


def throws_in(video: str) -> Iterator[Throw]:
    pipeline = Pipeline(Reader())
    for t, frame in Video(video).frames(pipeline.wants):
        if throw := pipeline.see(t, frame):
            yield throw


def throw_json(throw: Throw) -> dict[str, Any]:
    return {"t": round(throw.t, 3), **reading_json(throw), "kind": throw.kind}
