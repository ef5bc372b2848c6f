"""The table's camera: watches one source in a thread of its own, and reports changes on the table and its state."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from vision.boxes import Box
from vision.capture.feeds import Feed, LiveFeed, Playback
from vision.capture.frame_rate import FrameRate
from vision.capture.names import shown
from vision.capture.pictures import decode_frame, decode_picture, to_jpeg
from vision.capture.sources import Frame, Video
from vision.errors import VisionError
from vision.messages import say
from vision.reader.advice import advice_for
from vision.reader.reader import Reader
from vision.reader.seen import SeenDie
from vision.tracking.change import Change
from vision.tracking.pip_colours import PipColours
from vision.tracking.pipeline import Pipeline, with_picture

_LOST_AFTER = 3.0  # seconds without a frame
_STATUS_GAP = 0.25  # least seconds between reports that differ only in the dice
_PREVIEW = 800
TOO_SLOW = say(
    "The camera is too slow to follow the dice well, so expect more questions. More light often speeds it up."
)

State = Literal["none", "ready", "watching", "hand", "paused", "lost"]


@dataclass(frozen=True)
class CameraStatus:
    state: State = "none"
    source: str = "none"
    size: tuple[int, int] = (0, 0)
    dice: tuple[SeenDie, ...] = ()
    advice: tuple[str, ...] = ()
    rate: int | None = None  # frames a second, as measured


class Camera:
    """The callbacks run with no lock held, so they may call back in."""

    def __init__(self, on_change: Callable[[Change], None], on_status: Callable[[CameraStatus], None]) -> None:
        self.status = CameraStatus()
        self._on_change, self._on_status = on_change, on_status
        self._lock = threading.RLock()
        self._feed: Feed | None = None
        self._thread: threading.Thread | None = None
        self._source = "none"
        self._frame: Frame | None = None
        self._preview: tuple[Frame, bytes] | None = None
        self._area: Box | None = None
        self._paused = False
        self._rate = FrameRate()
        self.recorder: Callable[[Frame, Pipeline], Frame] | None = None  # gives each frame back as it has kept it
        self._reported_at = 0.0

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self._reader)

    def open(self, source: str) -> Video | None:
        """The slow half of `use`, which disturbs nothing. None if there is nothing to open."""
        return None if source in ("none", "phone") or self._is_watching(source) else Video(source)

    def use(self, source: str, opened: Video | None = None) -> None:
        """A webcam's index, a file, a URL, "phone" or "none". If it will not open, the present one stays."""
        video = opened or self.open(source)
        if video and video.live:
            self._switch(source, LiveFeed(video, lambda: Video(source), self._wants))
        elif video:
            self._switch(source, Playback(video.frames(), self._wants))
        elif source in ("none", "phone"):
            self._switch(source, Feed() if source == "phone" else None)

    def use_film(self, film: Iterable[Frame], speed: float = 1.0) -> None:
        self._switch("film", Playback(film, self._wants, speed))

    def _is_watching(self, source: str) -> bool:
        return source == self._source and isinstance(self._feed, LiveFeed) and self.status.state != "lost"

    def _wants(self, t: float) -> bool:
        """Every frame that arrives is asked about once, so this is where they are counted."""
        self._rate.count(t)
        return self._pipeline.wants(t)

    def _switch(self, source: str, feed: Feed | None) -> None:
        with self._lock:
            old, self._feed, self._source, self._frame, self._paused = self._feed, feed, source, None, False
            if feed:
                self._pipeline.forget()
        if old:
            old.close()
        self._rate = FrameRate()
        self._report(CameraStatus("ready" if feed else "none", shown(source)))
        if feed:
            self._thread = threading.Thread(target=self._watch, args=(feed,), name="camera", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._switch("none", None)
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(1.5)  # OpenCV can crash a process that exits while it is working

    def pause(self) -> None:
        self._paused = True
        if self._feed:
            self._report(replace(self.status, state="paused", dice=()))

    def resume(self) -> None:
        if self._feed and self._feed.ended:
            self.forget()
        elif self._paused and self._feed:
            with self._lock:
                self._pipeline.forget()
                self._paused = False
            self._report(replace(self.status, state="ready"))

    def forget(self) -> None:
        """Dice now at rest are no roll. A video file starts again, so that a new game sees all of it."""
        if isinstance(self._feed, Playback) and self._source != "film":
            self.use(self._source)
        elif self._feed:
            with self._lock:
                self._pipeline.forget()

    def set_area(self, area: Box | None) -> None:
        self._area = area

    def push_frame(self, jpeg: bytes, t: float) -> None:
        feed = self._feed
        if feed is None or self._source != "phone":
            raise VisionError(say("The table is not using a phone as its camera."))
        picture = decode_frame(jpeg)
        if self._wants(t):
            feed.put((t, picture))

    def preview(self) -> bytes | None:
        frame, cached = self._frame, self._preview
        if frame is None:
            return None
        if cached is None or cached[0] is not frame:
            cached = self._preview = frame, to_jpeg(frame[1], _PREVIEW, 70)
        return cached[1]

    def read_now(self) -> Change:
        with self._lock:
            if self._frame is None:
                raise VisionError(say("The camera has no picture to read."))
            self._pipeline.area = self._area
            return self._pipeline.read_now(*self._frame)

    @property
    def pip_colours(self) -> PipColours:
        return self._pipeline.pip_colours

    def teach_reds(self) -> float:
        with self._lock:
            return self._pipeline.teach_reds()

    def read_photo(self, data: bytes) -> Change:
        picture = decode_picture(data)
        with self._lock:
            reading = self._reader.read(picture)
            dice = self._pipeline.pip_colours.judge(reading.dice + reading.maybe_dice)
        return with_picture(Change(0.0, dice, asked_for=True), picture)

    def _watch(self, feed: Feed) -> None:
        seen_at = time.monotonic()
        while self._feed is feed:
            try:
                if frame := feed.take(0.5):
                    seen_at = time.monotonic()
                    self._look(feed, frame)
                elif self._feed is feed and (feed.ended or time.monotonic() - seen_at > _LOST_AFTER):
                    self._lose(feed)
            except Exception:  # one bad frame or listener must not blind the table for the rest of the game
                logging.getLogger(__name__).exception("The camera could not follow a frame")

    def _lose(self, feed: Feed) -> None:
        if feed.ended:
            with self._lock:
                change = self._pipeline.finish()
            if change:
                self._on_change(change)
            self._report(replace(self.status, state="paused", advice=(feed.fault or say("The video has ended."),)))
        elif self.status.state != "lost":
            with self._lock:
                self._frame = None  # an old picture must never be read as the table
                self._rate = FrameRate()
            self._report(replace(self.status, state="lost", dice=(), advice=(), rate=None))

    def _look(self, feed: Feed, frame: Frame) -> None:
        with self._lock:
            if self._feed is not feed:
                return
            self._frame, pipeline = frame, self._pipeline
            pipeline.area = self._area
            if self.recorder and not self._paused:
                frame = self.recorder(frame, pipeline)
            change = None if self._paused else pipeline.see(*frame)
            state: State = "hand" if pipeline.hand else "watching" if pipeline.active else "ready"
            at_rest = state == self.status.state == "ready" and not change
            dice = self.status.dice if at_rest else pipeline.dice
            status = replace(self.status, state=state, size=frame[1].shape[1::-1], dice=dice)
            too_slow = pipeline.too_slow or self._rate.is_low
            if self._paused:
                status = replace(status, state="paused", dice=())
            elif change or (state == "ready" and status != self.status) or too_slow != (TOO_SLOW in status.advice):
                status = replace(status, advice=(*advice_for(frame[1], dice), *[TOO_SLOW] * too_slow))
            status = replace(status, rate=self._rate.per_second)
        if change or status.state != self.status.state or time.monotonic() - self._reported_at > _STATUS_GAP:
            self._report(status)
        if change:
            self._on_change(change)

    def _report(self, status: CameraStatus) -> None:
        if status != self.status:
            self.status, self._reported_at = status, time.monotonic()
            self._on_status(status)
