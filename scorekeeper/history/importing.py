"""Bringing a game record or a JSON export in: each file whole or not at all, and no game twice."""

import base64
import hashlib
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from io import StringIO, TextIOWrapper
from sqlite3 import Connection
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from scorekeeper.errors import BadInput, StorageError
from scorekeeper.game import Game
from scorekeeper.history.exporting import CSV_COLUMNS, FORMAT, VERSION
from scorekeeper.history.json_reader import JsonReader
from scorekeeper.history.staging import copy_games, scratch_database
from scorekeeper.history.summary import rules_key
from scorekeeper.limits import MAX_PICTURE_BYTES, MAX_RECORD_BYTES, MAX_SAVED_RULES, PICTURE_BUDGET_BYTES
from scorekeeper.records import decode_text, read_record
from scorekeeper.rules import Rules
from scorekeeper.storage import codec, games
from scorekeeper.storage.store import Store
from scorekeeper.words import clean_name, name_key

MAX_IMPORT_BYTES = 4_000_000_000
MAX_IMPORT_ITEMS = 200_000
_MOST_NAMES = 32
_MOST_BYTES_IN_MEMORY = 16_000_000

_CSV_HEADING = re.compile(r"\W*" + r"\W+".join(CSV_COLUMNS[:3]), re.IGNORECASE)
_NOT_OURS = 'This JSON is not a farklecam export, which begins {"format":"farklecam"'


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    different: int = 0  # of those already here: the file tells the game otherwise
    deleted: int = 0  # of those already here: deleted here, though not in the file

    def __str__(self) -> str:
        words = f"{self.added:,} {'game' if self.added == 1 else 'games'} added, {self.already_here:,} already here."
        if self.different:
            words += f" Of those, {self.different:,} had other moves in the file: what was here is kept."
        if self.deleted:
            words += f" {self.deleted:,} can be restored from Deleted games."
        return words


def import_file(store: Store, file: IO[bytes], on_game: Callable[[], None] = lambda: None) -> Imported:
    """The content decides what kind of file it is, whatever its name."""
    with _as_text(file) as text, scratch_database(store) as scratch:
        importer = _Importer(store, scratch, on_game)
        importer.add_file(text)
        importer.commit()
    # Pictures are files, outside the transaction. As at the table, one that cannot be saved does not cost a game.
    with suppress(StorageError):
        for jpeg in importer.pictures:
            store.pictures.put(jpeg)
    return importer.result


@contextmanager
def _as_text(file: IO[bytes]) -> Iterator[IO[str]]:
    """The file is taken in whole first, to learn its size and encoding. A large one goes to disk."""
    with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as copy:
        try:
            while block := file.read(1 << 20):
                if copy.tell() + len(block) > MAX_IMPORT_BYTES:
                    raise BadInput(f"A file to import is at most {MAX_IMPORT_BYTES // 1_000_000:,} MB")
                copy.write(block)
        except OSError as error:
            raise StorageError(f"The file could not be taken in: {error.strerror or error}") from error
        size = copy.tell()
        copy.seek(0)
        if size <= _MOST_BYTES_IN_MEMORY:
            yield StringIO(decode_text(copy.read()), newline="")
            return
        encoding = json.detect_encoding(copy.read(4))
        copy.seek(0)
        try:
            yield TextIOWrapper(copy, encoding, newline="")
        except UnicodeError:
            raise BadInput("This is not a text file: save it as UTF-8 text") from None


class _Importer:
    def __init__(self, store: Store, scratch: Connection, on_game: Callable[[], None]) -> None:
        self.result = Imported()
        self.pictures: list[bytes] = []
        self._picture_bytes = 0
        self._rules: dict[str, tuple[str, Rules]] = {}
        self._store, self._scratch, self._on_game = store, scratch, on_game

    def commit(self) -> None:
        with self._store.transaction():
            for key in self._rules.keys() - map(name_key, self._store.saved_rules()):
                self._store.save_rules(*self._rules[key])
            added = copy_games(self._scratch, self._store)
        self.result.already_here += self.result.added - added
        self.result.added = added

    def add_file(self, text: IO[str]) -> None:
        start = text.read(MAX_RECORD_BYTES + 1)
        beginning = start.lstrip()[:200]
        if not beginning:
            raise BadInput("The file is empty")
        if _CSV_HEADING.match(beginning):
            raise BadInput("A CSV of turns cannot be imported: import the JSON export, or a game's record")
        if beginning.startswith("["):
            raise BadInput(_NOT_OURS)
        if beginning.startswith("{"):
            text.seek(0)
            self._add_export(text)
        else:
            self._add(read_record(start))

    def _add_export(self, text: IO[str]) -> None:
        reader, seen = JsonReader(text), set()
        adders = {"games": self._add_game, "saved_rules": self._add_rules, "pictures": self._add_picture}
        for place, name in enumerate(reader.names()):
            if place >= _MOST_NAMES or name in seen:
                raise BadInput(_NOT_OURS)
            seen.add(name)
            if name not in adders:
                _check_heading(name, reader.value())
                continue
            for number, item in enumerate(reader.items(), start=1):
                try:
                    if number > MAX_IMPORT_ITEMS:
                        raise BadInput(f"One file holds at most {MAX_IMPORT_ITEMS:,}")
                    adders[name](item)
                except BadInput as error:
                    raise BadInput(f"Number {number:,} of the {name.replace('_', ' ')}: {error}") from None
        if not seen >= {"format", "version", "games"}:
            raise BadInput(_NOT_OURS)

    def _add_game(self, item: Any) -> None:
        game = codec.game_from_dict(item)
        if not isinstance(deleted := item.get("deleted", False), bool):
            raise BadInput("deleted must be true or false")
        self._add(game, deleted=deleted)

    def _add_rules(self, item: Any) -> None:
        rules, name = codec.rules_from_dict(item), clean_name(item.get("name"))
        self._rules.setdefault(name_key(name), (name, rules))
        if len(self._rules) > MAX_SAVED_RULES:
            raise BadInput(f"At most {MAX_SAVED_RULES} sets of rules can be saved")

    def _add_picture(self, item: Any) -> None:
        try:
            jpeg = base64.b64decode(item, validate=True)
        except (TypeError, ValueError):
            jpeg = b""
        if not jpeg.startswith(b"\xff\xd8") or len(jpeg) > MAX_PICTURE_BYTES:
            raise BadInput(f"A picture is a JPEG of at most {MAX_PICTURE_BYTES:,} bytes, in base64")
        self._picture_bytes += len(jpeg)
        if self._picture_bytes > PICTURE_BUDGET_BYTES:
            raise BadInput(f"Pictures take at most {PICTURE_BUDGET_BYTES // 1_000_000} MB in all")
        self.pictures.append(jpeg)

    def _add(self, game: Game, *, deleted: bool = False) -> None:
        game = replace(game, id=game.id or self._id_by_content(game))
        self._on_game()
        for here, deleted_at in self._games_from("SELECT id, deleted_at FROM games WHERE id = :id", id=game.id):
            self.result.already_here += 1
            self.result.different += _moves(here) != _moves(game)
            self.result.deleted += deleted_at is not None and not deleted
            return
        games.insert_from_elsewhere(self._scratch, game)
        if deleted:
            self._scratch.execute("UPDATE games SET deleted_at = ? WHERE id = ?", (time.time(), game.id))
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
        same = next((here.id for here, _ in candidates if _content(here) == content), None)
        return same or hashlib.sha256(repr((content, int(game.started_at))).encode()).hexdigest()[:16]

    def _games_from(self, query: str, **values: object) -> Iterator[tuple[Game, float | None]]:
        """Those stored or earlier in the file, and when each was deleted. The store is held only to read rows."""
        for reading in (self._store.reading, lambda: nullcontext(self._scratch)):
            with reading() as connection:
                rows = connection.execute(query, values).fetchall()
            for game_id, deleted_at in rows:
                with reading() as connection:
                    game = games.load_unplayed(connection, game_id)
                yield game.with_log(game.entries), deleted_at


def _check_heading(name: str, value: object) -> None:
    if name == "format" and value != FORMAT:
        raise BadInput(_NOT_OURS)
    if name == "version" and type(value) is not int:
        raise BadInput("version must be a whole number, with no quotes or decimal point")
    if name == "version" and isinstance(value, int) and value > VERSION:
        raise BadInput("This export is from a newer farklecam: upgrade, then import it")


def _moves(game: Game) -> list[tuple[object, ...]]:
    """What happened in each turn, however it was typed, inferred or corrected."""
    return [
        (turn.seat, turn.outcome, turn.points, [(sorted(map(str, throw.dice)), throw.points) for throw in turn.throws])
        for turn in game.state.turns
    ]


def _content(game: Game) -> tuple[object, ...]:
    return rules_key(game.rules), [name_key(seat.name) for seat in game.state.seats], _moves(game)
