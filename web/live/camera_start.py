"""Opening a camera as the table starts. Without one the table says so, and is scored by hand."""

import math
import sys
import threading
import time
from contextlib import suppress

import click

from scorekeeper.errors import StorageError
from scorekeeper.messages import message_of, say
from vision.capture.names import SCHEMES, is_url, is_webcam
from vision.errors import VisionError
from web.live.camera import TableCamera

RETRY_SECONDS = 2.0
PERMISSION_SECONDS = 60.0  # macOS refuses the camera for as long as it is asking whether to allow it
BY_HAND = "No camera is in use: score by hand, or choose one on the camera page."


def check_camera_option(source: str | None) -> None:
    """A webcam or stream may yet be switched on, but a wrong file or address will never come right."""
    if source in (None, "none"):
        return
    from vision.capture.sources import Video

    scheme = source.partition("://")[0].lower()
    if not (is_webcam(source) or (is_url(source) and scheme in SCHEMES)):
        Video(source).close()


def start_camera(camera: TableCamera, option: str | None) -> None:
    """Call it on the main thread: only there can macOS ask whether to allow the camera."""
    wanted = option or camera.memory.source
    if wanted == "none":
        click.echo(BY_HAND)
        return
    if camera.switches:  # a page got in first
        return
    opening = Opening(camera, wanted or "0", asked_for=wanted is not None)
    # A stream can take seconds to answer, in which the main thread would not hear Ctrl-C.
    if is_url(opening.source) or not opening.first_try():
        threading.Thread(target=opening.keep_trying, name="camera-start", daemon=True).start()


class Opening:
    """Tries for a camera until it opens, or somebody chooses another."""

    def __init__(self, camera: TableCamera, source: str, asked_for: bool) -> None:
        self.source = source
        self._camera, self._asked_for = camera, asked_for
        self._tried, self._switches = False, camera.switches
        if asked_for:
            camera.awaited = source
        patience = math.inf if asked_for else PERMISSION_SECONDS if sys.platform == "darwin" else 0
        self._give_up_at = time.monotonic() + patience

    def first_try(self) -> bool:
        self._tried = True
        error = self._open()
        if error and self._asked_for:
            self._camera.say(say("{reason} It will be used as soon as it works.", reason=message_of(error)))
            click.echo(f"{error} Score by hand until it works.", err=True)
        elif error:
            click.echo(f"No webcam was found. {BY_HAND}")
        return error is None

    def keep_trying(self) -> None:
        if not self._tried and self.first_try():
            return
        while time.monotonic() < self._give_up_at:
            time.sleep(RETRY_SECONDS)
            if self._open() is None:
                return

    def _is_wanted(self) -> bool:
        return self._camera.switches == self._switches and not self._camera.closed

    def _open(self) -> VisionError | None:
        try:
            if not (self._is_wanted() and self._camera.use(self.source, self._is_wanted)):
                return None
        except VisionError as error:
            return error if self._is_wanted() else None
        source = self._camera.source
        if self._camera.memory.source == self.source != source and is_webcam(source):
            with suppress(StorageError):  # from now on it is known by its name
                self._camera.memory.keep_source(source)
        click.echo(f"Watching {'webcam ' * is_webcam(self.source)}{self._camera.name}")
        return None
