"""Telling a row of sums, averages or bests from a game, by doing the arithmetic."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Totals = Mapping[str, int]  # by each name's key
Figure = Literal["sum", "average", "extreme", "repeat"]  # a repeat is the best or worst, and also just like one game


@dataclass
class _Seen:
    games: int = 0
    sum: int = 0
    best: float = float("-inf")
    worst: float = float("inf")


class Tally:
    """Some games' totals, added up for each player."""

    def __init__(self) -> None:
        self._games = 0
        self._results: set[frozenset[tuple[str, int]]] = set()
        self._players: dict[str, _Seen] = defaultdict(_Seen)

    def add(self, totals: Totals) -> None:
        self._games += 1
        self._results.add(frozenset(totals.items()))
        for name, total in totals.items():
            seen = self._players[name]
            seen.games, seen.sum = seen.games + 1, seen.sum + total
            seen.best, seen.worst = max(seen.best, total), min(seen.worst, total)

    def figure_in(self, totals: Totals) -> Figure | None:
        """Which figure of these games the totals are, if any."""
        pairs = [(self._players[name], total) for name, total in totals.items() if total]
        if self._games < 2 or not pairs or not all(seen.games for seen, _ in pairs):
            return None
        if all(total == seen.sum for seen, total in pairs) and any(seen.games > 1 for seen, _ in pairs):
            return "sum"
        if all(total == seen.best for seen, total in pairs) or all(total == seen.worst for seen, total in pairs):
            return "repeat" if frozenset(totals.items()) in self._results else "extreme"
        return "average" if all(abs(total - seen.sum / seen.games) < 1 for seen, total in pairs) else None

    def is_half_made_of(self, totals: Totals) -> bool:
        """Whether these, which were added too, are the sum of all the others."""
        pairs = [(self._players[name], total) for name, total in totals.items()]
        return all(2 * total == seen.sum for seen, total in pairs) and any(seen.games > 2 for seen, _ in pairs)
