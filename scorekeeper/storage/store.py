"""Stored games, people and saved rules. Safe across threads, and across processes that share a folder."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from scorekeeper.errors import BadInput, GameDamaged, NotFound
from scorekeeper.formats.records import GAME_ID
from scorekeeper.formats.shapes import to_text
from scorekeeper.formats.stored import rules_from_text, stored_rules
from scorekeeper.game.game import Game
from scorekeeper.game.turn_order import next_to_start
from scorekeeper.limits import MAX_SAVED_RULES
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.storage import games, people, places
from scorekeeper.storage.database import Database
from scorekeeper.storage.files import backups_in, holdings, holdings_of
from scorekeeper.storage.pictures import Pictures
from scorekeeper.words import clean_name, clean_players, name_key, quoted

_FIRST_PRESETS = tuple(PRESETS)[:5]  # a family may already have saved a set under the name of a later one
_GAMES_CACHED = 8
_MOST_GAMES_A_PAGE = 100


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self.pictures = Pictures(self.folder / "pictures")
        self.set_aside: str | None = None  # why the table has no game, if that is damaged
        self._cache: OrderedDict[str, Game] = OrderedDict()
        self._database = Database(self.folder, on_stale=self._cache.clear)
        self.lock = self._database.lock
        with self.reading() as connection:
            held = holdings(connection)
            has_summaries = games.has_summaries(connection)
        if not has_summaries:
            with self.transaction() as connection:
                games.rebuild_summaries(connection)
        backups = backups_in(self.folder)
        if any(held) and (not backups or holdings_of(backups[0]) < held):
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
        return self._database.damage.message if self._database.damage else None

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
                raise NotFound(
                    say("There is no game {id}", id=quoted(game_id))
                    if row is None
                    else say("That game has been deleted")
                )
            return self.remember(self._cache.get(game_id) or games.load(connection, game_id))

    def current_game(self) -> Game | None:
        """The game at the table, even if it is over or abandoned."""
        with self.reading() as connection:
            game_id = places.at_the_table(connection)
            try:
                self.set_aside = None
                return self.game(game_id) if game_id else None
            except GameDamaged as damage:
                self.set_aside = damage.message
                return None

    def place_of(self, game_id: str) -> places.Place:
        with self.reading() as connection:
            return places.Place(places.place_of(connection, game_id).spot, places.latest_after(connection, game_id))

    def list_games(self, cursor: str | None = None, limit: int = 20) -> tuple[list[dict[str, Any]], str | None]:
        """The short forms of games, newest first, and the cursor of the next page."""
        limit = max(1, min(limit, _MOST_GAMES_A_PAGE))
        with self.reading() as connection:
            after: tuple[float, int] | None = (float("inf"), 0)
            if cursor:
                query = "SELECT started_at, rowid FROM games WHERE id = ?"
                after = connection.execute(query, (cursor,)).fetchone() if GAME_ID.fullmatch(cursor) else None
            if after is None:
                raise BadInput(f"{quoted(cursor)} is not a cursor from this list")
            rows = connection.execute(
                "SELECT id FROM games WHERE deleted_at IS NULL AND (started_at, rowid) < (?, ?)"
                " ORDER BY started_at DESC, rowid DESC LIMIT ?",
                (*after, limit + 1),
            ).fetchall()
            page = []
            for (game_id,) in rows[:limit]:
                with suppress(GameDamaged):
                    page.append(games.standing(connection, game_id))
        return page, rows[limit - 1][0] if len(rows) > limit else None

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

    def last_game_of(self, names: Sequence[str]) -> Game | None:
        """The latest that just these people played, among the latest hundred."""
        keys = sorted(map(name_key, clean_players(names)))
        for summary in self.list_games(limit=_MOST_GAMES_A_PAGE)[0]:
            if sorted(name_key(player["name"]) for player in summary["players"]) == keys and summary["version"]:
                with suppress(GameDamaged):
                    return self.game(summary["id"])
        return None

    def rotated(self, names: Sequence[str]) -> list[str]:
        """These players, starting with the one who sat after the starter when they last played together."""
        cleaned, last = clean_players(names), self.last_game_of(names)
        first = list(map(name_key, cleaned)).index(name_key(next_to_start(last.state)[0].name)) if last else 0
        return [*cleaned[first:], *cleaned[:first]]

    # Saved rules

    def saved_rules(self) -> dict[str, Rules]:
        with self.reading() as connection:
            rows = connection.execute("SELECT name, rules FROM saved_rules ORDER BY name_key").fetchall()
        saved = {}
        for name, rules in rows:
            with suppress(BadInput, ValueError):  # a damaged set must not keep every page from opening
                saved[name] = replace(rules_from_text(rules), name=name)
        return saved

    def save_rules(self, name: str, rules: Rules) -> None:
        name = clean_name(name)
        if name_key(name) in _FIRST_PRESETS:
            raise BadInput(say("{name} is one of the built-in games: choose another name", name=name))
        with self.transaction() as connection:
            row = name_key(name), name, to_text(stored_rules(replace(rules, name="")))
            connection.execute("INSERT OR REPLACE INTO saved_rules (name_key, name, rules) VALUES (?, ?, ?)", row)
            if connection.execute("SELECT count(*) FROM saved_rules").fetchone()[0] > MAX_SAVED_RULES:
                raise BadInput(say("At most {most} sets of rules can be saved: delete one first", most=MAX_SAVED_RULES))

    def delete_rules(self, name: str) -> None:
        name = clean_name(name)
        with self.transaction() as connection:
            if not connection.execute("DELETE FROM saved_rules WHERE name_key = ?", (name_key(name),)).rowcount:
                raise NotFound(say("No rules are saved as {name}", name=name))
