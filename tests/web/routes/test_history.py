"""What the history and coach routes refuse, and pages of games that are out of the ordinary."""

import io
import re
from itertools import pairwise

import pytest
from flask.testing import FlaskClient

from scorekeeper.formats.records import read_record
from scorekeeper.rules.presets import rules_named
from scorekeeper.view.finish import best_moments
from scorekeeper.view.race_chart import race_chart, spread
from scorekeeper.view.recap import recap_of
from web.parts import Parts


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "roll 1 2 3 3 4 6",
        "farkle\n" * 6,
        "score 300\nadd Cy\nskip\nkept 1\nremove Cy\norder Bo, Ann\npass\nscore 0",
        "score 10000000\nscore 300",
        "end",
        "result Ann, 500 500 shared",
        "team Ann, Bo\nkept 1 1 1\nbank\nend",
        "remove Bo\nscore 10000",
    ],
)
def test_every_page_of_an_odd_game_opens(parts: Parts, client: FlaskClient, moves: str) -> None:
    parts.service.import_file(io.BytesIO(f"id odd\nrules zilch\nplayers Ann, Bo\n{moves}".encode()))
    ann = parts.store.game("odd").state.seats[0].person
    for path in ("/history", "/history/games/odd", "/history/games/odd/review", "/players", f"/players/{ann}"):
        assert re.search("Ann|There is nothing to judge", client.get(path).text), path


def test_the_chart_keeps_totals_below_zero_and_past_the_target_in_view() -> None:
    chart = race_chart(read_record("rules zilch\nplayers Ann, Bo\nfarkle\nadjust Ann, -500\nscore 12000"))
    heights = [[float(point.split(",")[1]) for point in line.points.split()] for line in chart.lines]
    assert 0 < heights[1][-1] < chart.target_at < chart.grid[0] == heights[0][0] < heights[0][-1] < 100


@pytest.mark.parametrize("ends", [[98.0] * 12, [5.0] * 12, [50.0, 51.0, 10.0, 97.0, 98.0, 49.0, 50.0]])
def test_no_label_of_the_chart_covers_another(ends: list[float]) -> None:
    places = [place for _, place in sorted(zip(ends, spread(ends), strict=True))]
    assert all(below - above > 7 for above, below in pairwise(places))
    assert 0 <= places[0] < places[-1] <= 98


def test_a_latecomers_start_is_on_the_sheet_and_begins_their_line(parts: Parts, client: FlaskClient) -> None:
    record = "id late\nrules classic\nplayers Ann, Bo\nscore 900\nscore 800\nadd Cy\nadjust Cy, 800\nturn Cy\nscore 300"
    parts.service.import_file(io.BytesIO(record.encode()))
    assert "<td><small>started with 800</small><span>+300</span><b>1,100</b>" in client.get("/history/games/late").text
    assert race_chart(parts.store.game("late")).lines[2].points.startswith("66.67,")


def test_a_latecomer_was_not_behind_before_joining() -> None:
    game = read_record(
        "rules classic\nplayers Ann, Bo\nscore 3000\nfarkle\nadd Cy\nadjust Cy, 3000\nturn Cy\nscore 2000"
    )
    assert game.state.winners == (2,)
    assert [title for title, _ in best_moments(game.state, recap_of(game))] == ["Best turn"]


def test_the_sample_spreadsheet_imports(client: FlaskClient) -> None:
    reply = client.post("/_/history/import", data=client.get("/_/history/sample.csv").data).get_json()
    assert [game["winners"] for game in reply["games"]] == [["Ann"], ["Bo"], ["Ann", "Cy"]]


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
