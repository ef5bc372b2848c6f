"""Joins the camera to the table: throws go to the current game, and the camera's state to every screen."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorekeeper.errors import IllegalMove, ScorekeeperError
from scorekeeper.referee.from_camera import sighting_of
from scorekeeper.referee.referee import is_watching
from scorekeeper.service import Service
from vision.arrays import Box
from vision.errors import VisionError
from vision.reader.seen import Throw
from web.live.camera_memory import CameraMemory
from web.live.camera_news import game_news, source_kind, status_news, throw_news
from web.live.screens import Screens
from web.live.table import LiveTable

if TYPE_CHECKING:
    from vision.camera import Camera
    from vision.capture.previews import Previews
    from vision.capture.sources import Frame


class TableCamera:
    def __init__(self, folder: Path, service: Service, screens: Screens, table: LiveTable) -> None:
        self.memory = CameraMemory(folder)
        self.source = "none"  # may hold a password: `name` is the form to show
        self.switches = 0
        self.switching = threading.RLock()
        self.news: dict[str, Any] = {"state": "none", "dice": [], "area": None, "advice": []}
        self._service, self._store, self._screens = service, service.store, screens
        self._camera: Camera | None = None
        self._previews: Previews | None = None
        self._lock = threading.RLock()
        self.closed = False
        self._notice = self._fault = ""
        self._last_throw: dict[str, Any] | None = None
        self._game = game_news(service.store.current_game())
        table.listeners.append(self._follow_game)

    @property
    def camera(self) -> "Camera":
        """Made on first use: OpenCV is slow to load, and a table scored by hand does without it."""
        from vision.camera import Camera

        with self._lock:
            self._camera = self._camera or Camera(self._hear_throw, lambda _: self._publish())
            return self._camera

    @property
    def name(self) -> str:
        return self._camera.status.source if self._camera else "none"

    def current_news(self) -> dict[str, Any]:
        self._follow_game()
        return self.news

    def use(self, source: str) -> None:
        """Raises VisionError if it gives no picture, and the present camera then stays."""
        with self.switching:
            self._close_previews()
            if self._camera or source != "none":
                self.camera.use(source)
            self._switched(source)

    def use_film(self, film: "Iterable[Frame]", speed: float, notice: str) -> None:
        with self.switching:
            self.camera.use_film(film, speed)
            self._switched("film", notice)

    def _switched(self, source: str, notice: str = "") -> None:
        self.source, self.switches = source, self.switches + 1
        if self.closed:  # it was still opening when the table stopped
            self.close()
        elif self._camera:
            self._camera.set_area(self.memory.areas.get(self.name))
        self.say(notice)

    def close(self) -> None:
        self.closed = True
        self._close_previews()
        if self._camera:
            self._camera.close()

    def say(self, notice: str) -> None:
        """Shown with the camera's advice until the camera is changed."""
        self._notice = notice
        self._publish()

    def set_area(self, area: Box | None) -> None:
        if self.source == "none":
            raise VisionError("Choose a camera before drawing its throwing area.")
        self.camera.set_area(area)
        try:
            self.memory.keep_area(self.name, area)
        finally:
            self._publish()

    def preview(self) -> bytes | None:
        return self._camera.preview() if self._camera else None

    def webcam_stills(self) -> dict[int, bytes]:
        from vision.capture.sources import is_webcam, list_webcams

        with self.switching:
            self._close_previews()
            in_use = {int(self.source): self.preview() or b""} if is_webcam(self.source) else {}
            return list_webcams(skip=in_use) | in_use

    def webcam_preview(self, index: int) -> bytes | None:
        from vision.capture.previews import Previews

        with self.switching:
            if self.source == str(index):
                return self.preview()
            self._previews = self._previews or Previews()
            return self._previews.picture(index)

    def _close_previews(self) -> None:
        if self._previews:
            self._previews.close()

    def read_now(self) -> dict[str, Any]:
        throw = self.camera.read_now()
        if not (throw.dice or throw.maybe_dice):
            raise VisionError(f"The camera sees no dice{' in the throwing area' if self.news['area'] else ''}.")
        self._score(throw)
        return throw_news(throw)

    def read_photo(self, photo: bytes, game_id: str | None) -> dict[str, Any]:
        """With no game it is practice."""
        if game_id and not is_watching(self._store.game(game_id)):
            raise IllegalMove("This game is not waiting for a throw of real dice, so the photo was not scored.")
        try:
            throw = self.camera.read_photo(photo)
        except VisionError as error:
            raise VisionError(f"The photo cannot be read: {error}.") from None
        if not (throw.dice or throw.maybe_dice):
            raise VisionError("No dice were found in the photo. Take it closer, from above and in good light.")
        if game_id:
            self._service.see(game_id, sighting_of(throw))
        return throw_news(throw)

    def _hear_throw(self, throw: Throw) -> None:
        try:
            self._score(throw)
        except ScorekeeperError as error:
            dice = " ".join(sorted(map(str, throw.dice))) or "unread"
            self._fault = f"The last throw ({dice}) was not scored. {str(error).rstrip('.')}."
            self._publish()

    def _score(self, throw: Throw) -> None:
        game = self._store.current_game()
        scored = game is not None and is_watching(game)
        if game and scored:
            self._service.see(game.id, sighting_of(throw))
        with self._lock:
            number = self._last_throw["number"] + 1 if self._last_throw else 1
            self._last_throw, self._fault = throw_news(throw) | {"number": number, "scored": scored}, ""
            self._publish()

    def _follow_game(self) -> None:
        with self._lock:
            game = self._store.current_game()
            before, self._game = self._game, game_news(game)
        if self._camera and game and not game.version and not (before and before["id"] == game.id):
            try:
                self._camera.forget()
            except VisionError as error:  # the video file has gone
                self.say(str(error))
        self._publish()

    def _publish(self) -> None:
        with self._lock:
            news: dict[str, Any] = self.news | {"advice": []}
            if self._camera:
                news = status_news(self._camera.status, self.memory.areas.get(self.name))
            news["kind"] = source_kind(self.source)
            news["advice"] = [text for text in (self._fault, self._notice, *news["advice"]) if text]
            self.news = news | {"throw": self._last_throw, "game": self._game}
            self._screens.publish("camera", self.news)
