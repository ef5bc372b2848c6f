"""Bringing a game record, a JSON export or a spreadsheet in: each file whole or not at all, and no game twice."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from sqlite3 import Connection
from tempfile import SpooledTemporaryFile
from typing import IO

from scorekeeper.errors import BadInput, GameDamaged, StorageError
from scorekeeper.formats.export import ExportedGame, ExportedPeople, Item, ScoreBook, items_in
from scorekeeper.formats.sheets.book import read_book
from scorekeeper.formats.sheets.files import grids_in_workbook, is_a_workbook
from scorekeeper.formats.sheets.reading import Choices
from scorekeeper.formats.stored import StoredRules
from scorekeeper.formats.text import as_text
from scorekeeper.game.game import Game
from scorekeeper.game.moves import GameMove
from scorekeeper.game.notation import move_text
from scorekeeper.history.import_report import Imported
from scorekeeper.history.notebook import FinishedGames, is_a_result, last_of_its_date
from scorekeeper.limits import MAX_SAVED_RULES, PICTURE_BUDGET_BYTES
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.storage import games, people
from scorekeeper.storage.staging import scratch_database
from scorekeeper.storage.store import Store
from scorekeeper.storage.summaries import rules_key
from scorekeeper.words import name_key

DATE_ORDERS = {"day-first": True, "month-first": False}
MAX_IMPORT_BYTES = 4_000_000_000
_MOST_BYTES_IN_MEMORY = 16_000_000


@contextmanager
def staged_import(
    store: Store, file: IO[bytes], choices: Choices, on_game: Callable[[], None]
) -> Iterator["StagedImport"]:
    """The whole file, read and checked while play goes on. Nothing is stored yet."""
    with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as copy, scratch_database(store) as scratch:
        staged = StagedImport(store, scratch, choices, on_game)
        for item in _items(copy, _take_in(file, copy), store.saved_rules()):
            staged.add(item)
        yield staged


def _items(file: IO[bytes], start: bytes, saved_rules: Mapping[str, Rules]) -> Iterator[Item]:
    if is_a_workbook(start):
        yield ScoreBook(grids_in_workbook(file))
    else:
        with as_text(file, start) as text:
            yield from items_in(text, saved_rules)


def _take_in(file: IO[bytes], copy: IO[bytes]) -> bytes:
    """Gives the start of the file. An upload cannot be read twice, and a large one goes to disk."""
    try:
        while block := file.read(1 << 20):
            if copy.tell() + len(block) > MAX_IMPORT_BYTES:
                raise BadInput(say("A file to import is at most {most} MB", most=MAX_IMPORT_BYTES // 10**6))
            copy.write(block)
    except OSError as error:
        raise StorageError(
            say("The file could not be taken in: {cause}", cause=error.strerror or str(error))
        ) from error
    copy.seek(0)
    start = copy.read(_MOST_BYTES_IN_MEMORY)
    copy.seek(0)
    return start


class StagedImport:
    def __init__(self, store: Store, scratch: Connection, choices: Choices, on_game: Callable[[], None]) -> None:
        self.result = Imported()
        self.scratch = scratch  # holds the games
        self.rules: dict[str, StoredRules] = {}
        self.pictures: list[bytes] = []
        self._picture_bytes = 0
        self._store, self._choices, self._on_game = store, choices, on_game

    def add(self, item: Item) -> None:
        match item:
            case ExportedGame():
                self._add_game(item)
            case ExportedPeople():
                people.add_from_elsewhere(self.scratch, item.people)
            case ScoreBook():
                saved = self._store.saved_rules()
                self.result.sheet = read_book(
                    item.sheets, self._choices, saved, lambda name: bool(self._known_as(name))
                )
                for outcome, game in self.result.sheet.games:
                    outcome.status = "new" if self._add_game(ExportedGame(game)) else "here"
            case StoredRules():
                self.rules.setdefault(name_key(item.name), item)
                if len(self.rules) > MAX_SAVED_RULES:
                    raise BadInput(say("At most {most} sets of rules can be saved", most=MAX_SAVED_RULES))
            case bytes():
                self._picture_bytes += len(item)
                if self._picture_bytes > PICTURE_BUDGET_BYTES:
                    raise BadInput(say("Pictures take at most {most} MB in all", most=PICTURE_BUDGET_BYTES // 10**6))
                self.pictures.append(item)

    def _known_as(self, name: str) -> str | None:
        with self._store.reading() as connection:
            return next(iter(people.ever_called(connection, name).values()), None)

    @cached_property
    def _finished(self) -> FinishedGames:
        with self._store.reading() as connection:
            return FinishedGames(connection)

    def _add_game(self, item: ExportedGame) -> bool:
        """Whether it is new."""
        game, is_new = (
            self._as_a_result(item.game) if not item.game.id and is_a_result(item.game) else self._by_id(item)
        )
        self.result.count_in(game, self._known_as)
        if is_new:
            played_as = iter(item.played_as)
            game = people.with_people(game, lambda person, name: (next(played_as, person), name))
            games.insert_from_elsewhere(self.scratch, game)
            if item.deleted:
                games.set_deleted(self.scratch, game.id, time.time())
        self.result.added += is_new
        self.result.already_here += not is_new
        self._on_game()
        return is_new

    def _as_a_result(self, game: Game) -> tuple[Game, bool]:
        game_id, here = self._finished.claim(game, self.scratch)
        if here:
            self.result.deleted += here.deleted
            self.result.different += sorted(t for _, t in here.totals) != sorted(s.total for s in game.state.seats)
            return replace(game, id=game_id), False
        with self._store.reading() as connection:
            return replace(last_of_its_date(connection, game), id=game_id), True

    def _by_id(self, item: ExportedGame) -> tuple[Game, bool]:
        game = replace(item.game, id=item.game.id or self._id_by_content(item.game))
        for here, deleted_at in self._games_from("SELECT id, deleted_at FROM games WHERE id = :id", id=game.id):
            self.result.different += here is None or _moves(here) != _moves(game)
            self.result.deleted += deleted_at is not None and not item.deleted
            return game, False
        return game, True

    def _id_by_content(self, game: Game) -> str:
        """That of a stored game with the same content, or else one that this content will always get."""
        content = _content(game)
        candidates = self._games_from(
            "SELECT id, deleted_at FROM games WHERE id IN (SELECT game_id FROM summaries WHERE rules_key = :rules"
            " AND seat = 0 AND total = :total AND (:date = 0 OR abs(started_at - :date) < 1))",
            rules=rules_key(game.rules),
            total=game.state.seats[0].total,
            date=game.started_at,
        )
        called = [people.ever_called(self.scratch, seat.name) for seat in game.state.seats]

        def is_the_same(here: Game) -> bool:
            seats = here.state.seats
            same_people = len(seats) == len(called) and all(seat.person in called[seat.number] for seat in seats)
            return same_people and _moves(here) == _moves(game)

        same = next((here.id for here, _ in candidates if here and is_the_same(here)), None)
        return same or hashlib.sha256(repr((content, int(game.started_at))).encode()).hexdigest()[:16]

    def _games_from(self, query: str, **values: object) -> Iterator[tuple[Game | None, float | None]]:
        """Those stored or earlier in the file, and when each was deleted. The store is held only to read rows."""
        for reading in (self._store.reading, lambda: nullcontext(self.scratch)):
            with reading() as connection:
                rows = connection.execute(query, values).fetchall()
            for game_id, deleted_at in rows:
                game = None
                with reading() as connection, suppress(GameDamaged):
                    game = games.load_unplayed(connection, game_id)
                yield game and game.with_log(game.entries), deleted_at


def _moves(game: Game) -> list[tuple[object, ...]]:
    """What happened in each turn, however it was typed, inferred or corrected."""
    turns = [
        (turn.seat, turn.outcome, turn.points, [(sorted(map(str, throw.dice)), throw.points) for throw in turn.throws])
        for turn in game.state.turns
    ]
    bends = (
        (step.before.turns_finished, move_text(step.move, ())) for step in game.steps if isinstance(step.move, GameMove)
    )
    return [*turns, *bends]


def _content(game: Game) -> tuple[object, ...]:
    return rules_key(game.rules), [name_key(seat.name) for seat in game.state.seats], _moves(game)
