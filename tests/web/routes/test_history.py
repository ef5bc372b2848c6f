"""What the history and coach routes refuse, and pages of games that are out of the ordinary."""

import io
import re

import pytest
from flask.testing import FlaskClient

from scorekeeper.rules.presets import rules_named
from scorekeeper.view.race_chart import race_chart
from web.parts import Parts


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "roll 1 2 3 3 4 6",
        "farkle\n" * 6,
        "score 300\nadd Cy\nskip\nkept 1\nremove Cy\norder Bo, Ann\npass\nscore 0",
        "score 10000000\nscore 300",
        "remove Bo\nscore 10000",
    ],
)
def test_every_page_of_an_odd_game_opens(parts: Parts, client: FlaskClient, moves: str) -> None:
    parts.service.import_file(io.BytesIO(f"id odd\nrules zilch\nplayers Ann, Bo\n{moves}".encode()))
    ann = parts.store.game("odd").state.seats[0].person
    for path in ("/history", "/history/games/odd", "/history/games/odd/review", "/players", f"/players/{ann}"):
        assert re.search("Ann|There is nothing to judge", client.get(path).text), path


def test_the_chart_keeps_totals_below_zero_and_past_the_target_in_view() -> None:
    chart = race_chart([(-500, 0), (-500, 12_000)], seats=2, target=10_000)
    heights = [[float(point.split(",")[1]) for point in line.split()] for line in chart.lines]
    assert 0 < heights[1][-1] < chart.target < chart.grid[0] == heights[0][0] < heights[0][-1] < 100


def test_a_bad_date_or_an_unknown_player_gets_a_clear_page(client: FlaskClient) -> None:
    assert "Write the date like 2025-12-31" in client.get("/history?from=31/12/2025").text
    assert "No game matches" in client.get("/history?player=nobody&page=x").text
    assert client.get("/players/nobody").status_code == 404


def test_virtual_dice_are_thrown_once_and_only_for_a_seat_that_uses_them(parts: Parts, client: FlaskClient) -> None:
    game = parts.service.create_game(rules_named("zilch"), ["Ann"]).id
    throw = f"/_/games/{game}/throw"
    assert client.post(throw, json={"version": 0}).json == {"error": "Ann does not play with virtual dice"}
    parts.service.play(game, "plays Ann, virtual")
    assert [client.post(throw, json={"version": 1}).status_code for _ in range(2)] == [200, 409]
    assert [thrown.origin.source for thrown in parts.store.game(game).state.turn.throws] == ["virtual"]


def test_advice_does_not_wait_for_winning_chances(parts: Parts, client: FlaskClient) -> None:
    game = parts.service.create_game(rules_named("classic", {"target": 300}), ["Ann", "Bo"]).id
    advice = client.get(f"/_/games/{game}/advice").get_json()
    assert (advice["aim_text"], advice["solving"]) == ("Playing for points. Banking 300 wins.", True)
