"""Joins the camera to the table: throws go to the current game, and the camera's state to every screen."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorekeeper.errors import IllegalMove, ScorekeeperError, StorageError
from scorekeeper.messages import Series, message_of, say
from scorekeeper.referee.referee import is_watching
from scorekeeper.service import Input, Service
from vision.boxes import Box
from vision.errors import VisionError
from vision.tracking.change import Change
from web.live.camera_memory import CameraMemory
from web.live.camera_news import game_news, source_kind, status_news, throw_news
from web.live.reports import Reports
from web.live.screens import Screens
from web.live.sightings import sighting_of
from web.live.table import LiveTable
from web.live.throws import Throw, likely_throw

if TYPE_CHECKING:
    from vision.camera import Camera
    from vision.capture.previews import Previews
    from vision.capture.sources import Frame
    from web.live.recording import Recorder


TURNED = say("The phone was turned, so its throwing area no longer fits. Draw it again if you need one.")


class TableCamera:
    def __init__(self, folder: Path, service: Service, screens: Screens, table: LiveTable) -> None:
        self.memory = CameraMemory(folder)
        self.source = "none"  # may hold a password: `name` is the form to show
        self.switches = 0
        self.awaited = "none"  # a source that is being tried until it answers
        self.switching = threading.RLock()  # each of a phone's frames takes this, so nothing slow is done under it
        self._opening = threading.Lock()  # held while a camera is opened, which can take many seconds
        self.news: dict[str, Any] = {"state": "none", "dice": [], "area": None, "advice": [], "rate": None}
        self._service, self._store, self._screens = service, service.store, screens
        self._camera: Camera | None = None
        self._previews: Previews | None = None
        self._lock = threading.RLock()
        self.closed = False
        self._notice = self._fault = ""
        self._last_throw: dict[str, Any] | None = None
        self._game = game_news(service.store.current_game())
        self._recorder: Recorder | None = None
        self._reports = Reports(service)
        service.inputs.append(self._record)
        table.listeners.append(self._follow_game)

    @property
    def camera(self) -> "Camera":
        """Made on first use: OpenCV is slow to load, and a table scored by hand does without it."""
        from vision.camera import Camera

        with self._lock:
            if self._camera is None:
                self._camera = Camera(self._hear_change, lambda _: self._publish())
            return self._camera

    @property
    def name(self) -> str:
        return self._camera.status.source if self._camera else "none"

    def current_news(self) -> dict[str, Any]:
        self._follow_game()
        return self.news

    def use(self, source: str, still_wanted: Callable[[], bool] = lambda: True) -> bool:
        """Raises VisionError if it gives no picture, and the present camera then stays.

        Gives False, and changes nothing, if the source is no longer wanted by the time that it has opened.
        """
        if source in ("none", "phone"):
            with self.switching:
                if self._camera or source == "phone":
                    self.camera.use(source)
                self._switched(source)
            return True
        from vision.capture.webcams import identified

        with self._opening:
            self._close_previews()
            number, source = source, identified(source)
            opened = self.camera.open(source)
            with self.switching:
                if not still_wanted():
                    if opened:
                        opened.close()
                    return False
                self.camera.use(source, opened)
                if number != source:
                    self.memory.rename(number, self.name)
                self._switched(source)
        return True

    def use_film(self, film: "Iterable[Frame]", speed: float, notice: str) -> None:
        with self.switching:
            self.camera.use_film(film, speed)
            self._switched("film", notice)

    def _switched(self, source: str, notice: str = "") -> None:
        self.source, self.switches, self.awaited = source, self.switches + 1, "none"
        if self.closed:  # it was still opening when the table stopped
            self.close()
        elif self._camera:
            self._camera.set_area(self.memory.areas.get(self.name))
            self._camera.pip_colours.taught = self.memory.reds.get(self.name)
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
            raise VisionError(say("Choose a camera before drawing its throwing area."))
        self.camera.set_area(area)
        self._notice = "" if area and self._notice == TURNED else self._notice
        try:
            self.memory.keep_area(self.name, area)
        finally:
            self._publish()

    def note_pose(self, pose: str) -> None:
        """Once a phone is turned, its picture shows other places, so the area and the dice in it are forgotten."""
        before, self.memory.pose = self.memory.pose, pose
        if before in ("", pose):
            return
        self.camera.forget()
        if self.name in self.memory.areas:
            self.say(TURNED)
            with suppress(StorageError):
                self.set_area(None)

    def preview(self) -> bytes | None:
        return self._camera.preview() if self._camera else None

    @property
    def webcam(self) -> int | None:
        """The number that the webcam in use has now."""
        if source_kind(self.source) != "webcam":
            return None
        from vision.capture.webcams import number_of

        return number_of(self.source)

    def webcam_stills(self) -> dict[int, bytes]:
        from vision.capture.webcams import list_webcams

        with self._opening:
            self._close_previews()
            in_use = {} if (number := self.webcam) is None else {number: self.preview() or b""}
            return list_webcams(skip=in_use) | in_use

    def webcam_preview(self, index: int) -> bytes | None:
        from vision.capture.previews import Previews

        with self._opening:
            if self.webcam == index:
                return self.preview()
            self._previews = self._previews or Previews()
            return self._previews.picture(index)

    def _close_previews(self) -> None:
        if self._previews:
            self._previews.close()

    def read_now(self) -> dict[str, Any]:
        change = self.camera.read_now()
        if not (throw := _asked_for(change)):
            raise VisionError(
                say("The camera sees no dice in the throwing area.")
                if self.news["area"]
                else say("The camera sees no dice.")
            )
        self._score(change)
        return throw_news(throw)

    def read_photo(self, photo: bytes, game_id: str | None) -> dict[str, Any]:
        """With no game it is practice."""
        game = self._store.game(game_id) if game_id else None
        if game and (not is_watching(game) or self._service.waits_for(game)):
            raise IllegalMove(say("This game is not waiting for a throw of real dice, so the photo was not scored."))
        try:
            change = self.camera.read_photo(photo)
        except VisionError as error:
            raise VisionError(say("The photo cannot be read. {reason}", reason=message_of(error))) from None
        if not (throw := _asked_for(change)):
            raise VisionError(say("No dice were found in the photo. Take it closer, from above and in good light."))
        if game_id:
            self._show(game_id, change)
        return throw_news(throw, with_reds=game is None or game.rules.counts_red)

    def teach_reds(self) -> None:
        """From the six red faces, laid under the camera."""
        with self.switching:
            self.memory.keep_reds(self.name, self.camera.teach_reds())

    def record(self, on: bool) -> None:
        from web.live.recording import Recorder

        self._recorder = self.camera.recorder = (self._recorder or Recorder(self._store)) if on else None
        self._publish()

    def recording(self) -> bytes:
        from web.live.recording import saved

        return saved(self._reports.games(), self._recorder)

    def _record(self, game_id: str, given: Input) -> None:
        if recorder := self._recorder:
            recorder.note(game_id, given)

    def _hear_change(self, change: Change) -> None:
        try:
            self._score(change)
        except ScorekeeperError as error:
            if throw := likely_throw(change):
                dice = Series(sorted(str(die.value) for die in throw.reading.dice), ",")
                self._fault = say(
                    "The last throw ({dice}) was not scored. {reason}", dice=dice, reason=message_of(error)
                )
                self._publish()

    def _show(self, game_id: str, change: Change) -> None:
        with self._store.lock:  # so that changes and taps are noted in the order in which the game takes them
            self._reports.note_change(game_id, change)
            self._service.see(game_id, sighting_of(change))

    def _score(self, change: Change) -> None:
        game = self._store.current_game()
        if game and self._service.is_listening(game):
            self._show(game.id, change)
        if throw := likely_throw(change):
            with self._lock:
                number = self._last_throw["number"] + 1 if self._last_throw else 1
                scored = game is not None and is_watching(game) and not self._service.waits_for(game)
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
                self.say(message_of(error))
        self._publish()

    def _publish(self) -> None:
        with self._lock:
            news: dict[str, Any] = self.news | {"advice": []}
            if self._camera:
                news = status_news(self._camera.status, self.memory.areas.get(self.name))
            news["kind"], news["recording"] = source_kind(self.source), self._recorder is not None
            news["advice"] = [text for text in (self._fault, self._notice, *news["advice"]) if text]
            self.news = news | {"throw": self._last_throw, "game": self._game}
            self._screens.publish("camera", self.news)
            has_ended = news["kind"] == "file"  # no throw follows the end of a video
            self._service.note_camera(is_blind=news["state"] in ("lost", "paused") and not has_ended)


def _asked_for(change: Change) -> Throw | None:
    return likely_throw(change) if change.arrived else None
