"""Bringing a game record, a JSON export or a spreadsheet in: each file whole or not at all, and no game twice."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from sqlite3 import Connection
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from scorekeeper.errors import BadInput, GameDamaged, StorageError
from scorekeeper.formats.dates import day_words, read_date
from scorekeeper.formats.export import ExportedGame, Item, items_in
from scorekeeper.formats.sheet_cells import is_a_workbook, sheets_in
from scorekeeper.formats.spreadsheets import SheetReader
from scorekeeper.formats.standing import winner_name
from scorekeeper.formats.stored import StoredRules
from scorekeeper.formats.text import as_text
from scorekeeper.game.game import Game
from scorekeeper.game.moves import GameMove
from scorekeeper.game.notation import move_text
from scorekeeper.limits import MAX_SAVED_RULES, PICTURE_BUDGET_BYTES
from scorekeeper.storage import games
from scorekeeper.storage.staging import scratch_database
from scorekeeper.storage.store import Store
from scorekeeper.storage.summaries import rules_key
from scorekeeper.words import name_key, names_text

DATE_ORDERS = {"day-first": True, "month-first": False}
MAX_IMPORT_BYTES = 4_000_000_000
_MOST_NAMED, _MOST_LISTED = 30, 200
_MOST_BYTES_IN_MEMORY = 16_000_000


class Found(NamedTuple):
    """A game in the file, so that a person can see how it was read."""

    id: str
    date: str | None
    totals: dict[str, int]
    winner: str | None


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    different: int = 0  # of those already here: the file tells the game otherwise
    deleted: int = 0  # of those already here: deleted here, though not in the file
    players: list[str] = field(default_factory=list, compare=False)
    first_date: str | None = field(default=None, compare=False)
    last_date: str | None = field(default=None, compare=False)
    games: list[Found] = field(default_factory=list, compare=False)  # the first of them
    notes: list[str] = field(default_factory=list, compare=False)
    is_preview: bool = False

    def note_game(self, game: Game) -> None:
        state, date = (
            game.state,
            f"{datetime.fromtimestamp(game.started_at):%Y-%m-%d %H:%M}" if game.started_at else None,
        )
        self.players += [seat.name for seat in state.seats if seat.name not in self.players][
            : _MOST_NAMED - len(self.players)
        ]
        if date:
            self.first_date, self.last_date = min(date, self.first_date or date), max(date, self.last_date or date)
        if len(self.games) < _MOST_LISTED:
            self.games.append(Found(game.id, date, {seat.name: seat.total for seat in state.seats}, winner_name(state)))

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"games": [game._asdict() for game in self.games]}

    def __str__(self) -> str:
        added = f"{self.added:,} {'game' if self.added == 1 else 'games'} {'to add' if self.is_preview else 'added'}"
        words = f"{added}, {self.already_here:,} already here."
        if self.different:
            words += f" Of those, {self.different:,} had other moves in the file: what was here is kept."
        if self.deleted:
            words += f" {self.deleted:,} can be restored from Deleted games."
        if self.players:
            days = dict.fromkeys(day_words(read_date(each)) for each in (self.first_date, self.last_date) if each)
            words += f" Players: {names_text(self.players)}. Played: {' to '.join(days) or 'no date is given'}."
        return " ".join([words, *self.notes[:_MOST_NAMED]])


@contextmanager
def staged_import(
    store: Store, file: IO[bytes], sheet: SheetReader, on_game: Callable[[], None]
) -> Iterator["StagedImport"]:
    """The whole file, read and checked while play goes on. Nothing is stored yet."""
    with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as copy, scratch_database(store) as scratch:
        staged = StagedImport(store, scratch)
        for item in _items(copy, _take_in(file, copy), sheet):
            staged.add(item)
            if isinstance(item, ExportedGame):
                on_game()
        staged.result.notes = sheet.notes
        yield staged


def _items(file: IO[bytes], start: bytes, sheet: SheetReader) -> Iterator[Item]:
    if is_a_workbook(start):
        yield from map(ExportedGame, sheet.games(sheets_in(file)))
    else:
        with as_text(file, start) as text:
            yield from items_in(text, sheet)


def _take_in(file: IO[bytes], copy: IO[bytes]) -> bytes:
    """Gives the start of the file. An upload cannot be read twice, and a large one goes to disk."""
    try:
        while block := file.read(1 << 20):
            if copy.tell() + len(block) > MAX_IMPORT_BYTES:
                raise BadInput(f"A file to import is at most {MAX_IMPORT_BYTES // 1_000_000:,} MB")
            copy.write(block)
    except OSError as error:
        raise StorageError(f"The file could not be taken in: {error.strerror or error}") from error
    copy.seek(0)
    start = copy.read(_MOST_BYTES_IN_MEMORY)
    copy.seek(0)
    return start


class StagedImport:
    def __init__(self, store: Store, scratch: Connection) -> None:
        self.result = Imported()
        self.scratch = scratch  # holds the games
        self.rules: dict[str, StoredRules] = {}
        self.pictures: list[bytes] = []
        self._picture_bytes = 0
        self._store = store

    def add(self, item: Item) -> None:
        if isinstance(item, ExportedGame):
            self._add(item.game, deleted=item.deleted)
        elif isinstance(item, StoredRules):
            self.rules.setdefault(name_key(item.name), item)
            if len(self.rules) > MAX_SAVED_RULES:
                raise BadInput(f"At most {MAX_SAVED_RULES} sets of rules can be saved")
        else:
            self._picture_bytes += len(item)
            if self._picture_bytes > PICTURE_BUDGET_BYTES:
                raise BadInput(f"Pictures take at most {PICTURE_BUDGET_BYTES // 1_000_000} MB in all")
            self.pictures.append(item)

    def _add(self, game: Game, *, deleted: bool) -> None:
        game = replace(game, id=game.id or self._id_by_content(game))
        self.result.note_game(game)
        for here, deleted_at in self._games_from("SELECT id, deleted_at FROM games WHERE id = :id", id=game.id):
            self.result.already_here += 1
            self.result.different += here is None or _moves(here) != _moves(game)
            self.result.deleted += deleted_at is not None and not deleted
            return
        games.insert_from_elsewhere(self.scratch, game)
        if deleted:
            games.set_deleted(self.scratch, game.id, time.time())
        self.result.added += 1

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
        same = next((here.id for here, _ in candidates if here and _content(here) == content), None)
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
