"""All history as JSON, or its turns as CSV. Both are written a game at a time, so play goes on meanwhile."""

import base64
from collections.abc import Iterable, Iterator

from scorekeeper.errors import GameDamaged
from scorekeeper.formats.export import FORMAT, VERSION
from scorekeeper.formats.shapes import to_text
from scorekeeper.formats.stored import StoredRules, stored_game
from scorekeeper.formats.turns_csv import CSV_COLUMNS, csv_text, turn_rows
from scorekeeper.game.game import Game
from scorekeeper.history.listing import named, saved_names
from scorekeeper.rules.card import public_title
from scorekeeper.storage import games, people
from scorekeeper.storage.store import Store


def history_json(store: Store, damaged: list[str] | None = None, *, pictures: bool = False) -> Iterator[str]:
    """Every log whole, deleted games included, and the saved house rules. Adds to `damaged` any left out."""
    damaged = [] if damaged is None else damaged
    picture_ids: dict[str, None] = {}

    def each_game() -> Iterator[object]:
        for game, deleted, played_as in _stored_games(store, damaged):
            picture_ids.update(dict.fromkeys(game.pictures if pictures else ()))
            yield stored_game(game, deleted=deleted, played_as=played_as)

    def each_picture() -> Iterator[object]:
        for picture_id in picture_ids:
            if jpeg := store.pictures.get(picture_id):
                yield base64.b64encode(jpeg).decode()

    saved_rules = (StoredRules(rules.preset, rules.options(), name) for name, rules in store.saved_rules().items())
    yield f'{{"format":"{FORMAT}","version":{VERSION}'
    with store.reading() as connection:
        everyone = people.stored_people(connection)
    lists: dict[str, Iterable[object]] = {
        "people": everyone,
        "saved_rules": saved_rules,
        "games": each_game(),
        "pictures": each_picture(),
    }
    for name, items in lists.items():
        yield f',\n"{name}":['
        for place, item in enumerate(items):
            yield f"{',' * bool(place)}\n{to_text(item)}"
        yield "]"
    yield f',\n"left_out_as_damaged":{to_text(damaged)}' * bool(damaged) + "}\n"


def turns_csv(store: Store, damaged: list[str] | None = None) -> Iterator[str]:
    damaged, titles = [] if damaged is None else damaged, saved_names(store)
    yield "\ufeff" + csv_text([CSV_COLUMNS])  # without the mark, Excel misreads every accented name
    for game, deleted, _ in _stored_games(store, damaged):
        if not deleted:
            yield csv_text(turn_rows(game.with_log(game.entries), public_title(named(game.rules, titles))))


def _stored_games(store: Store, damaged: list[str]) -> Iterator[tuple[Game, bool, list[str]]]:
    """Each with its log not yet played, whether it is deleted, and whom it was played by if they were merged since."""
    with store.reading() as connection:
        rows = connection.execute("SELECT id, deleted_at IS NOT NULL FROM games ORDER BY started_at, rowid").fetchall()
    for game_id, deleted in rows:
        try:
            with store.reading() as connection:
                written = games.load_as_written(connection, game_id)  # not by the cache, which holds the games in play
                game = people.as_they_are_now(connection, written)
        except GameDamaged:
            damaged.append(game_id)
            continue
        then, now = ([person for person, _ in people.people_in(each)] for each in (written, game))
        yield game, bool(deleted), then if then != now else []
