"""Which game is at the table, and which are played alongside it. Any other game waits."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

Spot = Literal["table", "alongside", ""]


class Place(NamedTuple):
    spot: Spot = ""
    followed_by: str | None = None  # the game that took its place, to which its screens go


def place_of(connection: Connection, game_id: str) -> Place:
    row = connection.execute("SELECT spot, followed_by FROM places WHERE game_id = ?", (game_id,)).fetchone()
    return Place(*row) if row else Place()


def latest_after(connection: Connection, game_id: str) -> str | None:
    """Where a screen that slept through several games should go."""
    latest = None
    while following := place_of(connection, latest or game_id).followed_by:
        latest = following
    return latest


def at_the_table(connection: Connection) -> str | None:
    row = connection.execute(
        "SELECT id FROM places JOIN games ON id = game_id WHERE spot = 'table' AND deleted_at IS NULL"
    ).fetchone()
    return row[0] if row else None


def seat(connection: Connection, game_id: str, spot: Spot, instead_of: str | None = None) -> None:
    """A game that comes to the table takes the place of whichever was there."""
    if spot == "table":
        row = connection.execute("SELECT game_id FROM places WHERE spot = 'table'").fetchone()
        instead_of = row and row[0]
    connection.execute("UPDATE places SET spot = '', followed_by = ? WHERE game_id = ?", (game_id, instead_of))
    connection.execute("INSERT OR REPLACE INTO places (game_id, spot) VALUES (?, ?)", (game_id, spot))


def change_places(connection: Connection, game_id: str) -> None:
    """This game comes to the table, and the one that was there goes on alongside."""
    connection.execute("UPDATE places SET spot = 'alongside' WHERE spot = 'table'")
    seat(connection, game_id, "table")
