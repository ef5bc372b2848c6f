"""What each open table page says that it is doing: speaking, correcting, or holding an entry on its pad."""

import threading
from time import monotonic
from typing import Annotated

from msgspec import Meta, Struct

from scorekeeper.autoplay.schedule import PadEntry
from scorekeeper.formats.stored import Key
from scorekeeper.limits import MAX_MOVE_LENGTH

HEARD_FOR_SECONDS = 12.0  # a page says so again every four
_MOST_TABS = 200


class Entered(Struct, frozen=True):
    move: Annotated[str, Meta(max_length=MAX_MOVE_LENGTH)]
    moment: Key
    version: int
    key: Key
    at: float  # of the last tap, by the page's clock


class Report(Struct, frozen=True):
    tab: Key
    number: int  # requests can overtake each other
    voice: int = 0  # grows each time that it asks for the voice; 0 if it does not want it
    fixing: bool = False
    entered: Entered | None = None


class _Tab(Struct):
    report: Report
    heard_at: float
    asked_at: float  # for the voice
    tapped_at: float


class Tabs:
    def __init__(self) -> None:
        self._tabs: dict[tuple[str, str], _Tab] = {}
        self._lock = threading.Lock()

    def hear(self, game_id: str, report: Report) -> None:
        now = monotonic()
        with self._lock:
            old = self._tabs.pop((game_id, report.tab), None)
            tab = _Tab(report, now, now, now)
            if old and old.report.number > report.number:
                tab = old
            elif old:
                tab.asked_at = old.asked_at if old.report.voice == report.voice else now
                tab.tapped_at = old.tapped_at if old.report.entered == report.entered else now
            self._tabs = dict([*self._tabs.items(), ((game_id, report.tab), tab)][-_MOST_TABS:])

    def speaker(self, game_id: str) -> str | None:
        """Of those that want the voice, the last to ask."""
        wanting = (tab for tab in self._awake(game_id) if tab.report.voice)
        latest = max(wanting, key=lambda tab: tab.asked_at, default=None)
        return latest.report.tab if latest else None

    def is_fixing(self, game_id: str) -> bool:
        return any(tab.report.fixing for tab in self._awake(game_id))

    def entries(self, game_id: str) -> tuple[PadEntry, ...]:
        """The latest first. An entry outlasts its phone's sleep."""
        return tuple(
            PadEntry(entered.move, entered.moment, entered.version, entered.key, monotonic() - tab.tapped_at)
            for tab in sorted(self._of(game_id), key=lambda tab: -tab.tapped_at)
            if (entered := tab.report.entered)
        )

    def _of(self, game_id: str) -> list[_Tab]:
        with self._lock:
            return [tab for (game, _), tab in self._tabs.items() if game == game_id]

    def _awake(self, game_id: str) -> list[_Tab]:
        return [tab for tab in self._of(game_id) if monotonic() - tab.heard_at < HEARD_FOR_SECONDS]
