import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from scorekeeper.errors import BadInput, IllegalMove, NotFound, StaleVersion
from scorekeeper.formats.records import read_record
from scorekeeper.formats.standing import summary_json
from scorekeeper.formats.stored import stored_game
from scorekeeper.game.game import Game, Player
from scorekeeper.rules.presets import PRESETS, rules_named
from scorekeeper.service import Service
from scorekeeper.storage.games import insert_from_elsewhere
from scorekeeper.view.table import state_json
from tests.scorekeeper.playing import sighting, through_json


def names(game: Game) -> list[str]:
    return [seat.name for seat in game.state.playing]


def test_a_restart_resumes_the_game_with_its_open_question(service: Service, game_id: str, folder: Path) -> None:
    for move in ("score 300", "add Cy", "edit 1 score 350", "farkle", "undo"):
        service.play(game_id, move)
    service.see(game_id, sighting("1 5 2 3 3 6?3", jpeg=b"a picture"))
    service.update_settings(game_id, {"timer_seconds": 60})
    before = state_json(service.see(game_id, sighting("1 2 3 3 4 6", side=1.5)))
    assert before["open_questions"][0]["kind"] == "die"
    with Service(folder) as again:
        assert (game := again.store.current_game()) and state_json(game) == before
        assert again.store.pictures.get(before["open_questions"][0]["picture"]) == b"a picture"
        assert (
            again.play(game_id, f"answer {before['open_questions'][0]['id']} dice 1 5 2 3 3 6", 0).state.seats[1].total
            == 150
        )


def test_a_repeated_key_changes_nothing_even_after_a_restart(service: Service, game_id: str, folder: Path) -> None:
    service.play(game_id, "kept 1; bank", 0, "k")
    service.play(game_id, "undo", 2, "u")
    with Service(folder) as again:
        assert again.play(game_id, "kept 1; bank", 0, "k").version == 3
        assert again.play(game_id, "undo", 3, "u").version == 3
    rematch = service.rematch(game_id, "r")
    assert (service.rematch(game_id, "r").id, names(rematch)) == (rematch.id, ["Bo", "Ann"])


def test_refused_moves_leave_nothing_behind(service: Service, game_id: str) -> None:
    heard: list[Game] = []
    service.subscribe(heard.append)
    with pytest.raises(StaleVersion):
        service.play(game_id, "score 50", 7, "k")
    with pytest.raises(IllegalMove):
        service.play(game_id, "add Cy; bank", 0, "k")
    with pytest.raises(BadInput, match="key"):
        service.play(game_id, "score 50", 0, "k" * 201)
    with service.store.reading() as connection:
        assert connection.execute("SELECT count(*) FROM people").fetchone() == (2,)
    assert [service.play(game_id, "score 50", 0, "k")] == heard


def test_racing_threads_and_a_second_process_make_each_move_once(service: Service, game_id: str, folder: Path) -> None:
    def client(server: Service, name: int) -> None:
        for number in range(10):
            for _ in range(2):
                while True:
                    with suppress(StaleVersion):
                        server.play(game_id, "score 50", server.store.game(game_id).version, f"{name}-{number}")
                        break

    with Service(folder) as second, ThreadPoolExecutor(4) as pool:
        list(pool.map(client, [service, service, second, second], range(4)))
        for server in (service, second):
            game = server.store.game(game_id)
            assert (len({entry.key for entry in game.entries}), game.version) == (40, 40)
            assert [seat.total for seat in game.state.seats] == [1000, 1000]


def test_lists_and_summaries_follow_an_undone_win(service: Service, game_id: str) -> None:
    def winners() -> int:
        with service.store.reading() as connection:
            return int(connection.execute("SELECT sum(winner) FROM summaries").fetchone()[0])

    service.play(game_id, "score 5000")
    assert (service.store.list_games()[0][0]["winner"], winners()) == ("Ann", 1)
    reopened = service.play(game_id, "undo")
    assert (service.store.list_games(), winners()) == (([summary_json(reopened)], None), 0)


@pytest.mark.parametrize("change", ["DROP TABLE summaries", "ALTER TABLE summaries DROP COLUMN reds"])
def test_lost_or_outdated_summaries_are_rebuilt(service: Service, game_id: str, folder: Path, change: str) -> None:
    service.play(game_id, "score 300")
    with service.store.transaction() as connection:
        connection.execute(change)
    with Service(folder) as again, again.store.reading() as connection:
        assert connection.execute("SELECT total FROM summaries ORDER BY seat").fetchall() == [(300,), (0,)]


def test_paging_deleting_and_the_way_back(service: Service) -> None:
    ids = [service.create_game(PRESETS["classic"], ["Ann"]).id for _ in range(4)][::-1]
    service.delete_game(ids[0])
    first, cursor = service.store.list_games(limit=2)
    second, end = service.store.list_games(cursor, limit=2)
    assert ([game["id"] for game in first + second], end) == (ids[1:], None)
    with pytest.raises(NotFound, match="deleted"):
        service.play(ids[0], "farkle")
    with pytest.raises(BadInput, match="cursor"):
        service.store.list_games("\ud800")
    service.restore_game(ids[0])
    assert service.store.game(ids[0]).id == ids[0]


def test_abandoning_a_game_does_not_bring_an_older_one_to_the_table(service: Service, game_id: str) -> None:
    abandoned = service.play(service.create_game(PRESETS["classic"], ["Cy"]).id, "abandon")
    assert service.store.current_game() is abandoned


def test_the_first_player_rotates_when_the_same_people_play(service: Service) -> None:
    service.play(service.create_game(PRESETS["classic"], ["Bo", "Cy", "Ann"]).id, "farkle")
    assert service.store.rotated(["Ann", "Bo", "Cy"]) == ["Cy", "Ann", "Bo"]
    assert service.store.rotated(["Ann", "Bo"]) == ["Ann", "Bo"]


def test_names_are_labels_for_people(service: Service, game_id: str) -> None:
    other = service.create_game(PRESETS["classic"], ["ANN", "Cyy", Player("Bot", plays="easy")])
    assert other.first_seats[0].person == service.store.game(game_id).first_seats[0].person
    assert (
        service.play(other.id, "rename Cyy, Bo").state.seats[1].person
        == service.store.game(game_id).first_seats[1].person
    )
    assert service.store.known_players() == ["ANN", "Bo"]
    with service.store.transaction() as connection:
        connection.execute("UPDATE people SET merged_into = ? WHERE name = 'Bo'", (other.first_seats[0].person,))
    service.store.forget()
    assert names(service.store.game(game_id)) == ["ANN", "ANN (2)"]
    assert service.store.list_games()[0][1] == summary_json(service.store.game(game_id))


def test_a_whole_game_goes_from_one_store_to_another(service: Service, game_id: str, tmp_path: Path) -> None:
    for move in ("score 300", "add Cy", "edit 1 score 50", "undo"):
        game = service.play(game_id, move, key=move)
    with Service(tmp_path / "other") as other:
        with other.store.transaction() as connection:
            insert_from_elsewhere(connection, through_json(game))
            recorded = insert_from_elsewhere(connection, read_record("rules classic\nplayers cy\nscore 50"))
        assert stored_game(other.store.game(game_id)) == stored_game(game)
        assert other.store.game(recorded.id).first_seats[0].person == game.state.seats[2].person


def test_changing_a_saved_set_never_changes_a_game_already_begun(service: Service) -> None:
    service.store.save_rules("Gran's", rules_named("classic", {"target": 3000}))
    game = service.create_game(service.store.saved_rules()["Gran's"], ["Ann"])
    service.store.save_rules("GRAN'S", rules_named("classic", {"target": 9000}))
    service.store.forget()
    assert [rules.target for rules in (service.store.game(game.id).rules, *service.store.saved_rules().values())] == [
        3000,
        9000,
    ]
    service.store.delete_rules("gran's")
    assert service.store.saved_rules() == {}
    with pytest.raises(BadInput, match="built-in"):
        service.store.save_rules("Spicy", game.rules)


def test_settings(service: Service, game_id: str) -> None:
    service.update_settings(game_id, {"coach": True})
    game = service.update_settings(game_id, {"timer_seconds": 30})
    assert (game.settings, game.version) == ({"coach": True, "timer_seconds": 30}, 0)
    with pytest.raises(BadInput, match="settings"):
        service.update_settings(game_id, {"note": "x" * 10_001})


def test_the_oldest_pictures_go_first_and_never_a_score(service: Service, game_id: str) -> None:
    service.store.pictures.budget = 3500
    for number in range(5):
        game = service.see(game_id, sighting("1 2 3 3 4 6", jpeg=bytes([number]) * 1000))
        os.utime(service.store.pictures.folder / f"{list(game.pictures)[-1]}.jpg", (number, number))
    assert [service.store.pictures.get(picture) is not None for picture in game.pictures] == [
        False,
        False,
        True,
        True,
        True,
    ]
    assert [seat.total for seat in game.state.seats] == [200, 200]
    assert service.store.pictures.get("../farklecam") is None


def test_a_picture_that_cannot_be_saved_does_not_cost_the_throw(service: Service, game_id: str) -> None:
    service.store.pictures.folder.write_text("in the way")
    origin = service.see(game_id, sighting("1 2 3 3 4 6", jpeg=b"x")).state.open_throw.origin
    assert (origin.source, origin.picture) == ("camera", "")


def test_correcting_a_finished_game_leaves_the_table_where_it_is(service: Service, game_id: str) -> None:
    service.play(game_id, "score 5000")
    tonight = service.create_game(PRESETS["classic"], ["Cy"]).id
    service.play(game_id, "edit 1 score 5050")
    service.update_settings(game_id, {"timer_seconds": 30})
    assert service.store.current_game().id == tonight
    service.play(game_id, "edit 1 score 500")
    assert service.store.current_game().id == tonight
    with pytest.raises(IllegalMove, match="Resume this one"):
        service.tap(game_id, "farkle", None, None)
    service.play(game_id, "farkle")
    assert service.store.current_game().id == tonight
    service.play(game_id, "resume")
    assert service.store.current_game().id == game_id


def test_a_new_game_comes_to_the_table_after_the_clock_is_put_back(
    service: Service, game_id: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("time.time", lambda: 1000.0)
    assert service.create_game(PRESETS["classic"], ["Cy"]).id == service.store.current_game().id != game_id
    assert service.waits_for(service.store.current_game()) == ""


def test_an_answer_sent_twice_counts_once(service: Service, game_id: str, folder: Path) -> None:
    (question,) = service.see(game_id, sighting("1 2 3 3 4 6?5")).questions
    answered = service.play(game_id, f"answer {question.id} no", key="tap")
    service.store.close()
    with Service(folder) as restarted:
        again = restarted.play(game_id, f"answer {question.id} no", key="tap")
    assert (again.version, again.revision, again.questions) == (answered.version, answered.revision, ())
