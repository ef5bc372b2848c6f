"""All history as JSON, or its turns as CSV. Both are written a game at a time, so play goes on meanwhile."""

import base64
import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime

from scorekeeper.dice import dice_text
from scorekeeper.game import Game
from scorekeeper.history.summary import hot_dice_in, kept_points, marks_of, reds_in
from scorekeeper.rules_card import rules_title
from scorekeeper.storage import codec, games
from scorekeeper.storage.store import Store

FORMAT, VERSION = "farklecam", 1
CSV_COLUMNS = (
    *("game", "date", "rules", "turn", "player", "outcome", "points", "points_lost", "penalty", "total"),
    *("high_stakes", "inherited", "taken_back", "entered_as_total", "hot_dice", "reds", "played_by", "throws", "keeps"),
)


def history_json(store: Store, *, pictures: bool = False) -> Iterator[str]:
    """Every log whole, deleted games included, and the saved house rules."""
    picture_ids: dict[str, None] = {}

    def each_game() -> Iterator[object]:
        for game, deleted in _stored_games(store):
            picture_ids.update((entry.picture, None) for entry in game.entries if pictures and entry.picture)
            yield codec.game_to_dict(game) | {"deleted": deleted}

    def each_picture() -> Iterator[object]:
        for picture_id in picture_ids:
            if jpeg := store.pictures.get(picture_id):
                yield base64.b64encode(jpeg).decode()

    saved_rules = ({"name": name, **codec.rules_to_dict(rules)} for name, rules in store.saved_rules().items())
    yield f'{{"format":"{FORMAT}","version":{VERSION}'
    for name, items in (("saved_rules", saved_rules), ("games", each_game()), ("pictures", each_picture())):
        yield f',\n"{name}":['
        for place, item in enumerate(items):
            yield f"{',' * bool(place)}\n{codec.to_text(item)}"
        yield "]"
    yield "}\n"


def turns_csv(store: Store) -> Iterator[str]:
    yield "\ufeff" + _csv_text([CSV_COLUMNS])  # without the mark, Excel misreads every accented name
    for game, deleted in _stored_games(store):
        if not deleted:
            yield _csv_text(_turn_rows(game.with_log(game.entries)))


def _stored_games(store: Store) -> Iterator[tuple[Game, bool]]:
    """Each with its log not yet played, and whether it is deleted."""
    with store.reading() as connection:
        rows = connection.execute("SELECT id, deleted_at IS NOT NULL FROM games ORDER BY started_at, id").fetchall()
    for game_id, deleted in rows:
        with store.reading() as connection:
            game = games.load_unplayed(connection, game_id)  # not through the cache, which holds the games in play
        yield game, bool(deleted)


def _turn_rows(game: Game) -> Iterator[tuple[object, ...]]:
    state = game.state
    started = f"{datetime.fromtimestamp(game.started_at):%Y-%m-%d %H:%M}"
    for number, turn in enumerate(state.turns, start=1):
        if turn.outcome == "open":
            continue
        marks, unknown = marks_of(turn), turn.as_total
        yield (
            *(game.id, started, rules_title(game.rules), number, state.seats[turn.seat].name, turn.outcome),
            *(kept_points(turn), turn.points - kept_points(turn), turn.penalty, turn.total),
            *(int(turn.stakes), turn.inherited, int(turn.taken_back), int(turn.as_total)),
            *(("", "") if unknown else (hot_dice_in(turn), reds_in(turn))),
            next((mark for mark in ("computer", "stand-in", "virtual") if mark in marks), "person"),
            " | ".join(dice_text(throw.dice) if throw.whole else "?" for throw in turn.throws),
            " | ".join(dice_text(throw.kept) for throw in turn.throws if throw.kept),
        )


def _csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell where spreadsheets split on those.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
