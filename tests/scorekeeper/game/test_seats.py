import pytest

from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.formats.shapes import checked
from scorekeeper.game.game import Player, new_game
from scorekeeper.rules.presets import PRESETS
from tests.scorekeeper.playing import Table


def names(table: Table) -> list[str]:
    return [player["name"] for player in table.state["players"]]


@pytest.mark.parametrize(
    ("turns", "leaver", "current"), [(0, "Ann", "Bo"), (1, "Bo", "Cy"), (2, "Cy", "Ann"), (1, "Ann", "Bo")]
)
def test_removing_a_player_leaves_the_turn_with_the_right_seat(turns: int, leaver: str, current: str) -> None:
    table = Table(players="Ann Bo Cy").play(*["score 50"] * turns, "kept 1", f"remove {leaver}")
    assert table.state["current"] == current
    assert leaver not in names(table)


def test_removing_the_current_player_in_the_last_round() -> None:
    table = Table("spicy", "Ann Bo Cy Di", target=500).play("farkle", "farkle", "score 500", "remove Di")
    assert table.state["last_round"]["to_play"] == ["Ann", "Bo"]
    assert table.play("farkle", "remove Bo").state["winner"] == "Cy"


def test_a_leader_who_leaves_cannot_win() -> None:
    table = Table("spicy", "Ann Bo Cy", target=500).play("score 500", "remove Ann", "score 50", "score 100")
    assert table.state["winner"] == "Cy"


def test_someone_who_left_comes_back_with_their_total() -> None:
    table = Table(players="Ann Bo Cy").play("score 300", "remove ann", "add Di", "add ANN")
    assert (names(table), table.totals) == (["Bo", "Cy", "Di", "Ann"], [0, 0, 0, 300])


def test_a_newcomer_gets_a_turn_in_the_last_round() -> None:
    table = Table("spicy", target=500).play("score 500", "add Cy", "farkle", "score 600")
    assert table.state["winner"] == "Cy"


def test_reordering_keeps_the_current_player_once_play_has_begun() -> None:
    table = Table(players="Ann Bo Cy").play("order Cy, Ann, Bo")
    assert table.state["current"] == "Cy"
    table.play("skip", "order Bo, Ann, Cy")
    assert (table.state["current"], table.state["next"]) == ("Ann", "Cy")


def test_rename_away_and_ways_to_play() -> None:
    table = Table().play("score 50", 'rename Ann, "Ann, Jr; #1"', "away Bo", "plays Bo, coach")
    assert [(p["name"], p["total"], p["away"], p["plays"]) for p in table.state["players"]] == [
        ("Ann, Jr; #1", 50, False, "real"),
        ("Bo", 0, True, "coach"),
    ]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["add bo"], "already playing"),
        (["rename Ann, BO"], "already called Bo"),
        (["remove Cy"], "Nobody in this game"),
        (["remove Ann", "remove Bo"], "only player left"),
        (["order Ann"], "every player once"),
        (["kept 1", "turn Bo"], "middle of a turn"),
        ([f"add P{number}" for number in range(11)], "at most 12"),
    ],
)
def test_refused_seat_changes(moves: list[str], reason: str) -> None:
    with pytest.raises(IllegalMove, match=reason):
        Table().play(*moves)


@pytest.mark.parametrize(
    "players",
    [[], "Ann", [""], [" \u200b"], ["Ann", " ann "], ["A\nB"], ["\ud800"], ["A" * 41], [7], list("ABCDEFGHIJKLM")],
    ids=ascii,
)
def test_refused_players(players: list[str]) -> None:
    with pytest.raises(BadInput):
        new_game(PRESETS["classic"], checked(players, list[str | Player]))


def test_pause_and_abandon_are_not_undone_as_moves() -> None:
    table = Table().play("score 50", "pause")
    assert table.state["status"] == "paused"
    assert table.play("resume", "undo").totals == [0, 0]
    assert table.play("abandon").state["status"] == "abandoned"
    assert table.play("resume", "redo").totals == [50, 0]
