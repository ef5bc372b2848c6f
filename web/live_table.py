"""The live table: every change to a game, whoever made it, goes from the store to the screens through here."""

import logging
import queue
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from scorekeeper.errors import NotFound
from scorekeeper.game import Game
from scorekeeper.storage.store import Store
from scorekeeper.view import state_json
from web.screens import Screens, Stream

log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, store: Store, screens: Screens) -> None:
        self.listeners: list[Callable[[str], None]] = []  # told a game's id after each change, on the table's thread
        self.extras: list[Callable[[Game], dict[str, Any]]] = []  # each adds keys to what pages are sent
        self._store = store
        self._screens = screens
        self._claimed: set[tuple[str, int]] = set()
        self._changes: queue.SimpleQueue[tuple[str, bool] | None] = queue.SimpleQueue()
        self._publish_current_game()
        self._thread = threading.Thread(target=self._pass_on_changes, name="live table", daemon=True)
        self._thread.start()
        store.subscribe(lambda game: self._changes.put((game.id, True)))

    @property
    def current_id(self) -> str | None:
        game = self._store.current_game()
        return game.id if game else None

    def view(self, game: Game) -> dict[str, Any]:
        """What a page draws: the public state, and more."""
        view = state_json(game) | {"warning": self._store.warning}
        for extra in self.extras:
            view |= extra(game)
        return view

    def announce(self, game_id: str) -> None:
        """Send a game to its screens again, after a change that was not a move."""
        self._changes.put((game_id, False))

    def follow_states(self, game_id: str, welcome: Callable[[], bool]) -> Stream:
        self._store.game(game_id)  # refuses an unknown game before the stream begins
        return self._follow(game_id, {f"state {game_id}": ""}, welcome)

    def follow_page(self, game_id: str | None, seat: int | None, welcome: Callable[[], bool]) -> Stream:
        events = {"table": "table", "camera": "camera"}
        if game_id is None:
            return self._screens.follow(events, welcome)
        events[f"view {game_id}"] = "view"
        with suppress(NotFound):  # the stream tells the page that its game has gone
            if seat is not None and 0 <= seat < len(self._store.game(game_id).state.seats):
                self._claimed.add((game_id, seat))
                events[f"seat {game_id} {seat}"] = "seat"  # never has news: following it shows that the phone is here
        return self._follow(game_id, events, welcome)

    def seats_claimed(self, game_id: str) -> set[int]:
        return {seat for game, seat in self._claimed.copy() if game == game_id}

    def seats_online(self, game_id: str) -> set[int]:
        return {seat for seat in self.seats_claimed(game_id) if self._screens.is_followed(f"seat {game_id} {seat}")}

    def close(self) -> None:
        self._changes.put(None)
        self._thread.join()

    def _follow(self, game_id: str, events: Mapping[str, str], welcome: Callable[[], bool]) -> Stream:
        stream = self._screens.follow(events, welcome)
        self.announce(game_id)
        return stream

    def _pass_on_changes(self) -> None:
        while change := self._changes.get():
            game_id, moved = change
            try:
                self._publish(game_id)
                self._publish_current_game()
                for listener in self.listeners if moved else ():
                    listener(game_id)
            except Exception:
                log.exception("A change could not be shown")  # the screens still need the changes that follow

    def _publish(self, game_id: str) -> None:
        try:
            game = self._store.game(game_id)
        except NotFound:
            self._screens.publish(f"view {game_id}", {"deleted": True}, lasting=False)
            return
        for topic, draw in ((f"view {game_id}", self.view), (f"state {game_id}", state_json)):
            if self._screens.is_followed(topic):
                self._screens.publish(topic, draw(game), lasting=False)

    def _publish_current_game(self) -> None:
        self._screens.publish("table", {"game": self.current_id})
