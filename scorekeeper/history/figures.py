"""Players' figures under one set of rules, added up from the summaries."""

from dataclasses import dataclass
from itertools import groupby

from scorekeeper.history.listing import NOT_DELETED
from scorekeeper.storage.store import Store

MOST_LISTED = 200

_FIGURES = f"""
SELECT person_id, (SELECT name FROM people WHERE id = person_id), min(computer), count(*), sum(decided),
    sum(decided AND winner), sum(turns), sum(points), sum(farkles), max(best_turn), sum(hot_dice), sum(reds),
    sum(stakes_won), sum(stakes_lost), sum(taken_back), sum(turns_as_totals), sum(turns_left_out)
FROM summaries WHERE rules_key = ? AND {NOT_DELETED}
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


def leaderboard(store: Store, rules: str) -> list[Figures]:
    """Most wins first, and for as many wins, fewest games."""
    with store.reading() as connection:
        rows = connection.execute(
            f"{_FIGURES} GROUP BY person_id"
            " ORDER BY sum(decided AND winner) DESC, sum(decided) = 0, sum(decided), 2 LIMIT ?",
            (rules, MOST_LISTED),
        )
        return [Figures(*row) for row in rows]


def figures_of(store: Store, person: str, rules: str) -> Figures | None:
    with store.reading() as connection:
        row = connection.execute(f"{_FIGURES} AND person_id = ? GROUP BY person_id", (rules, person)).fetchone()
    return Figures(*row) if row else None


def streaks_of(store: Store, person: str, rules: str) -> Streaks:
    with store.reading() as connection:
        results = connection.execute(
            f"SELECT winner FROM summaries WHERE person_id = ? AND rules_key = ? AND decided AND {NOT_DELETED}"
            " ORDER BY started_at",
            (person, rules),
        ).fetchall()
    runs = [len(list(run)) * (1 if won else -1) for (won,), run in groupby(results)]
    return Streaks(runs[-1] if runs else 0, max([0, *runs]), -min([0, *runs]))


def head_to_head(store: Store, person: str, rules: str) -> list[HeadToHead]:
    with store.reading() as connection:
        rows = connection.execute(
            "SELECT rival.person_id, (SELECT name FROM people WHERE id = rival.person_id),"
            " count(*), sum(own.winner), sum(rival.winner)"
            " FROM (SELECT game_id, winner FROM summaries"
            f"  WHERE person_id = :person AND rules_key = :rules AND decided AND {NOT_DELETED}) AS own"
            " CROSS JOIN summaries AS rival ON rival.game_id = own.game_id"
            " WHERE rival.decided AND rival.person_id != :person"
            " GROUP BY rival.person_id ORDER BY count(*) DESC, 2 LIMIT :most",
            {"person": person, "rules": rules, "most": MOST_LISTED},
        )
        return [HeadToHead(*row) for row in rows]
