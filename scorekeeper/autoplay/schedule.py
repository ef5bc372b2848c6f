"""When the stand-in or a computer moves. It only says which move is due: the service makes it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorekeeper.autoplay.stand_in import STAND_IN, UnattendedMove, plays_itself, seats_sent_away, unattended_move
from scorekeeper.autoplay.timer import Timer, is_held_up, timer_seconds
from scorekeeper.autoplay.virtual_dice import VirtualDice, undone_throws
from scorekeeper.coach.chances import Chances
from scorekeeper.commands.play import play
from scorekeeper.commands.taps import as_meant, is_part_of_a_turn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Back
from scorekeeper.game.notation import move_text

PACE_SECONDS = 1.6  # between moves, so that people can follow them
PACES_AFTER_UNDO = 4  # time to undo further, back to a person's own turn
# When time is up, an entry counts once its taps have stopped. One that is not yet a move is waited for longer.
ENTRY_ENDED_SECONDS, ENTRY_GIVEN_UP_SECONDS = 2.0, 20.0


class PadEntry(NamedTuple):
    """Dice or a total on somebody's pad, as the move that they would make if nothing more were tapped."""

    move: str  # empty if that is not yet clear
    moment: str
    version: int
    key: str
    idle: float = 0.0  # seconds since the last tap


class Phones(NamedTuple):
    """What the screens of one game are doing."""

    claimed: frozenset[int] = frozenset()  # the seats that a phone has been given to
    online: frozenset[int] = frozenset()  # and those whose phone is connected
    held: bool = False  # someone is correcting the game, or no screen shows it
    entries: tuple[PadEntry, ...] = ()


@dataclass
class _Timing:
    timer: Timer = field(default_factory=Timer)
    version: int = -1
    held: bool = False
    next_move_at: float = 0.0


class Schedule:
    def __init__(self, chances: Chances, clock: Callable[[], float], is_in_play: Callable[[Game], bool]) -> None:
        self._chances, self._clock, self._is_in_play = chances, clock, is_in_play
        self._games: dict[str, _Timing] = {}
        self._lock = threading.Lock()

    @property
    def game_ids(self) -> list[str]:
        return list(self._games)

    def follow(self, game: Game) -> _Timing | None:
        """Starts or updates a game's timing, if it has a timer or a seat that plays itself."""
        has_autoplay = timer_seconds(game) or any(map(plays_itself, game.state.playing))
        if not has_autoplay or game.status in ("finished", "abandoned") or not self._is_in_play(game):
            self.forget(game.id)
            return None
        with self._lock:
            timing, now = self._games.setdefault(game.id, _Timing()), self._clock()
            timing.timer = timing.timer.following(game, now, held=timing.held)
            if game.version > timing.version:
                undone = game.entries and game.entries[-1].action == "undo"
                timing.version = game.version
                timing.next_move_at = now + PACE_SECONDS * (PACES_AFTER_UNDO if undone else 1)
            return timing

    def forget(self, game_id: str) -> None:
        self._games.pop(game_id, None)

    def hold(self, game: Game, held: bool) -> bool:
        """Whether this is news."""
        timing = self.follow(game)
        if timing is None or timing.held == held:
            return False
        timing.held = held
        self.follow(game)
        return True

    def timer_json(self, game: Game) -> dict[str, Any] | None:
        timing = self.follow(game)
        if not timing or not (timer := timing.timer).seconds or plays_itself(game.state.player):
            return None
        return {"seconds": timer.seconds, "left": timer.left(self._clock()), "running": timer.running_since is not None}

    def due_move(self, game: Game, phones: Phones) -> UnattendedMove | None:
        timing, now, seat = self.follow(game), self._clock(), game.state.player
        if not timing or timing.held or is_held_up(game):
            return None
        if returned := seats_sent_away(game) & phones.online:
            return UnattendedMove(move_text(Back(min(returned)), game.state.seats), STAND_IN)
        if now < timing.next_move_at or not (plays_itself(seat) or timing.timer.is_up(now)):
            return None
        for entry in () if plays_itself(seat) else phones.entries:
            if entry.moment == game.state.moment and all(each.key != entry.key for each in game.entries):
                if entry.idle >= ENTRY_ENDED_SECONDS and (move := _entered(game, entry)):
                    return UnattendedMove(move, "hand", entry.key)
                if entry.idle < ENTRY_GIVEN_UP_SECONDS:
                    return None
        timing.next_move_at = now + PACE_SECONDS  # in case the move is refused
        duel = self._chances.look_up(game.state.rules, len(game.state.order))[0] if seat.plays == "coach" else None
        return unattended_move(
            game,
            VirtualDice(undone=undone_throws(game)),
            duel,
            phone_gone=seat.number in phones.claimed - phones.online,
        )


def _entered(game: Game, entry: PadEntry) -> str | None:
    """The move, if it is a legal one."""
    try:
        move = as_meant(game, entry.move, entry.version, sure=False) if is_part_of_a_turn(entry.move) else None
        return move if move and play(game, move) else None
    except ScorekeeperError:
        return None
