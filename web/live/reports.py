"""All that the tracker reported of the game at the table, and every tap. It holds no picture, so it is always kept."""

import threading
import time
from dataclasses import dataclass, field, replace

from msgspec import Struct

from scorekeeper.game.game import Game
from scorekeeper.service import Input, Service, SightingGiven
from vision.tracking.change import Change

_MOST_REPORTS = 10_000  # several hours of play, after which they begin again from the game as it stands


class Report(Struct, frozen=True, omit_defaults=True):
    """A change on the table, or else something that the game was given."""

    time: float
    change: Change | None = None
    given: Input | None = None


@dataclass
class ReportedGame:
    start: Game  # before the first report
    now: Game
    reports: list[Report] = field(default_factory=list)


class Reports:
    def __init__(self, service: Service) -> None:
        self._store, self._lock = service.store, threading.Lock()
        game = self._store.current_game()
        self._games = [ReportedGame(game, game)] if game else []  # the one at the table is the last
        service.subscribe(self._follow)
        service.inputs.append(self._note_input)
        service.rematches_begun.append(self._go_back_to)

    def games(self) -> list[ReportedGame]:
        """The game at the table, and the one before it, whose end may be what went wrong."""
        with self._lock:
            return [replace(each, reports=each.reports.copy()) for each in reversed(self._games)]

    def note_change(self, game_id: str, change: Change) -> None:
        self._note(game_id, Report(time.time(), replace(change, picture=b"")))

    def _note_input(self, game_id: str, given: Input) -> None:
        if not isinstance(given, SightingGiven):  # that is noted as the change that it came from
            self._note(game_id, Report(time.time(), given=given))

    def _note(self, game_id: str, report: Report) -> None:
        with self._lock:
            if self._games and (reported := self._games[-1]).now.id == game_id:
                if len(reported.reports) == _MOST_REPORTS:
                    reported.start, reported.reports = reported.now, []
                reported.reports.append(report)

    def _follow(self, game: Game) -> None:
        is_at_the_table = self._store.place_of(game.id).spot == "table"
        with self._lock:
            if self._games and self._games[-1].now.id == game.id:
                self._games[-1].now = game
            elif is_at_the_table:
                self._games = [*self._games[-1:], ReportedGame(game, game)]

    def _go_back_to(self, blank: Game) -> None:
        """The first throws of a rematch that began by itself were reported while the old game was at the table."""
        with self._lock:
            old, new = self._games
            count = new.start.watch.sightings - blank.watch.sightings
            new.start, new.reports = blank, [each for each in old.reports if each.change][-count:] + new.reports
