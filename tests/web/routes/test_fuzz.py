"""Nonsense sent to every route gets a refusal, never a crash."""

import json
from typing import Any

import pytest
from flask import Flask
from flask.testing import FlaskClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.routes import routes_of
from web.parts import Parts

# Choosing a camera opens whatever it is given, so it is tested with chosen sources only.
NOT_FUZZED = ("/_/camera/source", "/_/camera/webcams")
FIELDS = [
    *("move", "version", "key", "rules", "players", "options", "settings", "name", "plays", "target", "seat"),
    *("cursor", "game", "address", "code", "next", "player", "page", "area", "into"),
]
VERBS = "roll keep kept choose bank score edit strike insert fix rekeep edit-turn was since answer order rename remove"
WORDS = ["1", "2", "5r", "7", "0", "-1", "9" * 30, "²", "Ann", "Bo", ",", ";", '"', "left", "after", "dice", "\0", "#"]

moves = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS.split()),
    st.lists(st.sampled_from(WORDS + VERBS.split()[:6]), max_size=5),
)
texts = st.sampled_from([*WORDS, "", "classic", "spicy", "\ud800", "x" * 5000]) | st.text(max_size=8) | moves
values = st.recursive(
    st.none() | st.booleans() | st.sampled_from([0, 1, -1, 2**63, 10**40, 0.5, float("nan")]) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3),
    max_leaves=4,
)
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def game(client: FlaskClient) -> str:
    state = client.post("/api/games", json={"rules": "spicy", "players": ["Ann", "Bo"]}).get_json()
    for move in ("roll 1 5r 3 3 4 6", "bank", "kept 1"):
        assert client.post(f"/api/games/{state['id']}/moves", json={"move": move}).status_code == 200
    return str(state["id"])


@settings(seeded, max_examples=40)
@given(changes=st.dictionaries(st.sampled_from(FIELDS), values, min_size=1, max_size=6), known_game=st.booleans())
def test_no_route_crashes(
    app: Flask, client: FlaskClient, parts: Parts, game: str, changes: dict[str, Any], known_game: bool
) -> None:
    fields = {"rules": "classic", "players": ["Ann"], "move": "kept 5", "name": "Ours"} | changes
    query = {name: str(value).encode(errors="replace") for name, value in changes.items()}
    for route in routes_of(app):
        if route.pattern.startswith(NOT_FUZZED):
            continue
        path = route.path(game if known_game else "%00%ff" + "9" * 30)
        for body in [json.dumps(fields), query] if route.method == "POST" else [None]:
            with client.open(path, method=route.method, query_string=query, data=body) as reply:
                assert reply.status_code < 500, route
        parts.service.restore_game(game)  # in case that route deletes it


@settings(seeded, max_examples=300)
@given(move=moves)
def test_no_move_crashes(client: FlaskClient, game: str, move: str) -> None:
    for path in (f"/_/games/{game}/preview", f"/api/games/{game}/moves"):
        assert client.post(path, json={"move": move}).status_code in (200, 404, 409, 422)
