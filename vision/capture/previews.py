"""Live pictures from webcams that are not in use, so that one can be chosen."""

import threading

from vision.capture.feeds import LiveFeed
from vision.capture.pictures import to_jpeg
from vision.capture.sources import Video

_SIZE = 480
_SWITCH_OFF_AFTER = 2.0  # seconds in which nobody asks


class Previews:
    def __init__(self) -> None:
        self._feeds: dict[int, LiveFeed] = {}
        self._lock = threading.Lock()
        self._idle: threading.Timer | None = None

    def picture(self, index: int) -> bytes | None:
        """The webcam's next frame. Raises VisionError if it will not open."""
        with self._lock:
            if self._idle:
                self._idle.cancel()
            try:
                if index not in self._feeds:
                    self._feeds[index] = LiveFeed(Video(str(index)), lambda: Video(str(index)))
                frame = self._feeds[index].take(0.5)
            finally:
                self._idle = threading.Timer(_SWITCH_OFF_AFTER, self.close)
                self._idle.daemon = True
                self._idle.start()
        return to_jpeg(frame[1], _SIZE) if frame else None

    def close(self) -> None:
        """Lets go of every webcam, since only one program at a time can have one."""
        with self._lock:
            while self._feeds:
                self._feeds.popitem()[1].close()
