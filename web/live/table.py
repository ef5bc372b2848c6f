"""The live table: every change to a game, whoever made it, goes from the service to the screens through here."""

import logging
import queue
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from scorekeeper.autoplay.schedule import Phones
from scorekeeper.errors import NotFound
from scorekeeper.service import Service
from scorekeeper.view.table import state_json
from web.languages.language import Language
from web.live.screens import Screens, Stream
from web.live.tabs import Report, Tabs

log = logging.getLogger(__name__)


LOOK_SECONDS = 0.2  # between looks for a move that the stand-in or a computer is due to make


class LiveTable:
    def __init__(self, service: Service, screens: Screens) -> None:
        self.listeners: list[Callable[[], None]] = []  # called after each change, on the table's thread
        self.played_by_a_program: set[str] = set()  # these go on by themselves though no screen shows them
        self._service, self._store, self._screens = service, service.store, screens
        self._claimed: set[tuple[str, int]] = set()
        self._tabs = Tabs()
        self._changes: queue.SimpleQueue[tuple[str, bool] | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._publish_current_game()
        self._threads = [
            threading.Thread(target=job, name=job.__name__, daemon=True)
            for job in (self._pass_on_changes, self._run_autoplay)
        ]
        for thread in self._threads:
            thread.start()
        service.subscribe(lambda game: self._changes.put((game.id, True)))

    def follow_states(self, game_id: str, welcome: Callable[[], bool]) -> Stream:
        self._store.game(game_id)  # refuses an unknown game before the stream begins
        return self._follow(game_id, {f"state {game_id}": ""}, welcome)

    def follow_page(
        self, game_id: str | None, seat: int | None, language: Language, welcome: Callable[[], bool]
    ) -> Stream:
        events = {"table": "table", "camera": "camera"}
        if game_id is None:
            return self._screens.follow(events, welcome, language)
        events |= {f"view {game_id}": "view", f"voice {game_id}": "voice"}
        with suppress(NotFound):  # the stream tells the page that its game has gone
            if seat is not None and 0 <= seat < len(self._store.game(game_id).state.seats):
                self._claimed.add((game_id, seat))
                events[f"seat {game_id} {seat}"] = "seat"  # never has news: following it shows that the phone is here
        return self._follow(game_id, events, welcome, language)

    def phones_at(self, game_id: str) -> Phones:
        claimed = frozenset(seat for game, seat in self._claimed.copy() if game == game_id)
        online = frozenset(seat for seat in claimed if self._screens.is_followed(f"seat {game_id} {seat}"))
        is_shown = game_id in self.played_by_a_program or any(
            self._screens.is_followed(f"{topic} {game_id}") for topic in ("view", "state")
        )
        return Phones(claimed, online, self._tabs.is_fixing(game_id) or not is_shown, self._tabs.entries(game_id))

    def hear_tab(self, game_id: str, report: Report) -> dict[str, str | None]:
        self._store.game(game_id)
        self._tabs.hear(game_id, report)
        voice = {"speaker": self._tabs.speaker(game_id)}
        self._screens.publish(f"voice {game_id}", voice, lasting=False)
        return voice

    def close(self) -> None:
        self._changes.put(None)
        self._closing.set()
        for thread in self._threads:
            thread.join()

    def _run_autoplay(self) -> None:
        while not self._closing.wait(LOOK_SECONDS):
            self._service.play_unattended(self.phones_at)

    def _follow(
        self, game_id: str, events: Mapping[str, str], welcome: Callable[[], bool], language: Language | None = None
    ) -> Stream:
        stream = self._screens.follow(events, welcome, language)
        self._changes.put((game_id, False))
        return stream

    def _pass_on_changes(self) -> None:
        while change := self._changes.get():
            game_id, moved = change
            try:
                self._publish(game_id)
                self._publish_current_game()
                for listener in self.listeners if moved else ():
                    listener()
            except Exception:
                log.exception("A change could not be shown")  # the screens still need the changes that follow

    def _publish(self, game_id: str) -> None:
        try:
            game = self._store.game(game_id)
        except NotFound:
            self._screens.publish(f"view {game_id}", {"deleted": True}, lasting=False)
            return
        for topic, draw in ((f"view {game_id}", self._service.view), (f"state {game_id}", state_json)):
            if self._screens.is_followed(topic):
                self._screens.publish(topic, draw(game), lasting=False)

    def _publish_current_game(self) -> None:
        game = self._store.current_game()
        under_way = game is not None and game.status in ("playing", "paused")
        self._screens.publish("table", {"game": game and game.id, "under_way": under_way})
