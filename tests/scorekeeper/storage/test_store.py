import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from scorekeeper.errors import BadInput, IllegalMove, NotFound, StaleVersion
from scorekeeper.game import Game
from scorekeeper.records import read_record
from scorekeeper.rules import PRESETS, rules_named
from scorekeeper.storage import codec
from scorekeeper.storage.games import insert_from_elsewhere
from scorekeeper.storage.store import Store
from scorekeeper.view import state_json, summary_json
from tests.scorekeeper.playing import sighting


def names(game: Game) -> list[str]:
    return [seat.name for seat in game.state.playing]


def test_a_restart_resumes_the_game_with_its_open_question(store: Store, game_id: str, folder: Path) -> None:
    for move in ("score 300", "add Cy", "edit 1 score 350", "farkle", "undo"):
        store.play(game_id, move)
    store.see(game_id, sighting("1 5 2 3 3 6?3", jpeg=b"a picture"))
    store.update_settings(game_id, {"timer_seconds": 60})
    before = state_json(store.see(game_id, sighting("1 2 3 4")))
    assert (before["version"], before["waiting"]) == (5, 2)
    with Store(folder) as again:
        assert (game := again.current_game()) and state_json(game) == before
        assert again.pictures.get(before["question"]["picture"]) == b"a picture"
        assert again.play(game_id, before["question"]["choices"][0]["move"], version=0).state.turn.points == 150


def test_a_repeated_key_changes_nothing_even_after_a_restart(store: Store, game_id: str, folder: Path) -> None:
    store.play(game_id, "kept 1; bank", 0, "k")
    store.play(game_id, "undo", 2, "u")
    with Store(folder) as again:
        assert again.play(game_id, "kept 1; bank", 0, "k").version == 3
        assert again.play(game_id, "undo", 3, "u").version == 3
    rematch = store.rematch(game_id, "r")
    assert (store.rematch(game_id, "r").id, names(rematch)) == (rematch.id, ["Bo", "Ann"])


def test_refused_moves_leave_nothing_behind(store: Store, game_id: str) -> None:
    heard: list[Game] = []
    store.subscribe(heard.append)
    with pytest.raises(StaleVersion):
        store.play(game_id, "score 50", 7, "k")
    with pytest.raises(IllegalMove):
        store.play(game_id, "add Cy; bank", 0, "k")
    with pytest.raises(BadInput, match="key"):
        store.play(game_id, "score 50", 0, "k" * 201)
    with store.reading() as connection:
        assert connection.execute("SELECT count(*) FROM people").fetchone() == (2,)
    assert [store.play(game_id, "score 50", 0, "k")] == heard


def test_racing_threads_and_a_second_process_make_each_move_once(store: Store, game_id: str, folder: Path) -> None:
    def client(server: Store, name: int) -> None:
        for number in range(10):
            for _ in range(2):
                while True:
                    with suppress(StaleVersion):
                        server.play(game_id, "score 50", server.game(game_id).version, f"{name}-{number}")
                        break

    with Store(folder) as second, ThreadPoolExecutor(4) as pool:
        list(pool.map(client, [store, store, second, second], range(4)))
        for server in (store, second):
            game = server.game(game_id)
            assert (len({entry.key for entry in game.entries}), game.version) == (40, 40)
            assert [seat.total for seat in game.state.seats] == [1000, 1000]


def test_lists_and_summaries_follow_an_undone_win(store: Store, game_id: str) -> None:
    def winners() -> int:
        with store.reading() as connection:
            return int(connection.execute("SELECT sum(winner) FROM summaries").fetchone()[0])

    store.play(game_id, "score 5000")
    assert (store.list_games()[0][0]["winner"], winners()) == ("Ann", 1)
    reopened = store.play(game_id, "undo")
    assert (store.list_games(), winners()) == (([summary_json(reopened)], None), 0)


@pytest.mark.parametrize("change", ["DROP TABLE summaries", "ALTER TABLE summaries DROP COLUMN total"])
def test_lost_or_outdated_summaries_are_rebuilt(store: Store, game_id: str, folder: Path, change: str) -> None:
    store.play(game_id, "score 300")
    with store.transaction() as connection:
        connection.execute(change)
    with Store(folder) as again, again.reading() as connection:
        assert connection.execute("SELECT total FROM summaries ORDER BY seat").fetchall() == [(300,), (0,)]


def test_paging_deleting_and_the_way_back(store: Store) -> None:
    ids = [store.create_game(PRESETS["classic"], ["Ann"]).id for _ in range(4)][::-1]
    store.delete_game(ids[0])
    first, cursor = store.list_games(limit=2)
    second, end = store.list_games(cursor, limit=2)
    assert ([game["id"] for game in first + second], end) == (ids[1:], None)
    with pytest.raises(NotFound, match="deleted"):
        store.play(ids[0], "farkle")
    with pytest.raises(BadInput, match="cursor"):
        store.list_games("\ud800")
    store.restore_game(ids[0])
    assert (game := store.current_game()) and game.id == ids[0]


def test_abandoning_a_game_does_not_bring_an_older_one_to_the_table(store: Store, game_id: str) -> None:
    abandoned = store.play(store.create_game(PRESETS["classic"], ["Cy"]).id, "abandon")
    assert store.current_game() is abandoned


def test_the_first_player_rotates_when_the_same_people_play(store: Store) -> None:
    store.play(store.create_game(PRESETS["classic"], ["Bo", "Cy", "Ann"]).id, "farkle")
    assert store.rotated(["Ann", "Bo", "Cy"]) == ["Cy", "Ann", "Bo"]
    assert store.rotated(["Ann", "Bo"]) == ["Ann", "Bo"]


def test_names_are_labels_for_people(store: Store, game_id: str) -> None:
    other = store.create_game(PRESETS["classic"], ["ANN", "Cyy", {"name": "Bot", "plays": "easy"}])
    assert other.first_seats[0].person == store.game(game_id).first_seats[0].person
    assert store.play(other.id, "rename Cyy, Bo").state.seats[1].person == store.game(game_id).first_seats[1].person
    assert store.known_players() == ["ANN", "Bo"]
    with store.transaction() as connection:
        connection.execute("UPDATE people SET merged_into = ? WHERE name = 'Bo'", (other.first_seats[0].person,))
    store.forget()
    assert names(store.game(game_id)) == ["ANN", "ANN (2)"]
    assert store.list_games()[0][1] == summary_json(store.game(game_id))


def test_a_whole_game_goes_from_one_store_to_another(store: Store, game_id: str, tmp_path: Path) -> None:
    for move in ("score 300", "add Cy", "edit 1 score 50", "undo"):
        game = store.play(game_id, move, key=move)
    with Store(tmp_path / "other") as other:
        with other.transaction() as connection:
            insert_from_elsewhere(connection, codec.game_from_dict(codec.game_to_dict(game)))
            recorded = insert_from_elsewhere(connection, read_record("rules classic\nplayers cy\nscore 50"))
        assert codec.game_to_dict(other.game(game_id)) == codec.game_to_dict(game)
        assert other.game(recorded.id).first_seats[0].person == game.state.seats[2].person


def test_changing_a_saved_set_never_changes_a_game_already_begun(store: Store) -> None:
    store.save_rules("Gran's", rules_named("classic", {"target": 3000}))
    game = store.create_game(store.saved_rules()["Gran's"], ["Ann"])
    store.save_rules("GRAN'S", rules_named("classic", {"target": 9000}))
    store.forget()
    assert [rules.target for rules in (store.game(game.id).rules, *store.saved_rules().values())] == [3000, 9000]
    store.delete_rules("gran's")
    assert store.saved_rules() == {}
    with pytest.raises(BadInput, match="built-in"):
        store.save_rules("Spicy", game.rules)


def test_settings(store: Store, game_id: str) -> None:
    store.update_settings(game_id, {"coach": True})
    game = store.update_settings(game_id, {"timer_seconds": 30})
    assert (game.settings, game.version) == ({"coach": True, "timer_seconds": 30}, 0)
    with pytest.raises(BadInput, match="settings"):
        store.update_settings(game_id, {"note": "x" * 10_001})


def test_the_oldest_pictures_go_first_and_never_a_score(store: Store, game_id: str) -> None:
    store.pictures.budget = 3500
    for number in range(5):
        game = store.see(game_id, sighting("1 2 3 3 4 6", jpeg=bytes([number]) * 1000))
        os.utime(store.pictures.folder / f"{game.entries[-1].picture}.jpg", (number, number))
    assert [store.pictures.get(entry.picture) is not None for entry in game.entries] == [False, False, True, True, True]
    assert [seat.total for seat in game.state.seats] == [200, 200]
    assert store.pictures.get("../farklecam") is None


def test_a_picture_that_cannot_be_saved_does_not_cost_the_throw(store: Store, game_id: str) -> None:
    store.pictures.folder.write_text("in the way")
    (entry,) = store.see(game_id, sighting("1 2 3 3 4 6", jpeg=b"x")).entries
    assert (entry.source, entry.picture) == ("camera", "")


def test_correcting_a_finished_game_leaves_the_table_where_it_is(store: Store, game_id: str) -> None:
    store.play(game_id, "score 5000")
    tonight = store.create_game(PRESETS["classic"], ["Cy"]).id
    store.play(game_id, "edit 1 score 5050")
    store.update_settings(game_id, {"timer_seconds": 30})
    assert store.current_game().id == tonight
    store.play(game_id, "edit 1 score 500")
    assert store.current_game().id == game_id


def test_a_new_game_comes_to_the_table_after_the_clock_is_put_back(
    store: Store, game_id: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("time.time", lambda: 1000.0)
    assert store.create_game(PRESETS["classic"], ["Cy"]).id == store.current_game().id != game_id
    assert store.play(game_id, "farkle").id == store.current_game().id


def test_an_answer_sent_twice_counts_once_though_it_logs_nothing(store: Store, game_id: str, folder: Path) -> None:
    store.see(game_id, sighting("1 2 3 3 4 6?5"))
    answered = store.play(game_id, "answer die-1 no", key="tap")
    store.close()
    with Store(folder) as restarted:
        again = restarted.play(game_id, "answer die-1 no", key="tap")
    assert (again.version, again.revision, again.waiting) == (0, answered.revision, ())
