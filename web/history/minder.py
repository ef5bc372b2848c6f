"""Keeps the table moving: runs the turn timers, and plays for computers and for people who are not there."""

import logging
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.coach.stand_in import STAND_IN, plays_itself, seats_sent_away, unattended_move
from scorekeeper.coach.turn_clock import TurnClock, is_held_up, timer_seconds
from scorekeeper.coach.virtual_dice import VirtualDice
from scorekeeper.errors import ScorekeeperError, StaleVersion, StorageError
from scorekeeper.game import Game
from scorekeeper.moves import names_text
from web.history.chances import Chances
from web.services import Services

PACE_SECONDS = 1.6  # between moves, so that people can follow them
PACES_AFTER_UNDO = 4  # time to undo further, back to a person's own turn
LOOK_SECONDS = 0.2

log = logging.getLogger(__name__)


@dataclass
class _Minded:
    clock: TurnClock = field(default_factory=TurnClock)
    version: int = -1
    next_move_at: float = 0.0


class Minder:
    """A game is minded from when it is opened or played, for as long as it is the table's game or on a screen."""

    def __init__(self, parts: Services, chances: Chances) -> None:
        self._parts = parts
        self._chances = chances
        self._dice = VirtualDice()
        self._games: dict[str, _Minded] = {}
        self._changed = threading.Condition()
        self._closing = False
        self._thread: threading.Thread | None = None

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def notice(self, game_id: str) -> None:
        try:
            self._follow(self._parts.store.game(game_id))
        except ScorekeeperError:
            self._forget(game_id)

    def view(self, game: Game) -> dict[str, Any]:
        minded, now = self._follow(game), time.monotonic()
        if not minded or not minded.clock.seconds or plays_itself(game.state.player):
            return {"timer": None}
        clock = minded.clock
        return {
            "timer": {"seconds": clock.seconds, "left": clock.left(now), "running": clock.running_since is not None}
        }

    def _follow(self, game: Game) -> _Minded | None:
        needs_minding = timer_seconds(game) or any(map(plays_itself, game.state.playing))
        if not needs_minding or game.status in ("finished", "abandoned"):
            self._forget(game.id)
            return None
        with self._changed:
            minded, now = self._games.setdefault(game.id, _Minded()), time.monotonic()
            minded.clock = minded.clock.following(game, now)
            if game.version > minded.version:
                undone = game.entries and game.entries[-1].action == "undo"
                minded.version = game.version
                minded.next_move_at = now + PACE_SECONDS * (PACES_AFTER_UNDO if undone else 1)
            if self._thread is None and not self._closing:
                self._thread = threading.Thread(target=self._run, name="stand-in", daemon=True)
                self._thread.start()
            self._changed.notify()
            return minded

    def _forget(self, game_id: str) -> None:
        with self._changed:
            self._games.pop(game_id, None)

    def _run(self) -> None:
        while True:
            with self._changed:
                if not self._closing:
                    self._changed.wait(min(LOOK_SECONDS, PACE_SECONDS) if self._games else None)
                if self._closing:
                    return
                game_ids = list(self._games)
            for game_id in game_ids:
                try:
                    self._tend(game_id)
                except (StaleVersion, StorageError):
                    pass  # a person got in first, or the disk is full for now: look again
                except ScorekeeperError:
                    self._forget(game_id)  # deleted, or it can take no more moves
                except Exception:
                    log.exception("The stand-in could not play")  # the other games still need minding
                    self._forget(game_id)

    def _tend(self, game_id: str) -> None:
        store, table = self._parts.store, self._parts.table
        if game_id != table.current_id and not self._parts.screens.is_followed(f"view {game_id}"):
            self._forget(game_id)
            return
        game = store.game(game_id)
        minded, now = self._follow(game), time.monotonic()
        if not minded or is_held_up(game):
            return
        seat, online = game.state.player, table.seats_online(game_id)
        if returned := seats_sent_away(game) & online:
            name = game.state.seats[min(returned)].name
            store.play(game_id, f"back {names_text([name])}", version=game.version, source=STAND_IN)
        elif now >= minded.next_move_at and (plays_itself(seat) or minded.clock.is_up(now)):
            minded.next_move_at = now + PACE_SECONDS  # in case the move is refused
            duel = self._chances.look_up(game.rules, len(game.state.order))[0] if seat.plays == "coach" else None
            phone_gone = seat.number in table.seats_claimed(game_id) - online
            move = unattended_move(game, self._dice, duel, phone_gone=phone_gone)
            store.play(game_id, move.text, version=game.version, source=move.source)
