"""Renaming and merging people. Logs are never rewritten: a game shows its people as they are now."""

from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.errors import BadInput, NotFound
from scorekeeper.storage import people
from scorekeeper.storage.store import Store
from scorekeeper.words import clean_name, name_key

_MOST_OFFERED = 1000


class Person(NamedTuple):
    id: str
    name: str


def everyone(store: Store) -> list[Person]:
    with store.reading() as connection:
        rows = connection.execute(
            "SELECT id, name FROM people WHERE EXISTS (SELECT 1 FROM summaries WHERE person_id = people.id)"
            " ORDER BY name_key LIMIT ?",
            (_MOST_OFFERED,),
        )
        return [Person(*row) for row in rows]


def find_person(store: Store, person_id: str) -> Person:
    with store.reading() as connection:
        return _person(connection, person_id)


def rename(store: Store, person_id: str, name: str) -> None:
    name = clean_name(name)
    with store.transaction() as connection:
        person, namesake = _person(connection, person_id), people.named(connection, name)
        if namesake and namesake[0] != person.id:
            if connection.execute("SELECT 1 FROM summaries WHERE person_id = ?", namesake[:1]).fetchone():
                raise BadInput(f"Someone is already called {namesake[1]}. If they are one person, merge them")
            _merge(connection, namesake[0], person.id)  # a name left over from a rename during a game
        connection.execute("UPDATE people SET name = ?, name_key = ? WHERE id = ?", (name, name_key(name), person.id))
        store.forget()


def merge(store: Store, person_id: str, into_id: str) -> None:
    with store.transaction() as connection:
        person, into = _person(connection, person_id), _person(connection, into_id)
        if person.id == into.id:
            raise BadInput(f"Choose someone other than {person.name} to merge with")
        if connection.execute(
            "SELECT 1 FROM summaries AS one CROSS JOIN summaries AS other ON other.game_id = one.game_id"
            " JOIN games ON id = one.game_id WHERE one.person_id = ? AND other.person_id = ? AND deleted_at IS NULL"
            " AND one.turns + one.turns_left_out AND other.turns + other.turns_left_out",
            (person.id, into.id),
        ).fetchone():
            raise BadInput(f"{person.name} and {into.name} have played against each other, so they are two people")
        _merge(connection, person.id, into.id)
        store.forget()


def _merge(connection: Connection, person_id: str, into_id: str) -> None:
    connection.execute("UPDATE people SET merged_into = ? WHERE id = ?", (into_id, person_id))
    for table in ("summaries", "seats"):
        connection.execute(f"UPDATE {table} SET person_id = ? WHERE person_id = ?", (into_id, person_id))


def _person(connection: Connection, person_id: str) -> Person:
    found = people.present(connection, person_id)
    if found is None:
        raise NotFound("There is no such player")
    return Person(*found)
