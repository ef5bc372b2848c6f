"""The throws in a video, as fast as it can be decoded."""

from collections.abc import Iterator
from typing import Any

from vision.reader import Reader
from vision.report import reading_json
from vision.seen import Throw
from vision.sources import Video
from vision.tracking.lookout import Lookout


def throws_in(video: str) -> Iterator[Throw]:
    lookout = Lookout(Reader())
    for t, frame in Video(video).frames(lookout.wants):
        if throw := lookout.see(t, frame):
            yield throw


def throw_json(throw: Throw) -> dict[str, Any]:
    return {"t": round(throw.t, 3), **reading_json(throw), "kind": throw.kind}
