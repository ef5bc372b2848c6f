"""Knowing a notebook game again: by its day, players and totals, and by how many such games there are."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import count, groupby
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import structs

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Result
from scorekeeper.storage import people
from scorekeeper.words import name_key

_Key = tuple[date | None, tuple[int, ...]]  # the day, and the totals in rising order


class Finished(NamedTuple):
    id: str
    deleted: bool
    totals: frozenset[tuple[str, int]]  # each person's


def is_a_result(game: Game) -> bool:
    return len(game.steps) == 1 and isinstance(game.steps[0].move, Result)


def day_of(seconds: float) -> date | None:
    return date.fromtimestamp(seconds) if seconds else None


class FinishedGames:
    """Those stored when it is made. Each can be claimed once, so two games that ended alike are both counted."""

    def __init__(self, connection: Connection) -> None:
        self._by_id: dict[str, Finished] = {}
        self._by_key: dict[_Key, list[Finished]] = defaultdict(list)
        self._claimed: set[str] = set()
        self._taken_ids = {game_id for (game_id,) in connection.execute("SELECT id FROM games")}
        self._next_number: dict[object, int] = defaultdict(int)
        rows = connection.execute(
            "SELECT id, games.started_at, updated_at, deleted_at IS NOT NULL, person_id, total"
            " FROM summaries JOIN games ON id = game_id WHERE status = 'finished'"
            " ORDER BY deleted_at IS NOT NULL, game_id"
        )
        for (game_id, started_at, updated_at, deleted), seats in groupby(rows, lambda row: row[:4]):
            totals = [row[4:] for row in seats]
            game = self._by_id[game_id] = Finished(game_id, bool(deleted), frozenset(totals))
            # Up to format 3 an undated game was given the moment of its import, to a fraction of a second.
            was_undated = started_at == updated_at and started_at % 1
            for day in {day_of(started_at), *[None] * bool(was_undated)}:
                self._by_key[day, tuple(sorted(total for _, total in totals))].append(game)

    def alike(self, game: Game, connection: Connection) -> Iterator[Finished]:
        """Those not yet claimed. `connection` knows the people, by every name that they have had."""
        seats = game.state.seats
        candidates = self._by_key.get((day_of(game.started_at), tuple(sorted(seat.total for seat in seats))), [])
        wanted = [{(person, seat.total) for person in people.ever_called(connection, seat.name)} for seat in seats]
        for each in (each for each in candidates if each.id not in self._claimed):
            matches = [each.totals & ways for ways in wanted]
            if all(matches) and frozenset().union(*matches) == each.totals:
                yield each

    def claim(self, game: Game, connection: Connection) -> tuple[str, Finished | None]:
        """The game's id, and the stored game that it is, if any."""
        here = next(self.alike(game, connection), None)
        # A new game's id follows from its content, so that it is still known after it has been corrected here.
        content = str(day_of(game.started_at)), *sorted((name_key(s.name), s.total) for s in game.state.seats)
        for number in () if here else count(self._next_number[content]):
            self._next_number[content] = number + 1
            game_id = hashlib.sha256(repr((content, number)).encode()).hexdigest()[:16]
            if game_id not in self._taken_ids:
                return game_id, None
            if game_id not in self._claimed and (here := self._by_id.get(game_id)):
                break
        assert here
        self._claimed.add(here.id)
        return here.id, here


def last_of_its_date(connection: Connection, game: Game) -> Game:
    """Games of one date are in order of entry. Up to format 3 they were put a second apart, so this follows those."""
    when = game.started_at
    if not when or day_of(when) == date.fromtimestamp(when - 1):  # it has no date, or has a time as well
        return game
    (last,) = connection.execute(
        "SELECT max(started_at) FROM games WHERE started_at BETWEEN ?1 AND ?1 + 59", (when,)
    ).fetchone()
    return dated(game, last or when)


def dated(game: Game, when: float) -> Game:
    if when == game.started_at:
        return game
    return replace(game, started_at=when, entries=tuple(structs.replace(entry, time=when) for entry in game.entries))
