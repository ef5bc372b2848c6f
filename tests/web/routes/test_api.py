"""The public routes."""

from typing import Any

import pytest
from flask.testing import FlaskClient

from benchmarks.client import call, events, open_stream
from tests.support.server import Server
from web import limits
from web.parts import Parts


@pytest.fixture
def game(client: FlaskClient) -> str:
    """The new game's address."""
    return client.post("/api/games", json={"rules": "classic", "players": ["Ann", "Bo"]}).location


def test_a_new_game_has_the_promised_state(client: FlaskClient) -> None:
    reply = client.post("/api/games", json={"rules": "spicy", "players": ["Bo", "Ann"], "options": {"target": 1000}})
    state = reply.get_json()
    assert reply.status_code == 201
    assert [(player["name"], player["total"]) for player in state["players"]] == [("Bo", 0), ("Ann", 0)]
    assert (state["current"], state["turn_points"], state["dice_to_roll"], state["winner"]) == ("Bo", 0, 6, None)
    assert state["rules"]["options"]["target"] == 1000
    assert client.get(f"/api/games/{state['id']}").get_json() == state


def test_moves_score_and_reach_the_record(client: FlaskClient, game: str) -> None:
    state = client.get(game).get_json()
    seen = []
    for move in ("roll 1 5 3 3 4 6", "keep 1 5", "bank"):
        before = state["version"]
        state = client.post(f"{game}/moves", json={"move": move, "version": before, "key": move}).get_json()
        assert state["version"] > before
        seen.append((state["current"], state["turn_points"], state["dice_to_roll"], state["players"][0]["total"]))
    assert seen == [("Ann", 0, 6, 0), ("Ann", 150, 4, 0), ("Bo", 0, 6, 150)]
    record = client.get(f"{game}/record")
    assert record.content_type == "text/plain; charset=utf-8"
    assert record.text.split("\n")[-4:] == ["roll 1 5 3 3 4 6", "keep 1 5", "bank", ""]


def test_a_stale_version_is_409_and_an_illegal_move_422(client: FlaskClient, game: str) -> None:
    state = client.post(f"{game}/moves", json={"move": "roll 1 5 3 3 4 6", "version": 0, "key": "a"}).get_json()
    stale = client.post(f"{game}/moves", json={"move": "keep 3", "version": 0, "key": "b"})
    illegal = client.post(f"{game}/moves", json={"move": "keep 3", "version": state["version"], "key": "c"})
    assert (stale.status_code, illegal.status_code) == (409, 422)
    assert "3 does not" in illegal.get_json()["error"]
    assert client.get(game).get_json() == state


def test_a_repeated_key_changes_nothing_even_after_a_restart(server: Server) -> None:
    game = server.start_game()
    move = {"move": "score 350", "version": 0, "key": "once"}
    first = call(server.port, f"/api/games/{game}/moves", move)
    server.restart()
    assert call(server.port, f"/api/games/{game}/moves", move | {"version": 99}) == first
    assert server.totals(game) == {"Ann": 350, "Bo": 0}


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_sent_again(
    client: FlaskClient, parts: Parts, game: str
) -> None:
    def allow_writing(allowed: bool) -> None:
        with parts.store.reading() as connection:
            connection.execute(f"PRAGMA query_only = {not allowed}")

    move = {"move": "score 350", "version": 0, "key": "same"}
    allow_writing(False)
    refused = client.post(f"{game}/moves", json=move)
    assert (refused.status_code, client.get(game).get_json()["version"]) == (503, 0)
    assert "read-only" in refused.get_json()["error"]
    allow_writing(True)
    assert client.post(f"{game}/moves", json=move).get_json()["players"][0]["total"] == 350


def test_the_list_is_paged_newest_first(client: FlaskClient) -> None:
    made = [client.post("/api/games", json={"rules": "classic", "players": ["A"]}).get_json()["id"] for _ in range(25)]
    first = client.get("/api/games").get_json()
    second = client.get("/api/games", query_string={"cursor": first["next"]}).get_json()
    assert [game["id"] for game in first["games"] + second["games"]] == made[::-1]
    assert second["next"] is None


def test_each_event_is_a_whole_state(server: Server) -> None:
    game = server.start_game()
    with open_stream(server.port, f"/api/games/{game}/events") as stream:
        states = events(stream)
        assert stream.headers.get_content_type() == "text/event-stream"
        assert next(states) == server.state(game)
        after = server.play(game, "score 500")
        assert next(states) == after


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"players": []}, 422, "1 to 12"),
        ({"players": ["Ann", "ann"]}, 422, "Two players"),
        ({"players": ["Ann", " "]}, 422, "empty"),
        ({"players": ["A\nnn"]}, 422, "control character"),
        ({"players": "Ann"}, 400, "a list"),
        ({"players": [1]}, 400, "a list of text"),
        ({"players": ["\ud800"]}, 400, "Unicode"),
        ({"rules": "poker"}, 422, "no rules called"),
        ({"rules": None}, 400, '"rules"'),
        ({"options": {"target": True}}, 422, "whole number"),
        ({"options": {"x": [[[[[[[[[]]]]]]]]]}}, 400, "nested"),
        ({"padding": "x" * limits.BODY_BYTES}, 413, "too much"),
    ],
)
def test_a_bad_game_is_refused_by_name(client: FlaskClient, change: dict[str, Any], status: int, words: str) -> None:
    reply = client.post("/api/games", json={"rules": "classic", "players": ["Ann"]} | change)
    assert reply.status_code == status
    assert words in reply.get_json()["error"]
    assert client.get("/api/games").get_json()["games"] == []


@pytest.mark.parametrize(
    "body", ["", "{", "[]", "[" * 60_000, '{"move": "bank", "version": true}', "9" * 9000], ids=len
)
def test_a_malformed_body_is_400(client: FlaskClient, game: str, body: str) -> None:
    reply = client.post(f"{game}/moves", data=body, content_type="application/json")
    assert (reply.status_code, list(reply.get_json())) == (400, ["error"])


@pytest.mark.parametrize("path", ["/api/games/no", "/api/games/no/record", "/api/games/no/events", "/api/no"])
def test_what_is_not_there_is_404(client: FlaskClient, path: str) -> None:
    reply = client.get(path)
    assert (reply.status_code, list(reply.get_json())) == (404, ["error"])
