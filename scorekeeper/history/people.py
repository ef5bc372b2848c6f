"""Renaming and merging people. Logs are never rewritten: a game shows its people as they are now."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.errors import BadInput, GameDamaged, NotFound
from scorekeeper.history.listing import NOT_DELETED
from scorekeeper.messages import say
from scorekeeper.storage import games, people
from scorekeeper.storage.store import Store
from scorekeeper.words import clean_name, name_key

_MOST_OFFERED = 1000
_BOTH_PLAYED = "one.turns + one.turns_left_out + one.decided AND other.turns + other.turns_left_out + other.decided"


class Person(NamedTuple):
    id: str
    name: str


def everyone(store: Store, *, with_deleted: bool = False) -> list[Person]:
    """Who has played in a game that is not deleted, or else in any."""
    with store.reading() as connection:
        rows = connection.execute(
            "SELECT id, name FROM people"
            f" WHERE EXISTS (SELECT 1 FROM summaries WHERE person_id = people.id AND (? OR {NOT_DELETED}))"
            " ORDER BY name_key LIMIT ?",
            (with_deleted, _MOST_OFFERED),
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
                raise BadInput(
                    say("Someone is already called {name}. If they are one person, merge them", name=namesake[1])
                )
            _merge(connection, namesake[0], person.id)  # a name left over from a rename during a game
        if name_key(name) != name_key(person.name):
            people.add_old_name(connection, person.id, person.name)
        connection.execute("UPDATE people SET name = ?, name_key = ? WHERE id = ?", (name, name_key(name), person.id))
        store.forget()


def merge(store: Store, person_id: str, into_id: str) -> None:
    with store.transaction() as connection:
        person, into = _person(connection, person_id), _person(connection, into_id)
        if person.id == into.id:
            raise BadInput(say("Choose someone other than {name} to merge with", name=person.name))
        if connection.execute(
            "SELECT 1 FROM summaries AS one CROSS JOIN summaries AS other ON other.game_id = one.game_id"
            " JOIN games ON id = one.game_id WHERE one.person_id = ? AND other.person_id = ? AND deleted_at IS NULL"
            f" AND {_BOTH_PLAYED}",
            (person.id, into.id),
        ).fetchone():
            raise BadInput(
                say(
                    "{one} and {other} have played in the same game, so they are two people",
                    one=person.name,
                    other=into.name,
                )
            )
        _merge(connection, person.id, into.id)
        store.forget()


def merged_into(store: Store, person_id: str) -> list[Person]:
    query = (
        "SELECT id, name FROM people WHERE merged_into = ?1 AND name_key != (SELECT name_key FROM people WHERE id = ?1)"
    )
    with store.reading() as connection:
        return [Person(*row) for row in connection.execute(query, (person_id,))]


def old_names_of(store: Store, person: Person) -> list[str]:
    with store.reading() as connection:
        query = "SELECT name FROM old_names WHERE person_id = ? AND name_key != ?"
        return [name for (name,) in connection.execute(query, (person.id, name_key(person.name)))]


def unmerge(store: Store, person_id: str) -> None:
    """Games that were played under their own name are theirs again. Those played since the merge stay."""
    with store.transaction() as connection:
        row = connection.execute(
            "SELECT name FROM people WHERE id = ? AND merged_into NOT NULL", (person_id,)
        ).fetchone()
        if row is None:
            raise NotFound(say("There is no such merge to undo"))
        if people.named(connection, row[0]):
            raise BadInput(say("Someone else is now called {name}: rename them first", name=row[0]))
        query = "SELECT DISTINCT game_id FROM seats WHERE person_id = ?"
        shared = connection.execute(query, (_person(connection, person_id).id,)).fetchall()
        connection.execute("UPDATE people SET merged_into = NULL WHERE id = ?", (person_id,))
        for (game_id,) in shared:
            with suppress(GameDamaged):
                games.write_again(connection, game_id)
        store.forget()


def refuse_if_playing_themselves(connection: Connection, game_id: str) -> None:
    row = connection.execute(
        "SELECT one.person_id FROM summaries AS one JOIN summaries AS other USING (game_id, person_id)"
        f" WHERE game_id = ? AND one.seat < other.seat AND {_BOTH_PLAYED}",
        (game_id,),
    ).fetchone()
    if row:
        name = _person(connection, row[0]).name
        raise BadInput(
            say(
                "Two of this game's players have since been merged into {name}. Undo that on their page first",
                name=name,
            )
        )


def _merge(connection: Connection, person_id: str, into_id: str) -> None:
    connection.execute("UPDATE people SET merged_into = ? WHERE id = ?", (into_id, person_id))
    for table in ("summaries", "seats"):
        connection.execute(f"UPDATE {table} SET person_id = ? WHERE person_id = ?", (into_id, person_id))


def _person(connection: Connection, person_id: str) -> Person:
    found = people.present(connection, person_id)
    if found is None:
        raise NotFound(say("There is no such player"))
    return Person(*found)
