"""Data that a released version wrote must open for ever, with the same scores."""

import shutil
from pathlib import Path

from scorekeeper.log import ACTIONS
from scorekeeper.storage.files import DATABASE_NAME
from scorekeeper.storage.schema import MIGRATIONS
from scorekeeper.storage.store import Store
from scorekeeper.view import state_json, summary_json

FORMATS = Path(__file__).parent / "formats"


def test_there_is_a_database_of_every_format() -> None:
    assert sorted(int(path.stem) for path in FORMATS.glob("*.sqlite3")) == list(range(1, len(MIGRATIONS) + 1))


def test_the_first_format_opens_whole(tmp_path: Path) -> None:
    shutil.copy(FORMATS / "1.sqlite3", tmp_path / DATABASE_NAME)
    with Store(tmp_path) as store:
        with store.reading() as connection:
            ids = connection.execute("SELECT id FROM games ORDER BY started_at").fetchall()
        won, deleted, open_game = games = [store.game(game_id, deleted=True) for (game_id,) in ids]

        assert [(game.status, game.version, [(s.name, s.total) for s in game.state.playing]) for game in games] == [
            ("finished", 30, [("Zoë", 2000), ("Cy", 1500), ("Bo", 1050)]),
            ("abandoned", 4, [("Bo", -500)]),
            ("playing", 12, [("Bo", 150), ("Zoë", 0)]),
        ]
        assert {entry.action for game in games for entry in game.entries} == set(ACTIONS)
        assert [listed["id"] for listed in store.list_games()[0]] == [open_game.id, won.id]
        assert (summary_json(won)["winner"], won.settings, won.rules.high_stakes) == (
            "Zoë",
            {"timer_seconds": 60},
            "on",
        )
        assert deleted.first_seats[0].person == won.first_seats[1].person
        assert store.saved_rules()["Gran's"].opening == 350
        assert store.play(won.id, "roll 1 5r 3 3 4 6", 0, "k0").version == 30

        state = state_json(open_game)
        assert (state["turn_points"], state["waiting"], state["question"]["text"]) == (
            1500,
            2,
            "Is this 1, 2, 3, 4, 4?",
        )
        assert [conflict["move"] for conflict in state["conflicts"]] == ["keep 5"]
        assert store.play(open_game.id, state["question"]["choices"][0]["move"]).state.turn.points == 1700
