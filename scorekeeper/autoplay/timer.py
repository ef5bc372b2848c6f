"""The turn timer. It is no part of a game's log: a restart gives the player a fresh turn's time."""

from dataclasses import dataclass

from scorekeeper.game.game import Game
from scorekeeper.referee.questions import turn_of

MAX_TIMER_SECONDS = 3_600


def timer_seconds(game: Game) -> int:
    """0 when the timer is off."""
    seconds = game.settings.get("timer_seconds")
    return seconds if type(seconds) is int and 0 < seconds <= MAX_TIMER_SECONDS else 0


def is_held_up(game: Game) -> bool:
    """By a pause, or by a question about the turn under way."""
    open_turn = len(game.rows) - 1 if game.state.turn.begun else -1
    return game.status != "playing" or any(turn_of(game, question) == open_turn for question in game.questions)


@dataclass(frozen=True)
class Timer:
    turn: tuple[object, ...] = ()
    seconds: int = 0
    revision: int = -1
    held: bool = False
    used: float = 0.0
    running_since: float | None = None

    def left(self, now: float) -> float:
        return max(0.0, self.seconds - self._used_by(now))

    def is_up(self, now: float) -> bool:
        return self.running_since is not None and not self.left(now)

    def following(self, game: Game, now: float, *, held: bool = False) -> "Timer":
        """The timer once it has seen the game as it now stands."""
        if game.revision < self.revision or (game.revision, held) == (self.revision, self.held):
            return self
        state, seconds = game.state, timer_seconds(game)
        timed = seconds and not held and not is_held_up(game) and not state.player.is_computer and not state.player.away
        turn = (state.turns_finished, state.turn.seat, state.player.away, seconds)
        # Whoever undoes the stand-in's move is back at the table, and needs time to play.
        took_over = (
            not self.left(now) and game.revision > self.revision and game.entries and game.entries[-1].action == "undo"
        )
        used = self._used_by(now) if turn == self.turn and not took_over else 0.0
        since = now if timed else None
        return Timer(turn, seconds, game.revision, held, used, since)

    def _used_by(self, now: float) -> float:
        return self.used + (0.0 if self.running_since is None else now - self.running_since)
