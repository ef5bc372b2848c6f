"""The coach's winning chances, loaded when first wanted: NumPy is slow to import, and the first page comes first."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.rules.options import Rules

if TYPE_CHECKING:
    from scorekeeper.coach.duel import Duel
    from scorekeeper.coach.duel_cache import DuelCache


class Chances:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._duels: DuelCache | None = None
        self._lock = threading.Lock()

    def look_up(self, rules: Rules, players: int) -> tuple["Duel | None", bool]:
        """The table if it is ready, and whether one is on its way."""
        from scorekeeper.coach.duel import MAX_COARSE_TARGET, has_exact_chances
        from scorekeeper.coach.duel_cache import DuelCache

        if players < 2 or rules.target > MAX_COARSE_TARGET:
            return None, False
        with self._lock:
            self._duels = self._duels or DuelCache(self._folder)
        duel = self._duels.if_ready(rules, is_exact=players == 2 and has_exact_chances(rules))
        return duel, duel is None
