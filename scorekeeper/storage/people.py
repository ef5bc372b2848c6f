"""People have permanent ids. Their names are labels, which history can change."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import TypeVar, cast

import msgspec

from scorekeeper.game.game import random_id
from scorekeeper.game.log import Entry, with_each_line
from scorekeeper.game.moves import Add, Rename
from scorekeeper.game.sheet import Line
from scorekeeper.game.state import COMPUTER_STRENGTHS, Seat
from scorekeeper.words import name_key

Named = TypeVar("Named", bound=Seat | Entry)
Identify = Callable[[str, str], tuple[str, str]]  # a person's id and name as written -> as they are now

_RECENT_GAMES = 200


def present(connection: Connection, person: str) -> tuple[str, str] | None:
    """The id and name that a person goes by now, following merges."""
    seen = set()
    while row := connection.execute("SELECT name, merged_into FROM people WHERE id = ?", (person,)).fetchone():
        seen.add(person)
        if row[1] is None or row[1] in seen:
            return person, row[0]
        person = row[1]
    return None


def named(connection: Connection, name: str) -> tuple[str, str] | None:
    query = "SELECT id, name FROM people WHERE name_key = ? AND merged_into IS NULL ORDER BY rowid"
    row = connection.execute(query, (name_key(name),)).fetchone()
    return (row[0], row[1]) if row else None


def find_or_add(connection: Connection, person: str, name: str) -> tuple[str, str]:
    if found := present(connection, person) or named(connection, name):
        return found
    person = person or random_id()
    connection.execute("INSERT INTO people (id, name, name_key) VALUES (?, ?, ?)", (person, name, name_key(name)))
    return person, name


def identified(item: Named, identify: Identify) -> Named:
    return cast(Named, _identified(item, identify))


def _identified(item: Seat | Entry, identify: Identify) -> Seat | Entry:
    def with_present_name(line: Line) -> Line:
        if not isinstance(line.move, Add | Rename) or not line.move.name:
            return line
        person, name = identify(line.move.person, line.move.name)
        return msgspec.structs.replace(line, move=msgspec.structs.replace(line.move, person=person, name=name))

    if isinstance(item, Entry):
        return with_each_line(item, with_present_name)
    person, name = identify(item.person, item.name)
    return replace(item, person=person, name=name)


def recent_names(connection: Connection) -> list[str]:
    """Who played lately, most recent first, leaving out computers."""
    rows = connection.execute(
        "SELECT person_id, plays FROM"
        " (SELECT id, updated_at FROM games WHERE deleted_at IS NULL ORDER BY updated_at DESC LIMIT ?) AS recent"
        " JOIN seats ON game_id = recent.id ORDER BY updated_at DESC, seat",
        (_RECENT_GAMES,),
    )
    people = dict.fromkeys(person for person, plays in rows if plays not in COMPUTER_STRENGTHS)
    return list(dict.fromkeys(found[1] for person in people if (found := present(connection, person))))
