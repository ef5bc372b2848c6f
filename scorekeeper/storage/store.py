"""The one door to stored games. Safe across threads, and across processes that share a folder."""

import json
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from scorekeeper import commands
from scorekeeper.errors import BadInput, NotFound, ScorekeeperError, StaleVersion, StorageError
from scorekeeper.game import Game, Player, random_id, seats_for
from scorekeeper.limits import MAX_SAVED_RULES
from scorekeeper.records import GAME_ID
from scorekeeper.rules import PRESETS, Rules
from scorekeeper.storage import codec, games, people
from scorekeeper.storage.database import Database
from scorekeeper.storage.files import backups_in
from scorekeeper.storage.pictures import Pictures
from scorekeeper.table import referee
from scorekeeper.table.sighting import Sighting
from scorekeeper.words import clean_name, clean_players, name_key, quoted

_GAMES_CACHED = 8
_MOST_GAMES_A_PAGE = 100


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self.pictures = Pictures(self.folder / "pictures")
        self._cache: OrderedDict[str, Game] = OrderedDict()
        self._listeners: list[Callable[[Game], None]] = []
        self._database = Database(self.folder, on_stale=self._cache.clear)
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

    def forget(self, game_id: str | None = None) -> None:
        """Drops cached games, after their rows or people were changed directly."""
        with self._database.lock:
            if game_id is None:
                self._cache.clear()
            else:
                self._cache.pop(game_id, None)

    def subscribe(self, listener: Callable[[Game], None]) -> None:
        """It is called after each change is on disk, in order and under the lock, so it must only hand off."""
        self._listeners.append(listener)

    # Games

    def create_game(
        self,
        rules: Rules,
        players: Sequence[Player],
        settings: Mapping[str, Any] | None = None,
        key: str | None = None,
    ) -> Game:
        seats, settings = seats_for(players), codec.checked_settings({} if settings is None else settings)
        key = None if key is None else codec.checked_key(key)
        with self._database.lock:
            with self.transaction() as connection:
                if row := connection.execute("SELECT id FROM games WHERE create_key = ?", (key,)).fetchone():
                    return self.game(row[0])
                seats = tuple(replace(seat, person=self._person_for(connection, seat.name)) for seat in seats)
                game = Game(random_id(), rules, seats, time.time(), settings)
                games.insert(connection, game, key)
                games.bring_to_table(connection, game)
            return self._announce(game)

    def rematch(self, game_id: str, key: str | None = None) -> Game:
        """The same rules and players, with the next of them starting."""
        old = self.game(game_id)
        first, *rest = ({"name": seat.name, "plays": seat.plays} for seat in old.state.playing)
        return self.create_game(old.rules, [*rest, first], old.settings, key)

    def game(self, game_id: str, *, deleted: bool = False) -> Game:
        with self.reading() as connection:
            query = "SELECT deleted_at FROM games WHERE id = ?"
            row = connection.execute(query, (game_id,)).fetchone() if GAME_ID.fullmatch(game_id) else None
            if row is None or (row[0] is not None and not deleted):
                raise NotFound(f"There is no game {quoted(game_id)}" if row is None else "That game has been deleted")
            try:
                return self._remember(self._cache.get(game_id) or games.load(connection, game_id))
            except (BadInput, ValueError, KeyError, TypeError) as error:
                raise StorageError(f"Game {game_id} is damaged, and cannot be read: {error}") from error

    def current_game(self) -> Game | None:
        """The game last played, even if it is over or abandoned: an older one must not take the camera's throws."""
        with self.reading() as connection:
            row = connection.execute(
                "SELECT id FROM games WHERE deleted_at IS NULL ORDER BY updated_at DESC LIMIT 1"
            ).fetchone()
            return self.game(row[0]) if row else None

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

    def play(
        self, game_id: str, text: str, version: int | None = None, key: str | None = None, source: str = "hand"
    ) -> Game:
        """A repeated key changes nothing, whatever its version."""
        key = None if key is None else codec.checked_key(key)

        def move(connection: Connection, game: Game) -> Game:
            logged = connection.execute("SELECT 1 FROM entries WHERE game_id = ? AND key = ?", (game.id, key))
            if logged.fetchone() or key in game.watch.answer_keys:
                return game
            if version not in (None, game.version) and not commands.names_its_moment(text):
                raise StaleVersion("Someone else moved first, so that move was not made. Check the game and try again")
            return commands.play(game, text, source=source, key=key, person_for=partial(self._person_for, connection))

        return self._change(game_id, move)

    def see(self, game_id: str, sighting: Sighting) -> Game:
        if sighting.jpeg and referee.is_watching(self.game(game_id)):
            # A picture that cannot be saved must not cost the throw.
            with suppress(ScorekeeperError):
                sighting = replace(sighting, picture=self.pictures.put(sighting.jpeg))
        return self._change(game_id, lambda _, game: referee.see(game, sighting))

    def update_settings(self, game_id: str, settings: Mapping[str, Any]) -> Game:
        changes = codec.checked_settings(settings)
        return self._change(
            game_id, lambda _, game: replace(game, settings=codec.checked_settings({**game.settings, **changes}))
        )

    def delete_game(self, game_id: str) -> None:
        self._set_deleted(game_id, time.time())

    def restore_game(self, game_id: str) -> None:
        self._set_deleted(game_id, None)

    def _set_deleted(self, game_id: str, when: float | None) -> None:
        with self.transaction() as connection:
            game = self.game(game_id, deleted=True)
            connection.execute("UPDATE games SET deleted_at = ? WHERE id = ?", (when, game.id))

    def _change(self, game_id: str, change: Callable[[Connection, Game], Game]) -> Game:
        with self._database.lock:
            with self.transaction() as connection:
                old = self.game(game_id)
                game = change(connection, old)
                if game is old:
                    return old
                game = replace(game, revision=old.revision + 1)
                games.update(connection, old, game)
                # Correcting last night's game must not take the camera's throws from the one under way.
                if game.version != old.version and "playing" in (old.status, game.status):
                    games.bring_to_table(connection, game)
            if game.status == "finished" and old.status != "finished":
                self._database.back_up_soon()
            return self._announce(game)

    def _remember(self, game: Game) -> Game:
        self._cache[game.id] = game
        self._cache.move_to_end(game.id)
        while len(self._cache) > _GAMES_CACHED:
            self._cache.popitem(last=False)
        return game

    def _announce(self, game: Game) -> Game:
        self._remember(game)
        for listener in self._listeners:
            listener(game)
        return game

    # People

    def _person_for(self, connection: Connection, name: str) -> str:
        """A name typed again in other capitals is the same person, spelled the new way."""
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
        return {name: codec.rules_from_dict(json.loads(rules)) for name, rules in rows}

    def save_rules(self, name: str, rules: Rules) -> None:
        name = clean_name(name)
        if name_key(name) in PRESETS:
            raise BadInput(f"{name} is one of the built-in games: choose another name")
        with self.transaction() as connection:
            row = name_key(name), name, codec.to_text(codec.rules_to_dict(rules))
            connection.execute("INSERT OR REPLACE INTO saved_rules (name_key, name, rules) VALUES (?, ?, ?)", row)
            if connection.execute("SELECT count(*) FROM saved_rules").fetchone()[0] > MAX_SAVED_RULES:
                raise BadInput(f"At most {MAX_SAVED_RULES} sets of rules can be saved: delete one first")

    def delete_rules(self, name: str) -> None:
        name = clean_name(name)
        with self.transaction() as connection:
            if not connection.execute("DELETE FROM saved_rules WHERE name_key = ?", (name_key(name),)).rowcount:
                raise NotFound(f"No rules are saved as {name}")
