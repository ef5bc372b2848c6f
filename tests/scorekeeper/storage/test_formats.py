"""Data that a released version wrote must open for ever, with the same scores."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.serving import ROOT
from benchmarks.upgrades.compare import changed_games
from scorekeeper.errors import StorageError
from scorekeeper.formats.earlier import by_count
from scorekeeper.formats.standing import summary_json
from scorekeeper.game.log import ACTIONS
from scorekeeper.game.notation import move_text
from scorekeeper.service import Service
from scorekeeper.storage.files import DATABASE_NAME, stored_version
from scorekeeper.storage.schema import MIGRATIONS
from scorekeeper.view.table import state_json

FORMATS = Path(__file__).parent / "formats"

RANDOM_GAMES = FORMATS / "random-1"  # from benchmarks.upgrades.compare.play_release

# Format 1 stored no inferred moves, so its database holds a game for each kind, as inferred-KIND.
# Each has what must be inferred for ever, then the totals, the turn's points and the number of conflicts.
INFERRED = {
    "best-keep-of-that-many": ("keep 1", [0, 0, 0], 100, 0),
    "keep-seen-set-aside": ("keep 5", [0, 0, 0], 50, 0),
    "aside-that-fits-no-keep": ("keep 1", [0, 0, 0], 100, 0),
    "red-set-aside": ("keep 1", [0, 0, 0], 100, 0),
    "red-ignored": ("keep 5", [0, 0, 0], 50, 0),
    "equal-keeps": ("keep 1", [0, 0, 0], 100, 0),
    "keep-before-kept": ("keep 1", [0, 0, 0], 4100, 0),
    "hot-dice": ("keep 1 2 3 4 5 6", [0, 0, 0], 1500, 0),
    "hot-dice-tapped": ("", [0, 0, 0], 1500, 0),
    "hot-dice-said-to-be-next": ("keep 1 2 3 4 5 6; bank", [1500, 0, 0], 0, 0),
    "bank-of-best-keep": ("keep 1 5; bank", [150, 0, 0], 0, 0),
    "bank-of-tapped-keep": ("bank", [50, 0, 0], 0, 0),
    "tapped-bank-takes-best": ("", [1050, 0, 0], 0, 0),
    "bank-short-of-hot-dice": ("keep 1 5; bank", [150, 0, 0], 0, 0),
    "bank-not-allowed": ("", [0, 0, 0], 0, 1),
    "turn-given-up": ("pass", [0, 0, 0], 0, 0),
    "turn-given-up-after-keep": ("pass", [0, 0, 0], 0, 0),
    "stakes-after-tapped-bank": ("stakes", [150, 0, 0], 150, 0),
    "stakes-after-inferred-bank": ("keep 1; bank; stakes", [0, 0, 0], 0, 0),
    "stakes-of-six": ("stakes", [1500, 0, 0], 1500, 0),
    "no-stakes-of-six-untapped": ("keep 1 2 3 4 5 6; bank", [1500, 0, 0], 0, 0),
    "no-keep-leaves-that-many": ("", [0, 0, 0], 0, 1),
    "count-vouched-for": ("keep 1 5; dice 2", [0, 0, 0], 150, 0),
    "short-first-throw": ("dice 5", [0, 0, 0], 0, 0),
    "another-players-throw": ("keep 1 5; bank; turn Col", [150, 0, 0], 0, 0),
    "turn-owed": ("pass", [0, 300, 0], 0, 1),
    "turn-already-ended": ("", [0, 0, 0], 0, 1),
    "bank-that-wins": ("keep 1 5; bank", [150, 0, 0], 0, 1),
}


def test_there_is_a_database_of_every_format() -> None:
    assert sorted(int(path.stem) for path in FORMATS.glob("*.sqlite3")) == list(range(1, len(MIGRATIONS) + 1))


def test_the_first_format_opens_whole(tmp_path: Path) -> None:
    shutil.copy(FORMATS / "1.sqlite3", tmp_path / DATABASE_NAME)
    with Service(tmp_path) as service:
        with service.store.reading() as connection:
            ids = connection.execute(
                "SELECT id FROM games WHERE id NOT LIKE 'inferred-%' ORDER BY started_at"
            ).fetchall()
        won, deleted, open_game = games = [service.store.game(game_id, deleted=True) for (game_id,) in ids]

        assert [(game.status, game.version, [(s.name, s.total) for s in game.state.playing]) for game in games] == [
            ("finished", 30, [("Zoë", 2000), ("Cy", 1500), ("Bo", 1050)]),
            ("abandoned", 4, [("Bo", -500)]),
            ("playing", 12, [("Bo", 150), ("Zoë", 0)]),
        ]
        assert {entry.action for game in games for entry in game.entries} >= set(ACTIONS) - {
            "answer",
            "note",
            "revision",
        }
        assert [listed["id"] for listed in service.store.list_games(limit=2)[0]] == [open_game.id, won.id]
        assert (summary_json(won)["winner"], won.settings, won.rules.high_stakes) == (
            "Zoë",
            {"timer_seconds": 60},
            "on",
        )
        assert deleted.first_seats[0].person == won.first_seats[1].person
        assert service.store.saved_rules()["Gran's"].opening == 350
        assert service.play(won.id, "roll 1 5r 3 3 4 6", 0, "k0").version == 30

        state = state_json(open_game)
        (waiting,) = state["open_questions"]
        assert (state["turn_points"], [each["die"] for each in waiting["dice"]]) == (1500, list("12344"))
        assert [conflict["move"] for conflict in state["conflicts"]] == ["keep 5"]
        assert service.play(open_game.id, waiting["answers"][1]["move"]).state.turn.points == 1700


def test_every_kind_of_inference_is_drawn_as_it_first_was(tmp_path: Path) -> None:
    shutil.copy(FORMATS / "1.sqlite3", tmp_path / DATABASE_NAME)
    with Service(tmp_path) as service:
        for kind, expected in INFERRED.items():
            game = service.store.game(f"inferred-{kind}")
            seats = game.state.seats
            moves = "; ".join(
                move_text(step.as_typed, seats) for step in game.steps if step.origin.source == "inferred"
            )
            assert (moves, [seat.total for seat in seats], game.state.turn.points, len(game.conflicts)) == expected, (
                kind
            )


@pytest.fixture
def first_release(tmp_path):
    return shutil.copytree(RANDOM_GAMES, tmp_path / "data")


def changed(service):
    expected = json.loads((RANDOM_GAMES / "expected.json").read_bytes())
    return changed_games(service, expected)


def test_the_first_releases_folder_and_export_open_with_their_whole_undo_history(first_release, service):
    with Service(first_release) as upgraded:
        assert changed(upgraded) == []
    with (RANDOM_GAMES / "export.json").open("rb") as export:
        service.import_file(export)
    assert changed(service) == []


KILLED_HALF_WAY = """
import itertools, os, sys
from scorekeeper.storage import schema
from scorekeeper.service import Service
games, upgrade = itertools.count(), schema.upgraded
schema.upgraded = lambda *game: os._exit(9) if next(games) == 5 else upgrade(*game)
Service(sys.argv[1])
"""


def test_a_kill_in_the_middle_of_the_upgrade_loses_nothing(first_release):
    assert subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, first_release], cwd=ROOT).returncode == 9
    assert stored_version(first_release) == 1
    with Service(first_release) as upgraded:
        assert changed(upgraded) == []


def test_a_damaged_game_does_not_hold_back_the_upgrade_of_the_others(first_release):
    damaged, *others = expected = json.loads((RANDOM_GAMES / "expected.json").read_bytes())
    with closing(sqlite3.connect(first_release / DATABASE_NAME)) as connection, connection:
        connection.execute("UPDATE entries SET move = '{' WHERE game_id = ?", (damaged,))
    with Service(first_release) as upgraded:
        assert changed_games(upgraded, {game: expected[game] for game in others}) == []
        with pytest.raises(StorageError, match=f"{damaged} is damaged"):
            upgraded.store.game(damaged)


@pytest.mark.parametrize("number", [2, 3, 4])
def test_later_formats_open_whole_with_no_referee(tmp_path, monkeypatch, number):
    shutil.copytree(RANDOM_GAMES / "pictures", tmp_path / "pictures")
    shutil.copy(FORMATS / f"{number}.sqlite3", tmp_path / DATABASE_NAME)
    monkeypatch.delattr(by_count, "_ending_before")
    with Service(tmp_path) as service:
        assert service.current_id
        assert changed(service) == []
