"""When the stand-in or a computer moves. It only says which move is due: the service makes it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorekeeper.autoplay.stand_in import STAND_IN, UnattendedMove, plays_itself, seats_sent_away, unattended_move
from scorekeeper.autoplay.timer import Timer, is_held_up, timer_seconds
from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.coach.chances import Chances
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Back
from scorekeeper.game.notation import move_text

PACE_SECONDS = 1.6  # between moves, so that people can follow them
PACES_AFTER_UNDO = 4  # time to undo further, back to a person's own turn


class Phones(NamedTuple):
    """The seats of one game that a phone has been given to, and those whose phone is connected."""

    claimed: frozenset[int] = frozenset()
    online: frozenset[int] = frozenset()


@dataclass
class _Timing:
    timer: Timer = field(default_factory=Timer)
    version: int = -1
    next_move_at: float = 0.0


class Schedule:
    def __init__(self, chances: Chances, clock: Callable[[], float]) -> None:
        self._chances, self._clock = chances, clock
        self._dice = VirtualDice()
        self._games: dict[str, _Timing] = {}
        self._lock = threading.Lock()

    @property
    def game_ids(self) -> list[str]:
        return list(self._games)

    def follow(self, game: Game) -> _Timing | None:
        """Starts or updates a game's timing, if it has a timer or a seat that plays itself."""
        has_autoplay = timer_seconds(game) or any(map(plays_itself, game.state.playing))
        if not has_autoplay or game.status in ("finished", "abandoned"):
            self.forget(game.id)
            return None
        with self._lock:
            timing, now = self._games.setdefault(game.id, _Timing()), self._clock()
            timing.timer = timing.timer.following(game, now)
            if game.version > timing.version:
                undone = game.entries and game.entries[-1].action == "undo"
                timing.version = game.version
                timing.next_move_at = now + PACE_SECONDS * (PACES_AFTER_UNDO if undone else 1)
            return timing

    def forget(self, game_id: str) -> None:
        self._games.pop(game_id, None)

    def timer_json(self, game: Game) -> dict[str, Any] | None:
        timing = self.follow(game)
        if not timing or not (timer := timing.timer).seconds or plays_itself(game.state.player):
            return None
        return {"seconds": timer.seconds, "left": timer.left(self._clock()), "running": timer.running_since is not None}

    def due_move(self, game: Game, phones: Phones) -> UnattendedMove | None:
        timing, now, seat = self.follow(game), self._clock(), game.state.player
        if not timing or is_held_up(game):
            return None
        if returned := seats_sent_away(game) & phones.online:
            return UnattendedMove(move_text(Back(min(returned)), game.state.seats), STAND_IN)
        if now < timing.next_move_at or not (plays_itself(seat) or timing.timer.is_up(now)):
            return None
        timing.next_move_at = now + PACE_SECONDS  # in case the move is refused
        duel = self._chances.look_up(game.rules, len(game.state.order))[0] if seat.plays == "coach" else None
        return unattended_move(game, self._dice, duel, phone_gone=seat.number in phones.claimed - phones.online)
