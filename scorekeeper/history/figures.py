"""A player's figures, under one set of rules or under any, added up from the summaries."""

from dataclasses import dataclass
from itertools import groupby

from scorekeeper.history.listing import NOT_DELETED
from scorekeeper.storage.store import Store

MOST_LISTED = 200

_FIGURES = """
SELECT person_id, (SELECT name FROM people WHERE id = person_id), min(computer), count(*), sum(decided),
    sum(decided AND winner), sum(turns), sum(points), sum(farkles), max(best_turn), sum(hot_dice), sum(reds),
    sum(stakes_won), sum(stakes_lost), sum(taken_back), sum(turns_as_totals), sum(turns_left_out)
FROM summaries
"""


@dataclass(frozen=True)
class Figures:
    person: str
    name: str
    computer: bool
    games: int
    decided: int  # games played to the end against someone
    wins: int
    turns: int  # played by the person, with real dice: the figures below are of these
    points: int
    farkles: int
    best_turn: int
    hot_dice: int
    reds: int
    stakes_won: int
    stakes_lost: int
    taken_back: int
    turns_as_totals: int
    turns_left_out: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.decided if self.decided else None

    @property
    def average_turn(self) -> float | None:
        return self.points / self.turns if self.turns else None

    @property
    def farkle_rate(self) -> float | None:
        return self.farkles / self.turns if self.turns else None


@dataclass(frozen=True)
class Streaks:
    current: int  # wins running, or losses as a negative number
    longest_winning: int
    longest_losing: int


@dataclass(frozen=True)
class HeadToHead:
    rival: str
    name: str
    games: int
    wins: int
    rival_wins: int


def figures_of(store: Store, person: str, rules: str) -> Figures | None:
    with store.reading() as connection:
        row = connection.execute(
            f"{_FIGURES} WHERE {_whose(rules)} GROUP BY person_id", _values(person, rules)
        ).fetchone()
    return Figures(*row) if row else None


def streaks_of(store: Store, person: str, rules: str) -> Streaks:
    with store.reading() as connection:
        results = connection.execute(
            f"SELECT winner FROM summaries WHERE {_whose(rules)} AND decided"
            " ORDER BY started_at, (SELECT rowid FROM games WHERE id = game_id)",
            _values(person, rules),
        ).fetchall()
    runs = [len(list(run)) * (1 if won else -1) for (won,), run in groupby(results)]
    return Streaks(runs[-1] if runs else 0, max([0, *runs]), -min([0, *runs]))


def head_to_head(store: Store, person: str, rules: str) -> list[HeadToHead]:
    """Against each rival. A game as partners is not one of these."""
    with store.reading() as connection:
        rows = connection.execute(
            "SELECT rival.person_id, (SELECT name FROM people WHERE id = rival.person_id),"
            " count(*), sum(own.winner), sum(rival.winner)"
            f" FROM (SELECT game_id, winner, side FROM summaries WHERE {_whose(rules)} AND decided) AS own"
            " CROSS JOIN summaries AS rival ON rival.game_id = own.game_id"
            " WHERE rival.decided AND rival.person_id != :person AND rival.side != own.side"
            f" GROUP BY rival.person_id ORDER BY count(*) DESC LIMIT {MOST_LISTED}",
            _values(person, rules),
        )
        return [HeadToHead(*row) for row in rows]


def _whose(rules: str) -> str:
    return f"person_id = :person AND {NOT_DELETED}" + " AND rules_key = :rules" * bool(rules)


def _values(person: str, rules: str) -> dict[str, str]:
    return {"person": person, "rules": rules}
