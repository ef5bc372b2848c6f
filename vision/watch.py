"""The changes in a video, as fast as it can be decoded."""

from collections.abc import Iterator

from vision.capture.sources import Video
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.tracking.change import Change
from vision.tracking.pipeline import Pipeline
from vision.tracking.run_up import RunUps


def changes_in(video: str, run_ups: RunUps | None = None) -> Iterator[Change]:
    """A file that is cut off gives all that it shows, and then raises VisionError."""
    pipeline, frames, start = Pipeline(Reader(), run_ups), Video(video).frames, None
    try:
        for t, frame in frames(pipeline.wants):
            start = t if start is None else start  # a live source's clock has been running since some other time
            if change := pipeline.see(t - start, frame):
                yield change
    except VisionError:
        yield from filter(None, [pipeline.finish()])
        raise
    yield from filter(None, [pipeline.finish()])
