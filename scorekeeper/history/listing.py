"""Finding games: filtered, paged, and grouped by the rules they were played under."""

import json
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from sqlite3 import Connection
from typing import Any

from scorekeeper.errors import BadInput, GameDamaged
from scorekeeper.formats.stored import rules_from_text
from scorekeeper.rules.card import full_title
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import house_rules
from scorekeeper.storage import games
from scorekeeper.storage.store import Store
from scorekeeper.storage.summaries import rules_key
from scorekeeper.words import name_key

GAMES_A_PAGE = 20
_RULE_SETS_OFFERED = 100
# Windows has no timestamps outside these, and no game has either.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 3), date(2999, 1, 1)
# Few games are ever deleted and they have an index, so this is far cheaper than reading each game's row.
_DELETED = "(SELECT id FROM games WHERE deleted_at IS NOT NULL)"
NOT_DELETED = f"game_id NOT IN {_DELETED}"


@dataclass(frozen=True)
class GameFilter:
    person: str = ""
    rules: str = ""  # a rule set's key
    first_day: date | None = None
    last_day: date | None = None
    deleted: bool = False
    words: str = ""  # in the note


@dataclass(frozen=True)
class GamePage:
    games: list[dict[str, Any]]
    number: int
    pages: int
    count: int


@dataclass(frozen=True)
class RuleSet:
    key: str
    title: str
    rules: Rules


def find_games(store: Store, wanted: GameFilter, page: int = 1) -> GamePage:
    """Newest first. A page past the last gives the last."""
    tests = [f"id IN {_DELETED}" if wanted.deleted else f"id NOT IN {_DELETED}"]
    values: list[object] = []
    for test, value in (
        ("id IN (SELECT game_id FROM summaries WHERE person_id = ?)", wanted.person),
        ("id IN (SELECT game_id FROM summaries WHERE rules_key = ? AND seat = 0)", wanted.rules),
        ("id IN (SELECT value FROM json_each(?))", wanted.words and json.dumps(_with_words(store, wanted.words))),
    ):
        if value:
            tests.append(test)
            values.append(value)
    if wanted.first_day or wanted.last_day:
        tests.append("started_at >= ? AND started_at < ?")
        values += span_of(wanted.first_day, wanted.last_day)
    matching = " AND ".join(tests)
    with store.reading() as connection:
        (count,) = connection.execute(f"SELECT count(*) FROM games WHERE {matching}", values).fetchone()
        pages = max(1, -(-count // GAMES_A_PAGE))
        page = max(1, min(page, pages))
        ids = connection.execute(
            f"SELECT id, note FROM games INDEXED BY games_by_start WHERE {matching}"
            " ORDER BY started_at DESC, rowid DESC LIMIT ? OFFSET ?",
            (*values, GAMES_A_PAGE, (page - 1) * GAMES_A_PAGE),
        ).fetchall()
        names = saved_names(store)
        found = [_short_form(connection, game_id, names) | {"note": note} for game_id, note in ids]
    return GamePage(found, page, pages, count)


def _with_words(store: Store, words: str) -> list[str]:
    """Games whose note holds every one of them, whatever their case or accents."""

    def plain(text: str) -> str:
        return "".join(
            char for char in unicodedata.normalize("NFKD", name_key(text)) if not unicodedata.combining(char)
        )

    wanted = plain(words).split()
    with store.reading() as connection:
        notes = connection.execute("SELECT id, note FROM games WHERE note != ''").fetchall()
    return [game_id for game_id, note in notes if all(word in plain(note) for word in wanted)]


def rule_sets(store: Store, person: str = "") -> list[RuleSet]:
    """Those that games were played under, the most played first."""
    whose, values = ("person_id = ?", [person]) if person else ("seat = 0", [])
    with store.reading() as connection:
        rows = connection.execute(
            f"SELECT min(game_id) FROM summaries WHERE {whose} AND {NOT_DELETED}"
            " GROUP BY rules_key ORDER BY count(*) DESC, rules_key LIMIT ?",
            (*values, _RULE_SETS_OFFERED),
        ).fetchall()
        every_rules, names = [_rules_of(connection, game_id) for (game_id,) in rows], saved_names(store)
    # A set's present name comes before any that one of its games was played under.
    renamed = (
        replace(rules, name=names.get(rules, rules.name) * bool(house_rules(rules))) for rules in every_rules if rules
    )
    return [RuleSet(rules_key(rules), _title(rules, names), rules) for rules in renamed]


def is_deleted(store: Store, game_id: str) -> bool:
    with store.reading() as connection:
        query = "SELECT 1 FROM games WHERE id = ? AND deleted_at IS NOT NULL"
        return connection.execute(query, (game_id,)).fetchone() is not None


def title_of(store: Store, rules: Rules) -> str:
    return _title(rules, saved_names(store))


def named(rules: Rules, names: dict[Rules, str]) -> Rules:
    """House rules that carry no name take that of a saved set with the same options."""
    return rules if rules.name or not house_rules(rules) else replace(rules, name=names.get(rules, ""))


def _title(rules: Rules, names: dict[Rules, str]) -> str:
    return full_title(named(rules, names))


def saved_names(store: Store) -> dict[Rules, str]:
    return {rules: name for name, rules in store.saved_rules().items()}


def _rules_of(connection: Connection, game_id: str) -> Rules | None:
    (stored,) = connection.execute("SELECT rules FROM games WHERE id = ?", (game_id,)).fetchone()
    with suppress(BadInput, ValueError):
        return rules_from_text(stored)
    return None


def _short_form(connection: Connection, game_id: str, names: dict[Rules, str]) -> dict[str, Any]:
    """Reading every game whole would be slow, so only text that is no JSON is looked for here."""
    query = "SELECT 1 FROM entries WHERE game_id = ? AND NOT (json_valid(changes) AND changes LIKE '{%')"
    rules = _rules_of(connection, game_id)
    with suppress(GameDamaged):
        if rules and not connection.execute(query, (game_id,)).fetchone():
            return games.standing(connection, game_id) | {"title": _title(rules, names)}
    return {"id": game_id, "status": "damaged"}


def span_of(first_day: date | None, last_day: date | None) -> tuple[float, float]:
    """From the start of one day to the end of the other, in seconds. A game with no date is in no span."""
    return _midnight(first_day or _FIRST_DAY), _midnight(min(last_day or _LAST_DAY, _LAST_DAY) + timedelta(days=1))


def _midnight(day: date) -> float:
    """By this machine's clock."""
    return datetime.combine(max(_FIRST_DAY, min(day, _LAST_DAY)), time()).timestamp()
