"""Stored games, people and saved rules. Safe across threads, and across processes that share a folder."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from scorekeeper.errors import BadInput, NotFound, StorageError
from scorekeeper.formats.records import GAME_ID
from scorekeeper.formats.shapes import to_text
from scorekeeper.formats.stored import rules_from_text, stored_rules
from scorekeeper.game.game import Game
from scorekeeper.limits import MAX_SAVED_RULES
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.storage import games, people, places
from scorekeeper.storage.database import Database
from scorekeeper.storage.files import backups_in
from scorekeeper.storage.pictures import Pictures
from scorekeeper.words import clean_name, clean_players, name_key, quoted

_GAMES_CACHED = 8
_MOST_GAMES_A_PAGE = 100


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self.pictures = Pictures(self.folder / "pictures")
        self._cache: OrderedDict[str, Game] = OrderedDict()
        self._database = Database(self.folder, on_stale=self._cache.clear)
        self.lock = self._database.lock
        with self.reading() as connection:
            (last_played,) = connection.execute("SELECT max(updated_at) FROM games").fetchone()
            has_summaries = games.has_summaries(connection)
        if not has_summaries:
            with self.transaction() as connection:
                games.rebuild_summaries(connection)
        backups = backups_in(self.folder)
        if last_played is not None and (not backups or backups[0].stat().st_mtime < last_played):
            self._database.back_up_soon()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def warning(self) -> str | None:
        """Set once the database is found to be damaged, after which nothing more is written to it."""
        return str(self._database.damage) if self._database.damage else None

    def transaction(self) -> AbstractContextManager[Connection]:
        return self._database.transaction()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._database.transaction(writing=False)

    def back_up_soon(self) -> None:
        self._database.back_up_soon()

    def forget(self) -> None:
        """Drops cached games, after their people were changed."""
        with self.lock:
            self._cache.clear()

    # Games

    def game(self, game_id: str, *, deleted: bool = False) -> Game:
        with self.reading() as connection:
            query = "SELECT deleted_at FROM games WHERE id = ?"
            row = connection.execute(query, (game_id,)).fetchone() if GAME_ID.fullmatch(game_id) else None
            if row is None or (row[0] is not None and not deleted):
                raise NotFound(f"There is no game {quoted(game_id)}" if row is None else "That game has been deleted")
            try:
                return self.remember(self._cache.get(game_id) or games.load(connection, game_id))
            except (BadInput, ValueError, KeyError, TypeError) as error:
                raise StorageError(f"Game {game_id} is damaged, and cannot be read: {error}") from error

    def current_game(self) -> Game | None:
        """The game at the table, even if it is over or abandoned."""
        with self.reading() as connection:
            game_id = places.at_the_table(connection)
            return self.game(game_id) if game_id else None

    def place_of(self, game_id: str) -> places.Place:
        with self.reading() as connection:
            return places.Place(places.place_of(connection, game_id).spot, places.latest_after(connection, game_id))

    def list_games(self, cursor: str | None = None, limit: int = 20) -> tuple[list[dict[str, Any]], str | None]:
        """The short forms of games, newest first, and the cursor of the next page."""
        limit = max(1, min(limit, _MOST_GAMES_A_PAGE))
        with self.reading() as connection:
            after: tuple[float, str] | None = (float("inf"), "")
            if cursor:
                query = "SELECT started_at, id FROM games WHERE id = ?"
                after = connection.execute(query, (cursor,)).fetchone() if GAME_ID.fullmatch(cursor) else None
            if after is None:
                raise BadInput(f"{quoted(cursor)} is not a cursor from this list")
            rows = connection.execute(
                "SELECT standing FROM games WHERE deleted_at IS NULL AND (started_at, id) < (?, ?)"
                " ORDER BY started_at DESC, id DESC LIMIT ?",
                (*after, limit + 1),
            ).fetchall()
            page = [games.standing(connection, stored) for (stored,) in rows[:limit]]
        return page, page[-1]["id"] if len(rows) > limit else None

    def created_with(self, key: str | None) -> Game | None:
        with self.reading() as connection:
            row = connection.execute("SELECT id FROM games WHERE create_key = ?", (key,)).fetchone()
            return self.game(row[0]) if row else None

    def has_seen(self, game: Game, key: str | None) -> bool:
        with self.reading() as connection:
            logged = connection.execute("SELECT 1 FROM entries WHERE game_id = ? AND key = ?", (game.id, key))
            return bool(logged.fetchone()) or key in game.watch.answer_keys

    def remember(self, game: Game) -> Game:
        self._cache[game.id] = game
        self._cache.move_to_end(game.id)
        while len(self._cache) > _GAMES_CACHED:
            self._cache.popitem(last=False)
        return game

    # People

    def person_for(self, name: str) -> str:
        """A name typed again in other capitals is the same person, spelled the new way."""
        with self.transaction() as connection:
            person, known_as = people.find_or_add(connection, "", name)
            if known_as != name:
                connection.execute("UPDATE people SET name = ? WHERE id = ?", (name, person))
                self._cache.clear()
        return person

    def known_players(self) -> list[str]:
        with self.reading() as connection:
            return people.recent_names(connection)

    def rotated(self, names: Sequence[str]) -> list[str]:
        """These players, starting with the one who sat after the starter when they last played together."""
        cleaned = clean_players(names)
        keys = [name_key(name) for name in cleaned]
        for summary in self.list_games(limit=_MOST_GAMES_A_PAGE)[0]:
            last_time = [name_key(player["name"]) for player in summary["players"]]
            if sorted(last_time) == sorted(keys) and summary["version"]:
                first = keys.index(last_time[1 % len(keys)])
                return [*cleaned[first:], *cleaned[:first]]
        return list(cleaned)

    # Saved rules

    def saved_rules(self) -> dict[str, Rules]:
        with self.reading() as connection:
            rows = connection.execute("SELECT name, rules FROM saved_rules ORDER BY name_key").fetchall()
        return {name: rules_from_text(rules) for name, rules in rows}

    def save_rules(self, name: str, rules: Rules) -> None:
        name = clean_name(name)
        if name_key(name) in PRESETS:
            raise BadInput(f"{name} is one of the built-in games: choose another name")
        with self.transaction() as connection:
            row = name_key(name), name, to_text(stored_rules(rules))
            connection.execute("INSERT OR REPLACE INTO saved_rules (name_key, name, rules) VALUES (?, ?, ?)", row)
            if connection.execute("SELECT count(*) FROM saved_rules").fetchone()[0] > MAX_SAVED_RULES:
                raise BadInput(f"At most {MAX_SAVED_RULES} sets of rules can be saved: delete one first")

    def delete_rules(self, name: str) -> None:
        name = clean_name(name)
        with self.transaction() as connection:
            if not connection.execute("DELETE FROM saved_rules WHERE name_key = ?", (name_key(name),)).rowcount:
                raise NotFound(f"No rules are saved as {name}")
