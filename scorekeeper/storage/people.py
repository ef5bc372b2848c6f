"""People have permanent ids. Their names are labels, which history can change."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import TypeVar, cast

import msgspec

from scorekeeper.formats.stored import StoredPerson
from scorekeeper.game.game import Game, random_id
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


def formerly_named(connection: Connection, name: str) -> list[tuple[str, str]]:
    """Those who had this name before they were merged or renamed, each with the id and name of their own row."""
    return connection.execute(
        "SELECT id, name FROM people WHERE (name_key = ?1 AND merged_into NOT NULL)"
        " OR id IN (SELECT person_id FROM old_names WHERE name_key = ?1) ORDER BY rowid DESC",
        (name_key(name),),
    ).fetchall()


def ever_called(connection: Connection, name: str) -> dict[str, str]:
    """The present ids and names of all who have or had this name, with whoever has it now first."""
    earlier = (present(connection, person) for person, _ in formerly_named(connection, name))
    return dict(filter(None, (named(connection, name), *earlier)))


def add_old_name(connection: Connection, person: str, name: str) -> None:
    connection.execute("INSERT OR IGNORE INTO old_names VALUES (?, ?, ?)", (name_key(name), person, name))


def find_or_add(connection: Connection, person: str, name: str) -> tuple[str, str]:
    if found := present(connection, person) or named(connection, name):
        return found
    person = person or random_id()
    connection.execute("INSERT INTO people (id, name, name_key) VALUES (?, ?, ?)", (person, name, name_key(name)))
    return person, name


def find_for_import(connection: Connection, players: Sequence[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """The person for each id and name in one game. An old name counts too, unless its owner is in the game already."""
    found: dict[tuple[str, str], str] = {}
    for person, name in players:
        if present(connection, person):
            found[person, name] = person
        elif namesake := named(connection, name):
            found[person, name] = namesake[0]
    for person, name in (each for each in players if each not in found):
        seated = [present(connection, each) for each in found.values()]
        free = (each for each, _ in formerly_named(connection, name) if present(connection, each) not in seated)
        found[person, name] = next(free, None) or find_or_add(connection, person, name)[0]
    return found


def with_people(game: Game, identify: Identify) -> Game:
    """With its log changed to suit, but not played again."""
    seats = tuple(identified(seat, identify) for seat in game.first_seats)
    return replace(game, first_seats=seats, entries=tuple(identified(entry, identify) for entry in game.entries))


def people_in(game: Game) -> list[tuple[str, str]]:
    """Each id and name, in the order in which `with_people` meets them."""
    met: list[tuple[str, str]] = []

    def meet(person: str, name: str) -> tuple[str, str]:
        met.append((person, name))
        return person, name

    with_people(game, meet)
    return met


def as_they_are_now(connection: Connection, game: Game) -> Game:
    return with_people(game, lambda person, name: present(connection, person) or (person, name))


def stored_people(connection: Connection) -> list[StoredPerson]:
    old_names = defaultdict(list)
    for person, name in connection.execute("SELECT person_id, name FROM old_names ORDER BY name_key"):
        old_names[person].append(name)
    rows = connection.execute("SELECT id, name, ifnull(merged_into, '') FROM people ORDER BY id")
    return [StoredPerson(person, name, merged_into, old_names[person]) for person, name, merged_into in rows]


def add_from_elsewhere(connection: Connection, people: Sequence[StoredPerson]) -> None:
    """Their merges and old names. Someone who is here already stays as they are."""
    here = {each.id: find_or_add(connection, each.id, each.name)[0] for each in people if not each.merged_into}
    merged_into = {each.id: each.merged_into for each in people if each.merged_into}
    arrivals = {each.id: each for each in people if each.id and each.merged_into and not present(connection, each.id)}
    for person in arrivals.values():
        into, seen = person.merged_into, {person.id}
        while into in merged_into and into not in seen:
            seen.add(into)
            into = merged_into[into]
        if into in here:
            row = person.id, person.name, name_key(person.name), here[into]
            connection.execute("INSERT INTO people (id, name, name_key, merged_into) VALUES (?, ?, ?, ?)", row)
            here[person.id] = person.id
    for person in arrivals.values():  # one merged into another who was merged in turn
        if person.id in here and person.merged_into in here:
            connection.execute("UPDATE people SET merged_into = ? WHERE id = ?", (here[person.merged_into], person.id))
    for person in people:
        for name in person.old_names if person.id in here else ():
            add_old_name(connection, here[person.id], name)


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
