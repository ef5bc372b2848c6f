"""The rules that families bring, and the moves that bend a game, as records."""

import pytest

from scorekeeper.errors import BadRecord
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.view.table import state_json
from tests.scorekeeper.playing import Table, through_json


def played(lines, players="Ann, Bo"):
    rules, *moves = lines.split("; ")
    game = read_record("\n".join([f"rules {rules}", f"players {players}", *moves]))
    for copy in (read_record(write_record(game)), through_json(game)):
        assert copy.state.seats == game.state.seats
    state = state_json(game)
    return [player["total"] for player in state["players"]], state["current"], state["winner"]


@pytest.mark.parametrize(
    ("lines", "totals", "current", "winner"),
    [
        ("five_dice; roll 1 2 3 4 5; keep 1 2 3 4 5; roll 1 2 2 3 4; bank", [1600, 0], "Bo", None),
        ("five_dice; set high_stakes on; score 500 left 0; stakes; roll 1 2 2 3 4; bank", [500, 600], "Ann", None),
        ("classic; set finish exact; score 4900; farkle; roll 1 1 5 2 3 4; bank", [5000, 0], None, "Ann"),
        (
            "classic; set finish exact; set three_farkles 500; score 4900; pass; farkle; pass; farkle; pass; score 150",
            [4900, 0],
            "Bo",
            None,
        ),
        ("classic; set finish welfare; score 4900; score 100; score 300", [4900, 400], "Bo", None),
        ("classic; set finish welfare; score 4900; score 4700; score 300", [4900, 4700], "Bo", None),
        ("classic; set finish until_unbeaten; score 5000; score 5000", [5000, 5000], None, "Ann"),
        ("classic; set finish until_unbeaten; score 5000; score 5050; score 100; farkle", [5100, 5050], None, "Ann"),
        ("classic; set add_to_set on; kept 3 3 3; roll 3 2 4; keep 3; roll 3 6; bank", [1200, 0], "Bo", None),
        ("classic; set add_to_set on; kept 3 3 3; kept 1 1 5; roll 3 2 2 4 4 6", [0, 0], "Bo", None),
        ("classic; set add_to_set on; set high_stakes on; kept 3 3 3; bank; stakes; roll 3 2 4", [0, 0], "Ann", None),
        ("classic; set add_to_set on; set long_sets flat; kept 1 1 1; kept 1; bank", [1100, 0], "Bo", None),
        ("ten_thousand; set six_ones wins; score 9000; roll 1 1 1 1 1 1; bank", [9000, 8000], None, "Bo"),
        ("boxed; set six_ones wins; kept 1 1 1 1 1 1; bank", [3000, 0], None, "Ann"),
        ("zilch; set toxic_twos on; roll 2 2 2 2 1 5", [0, 0], "Bo", None),
        (
            "classic; set first_farkle 100; farkle; kept 1; farkle; farkle later; roll 2 2 3 3 4 6",
            [-100, -100],
            "Ann",
            None,
        ),
        (
            "classic; set first_farkle 100; set three_farkles 500; farkle; pass; farkle; pass; farkle",
            [-800, 0],
            "Bo",
            None,
        ),
        ("classic; set first_farkle 500; set floor zero; score 300; farkle; farkle", [0, 0], "Bo", None),
        ("classic; kept 1 1 1; bank; change three_ones 300; kept 1 1 1; bank", [1000, 300], "Ann", None),
        ("classic; score 3500; score 4000; change target 3000", [3500, 4000], None, "Bo"),
        ("boxed; score 3500; score 500; change target 3,000", [3500, 500], "Bo", None),
        ("boxed; score 10000; change target 15000; farkle; score 500", [10500, 0], "Bo", None),
        ("classic; adjust Bo, 6,000; farkle; farkle; adjust Ann, -200", [-200, 6000], "Ann", None),
        ("classic; adjust Bo, 6000; farkle; score 50", [0, 6050], None, "Bo"),
        ("classic; score 300; kept 1 1 1; end", [300, 0], None, "Ann"),
        ("classic; score 300; end round; score 350", [300, 350], None, "Bo"),
        ("classic; score 300; farkle; end round; farkle", [300, 0], "Bo", None),
        ("classic; set tie playoff; score 300; end round; score 300", [300, 300], "Ann", None),
        ("classic; result Bo, 3100 3100", [3100, 3100], None, "Bo"),
    ],
)
def test_a_record_plays_by_its_rules(lines, totals, current, winner):
    assert played(lines) == (totals, current, winner)


def test_welfare_goes_to_the_next_to_play_of_the_lowest():
    assert played(
        "classic; set finish welfare; farkle; score 6000; farkle; farkle; score 4900; farkle; farkle; score 200",
        "A, B, C",
    )[0] == [0, 4900, 200]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("five_dice; roll 1 2 3 4 5 6", "5 dice to throw"),
        ("five_dice; score 500 left 6", "5 dice"),
        ("classic; set finish exact; set high_stakes on; score 6000 left 2; stakes", "no stakes"),
        ("classic; set toxic_twos on; kept 2 2 2 2", "2s are a farkle"),
        ("classic; kept 1; change target 3000", "between turns"),
        ("classic; change dice 5", "cannot change"),
        ("boxed; change target 300", "more than the target"),
        ("classic; set finish exact; score 3000; change target 3000", "exactly"),
        ("classic; set finish exact; adjust Bo, 5000", "exactly"),
        ("classic; adjust Bo, 30", "multiples of 50"),
        ("classic; adjust Bo", "adjust Bo, 500"),
        ("classic; end it", "end round"),
        ("classic; result Ann, 100 200", "Bo has more"),
    ],
)
def test_a_move_that_cannot_be_names_its_cause(lines, cause):
    with pytest.raises(BadRecord, match=cause):
        played(lines)


def test_the_camera_follows_five_dice_and_dice_that_join_a_set():
    table = Table("five_dice", opening=0, add_to_set="on").see("3 3 3 2 4").see("3 6", lying="3 3 3").see("1 2 2 4 6")
    assert (table.totals, table.state["current"], table.asked) == ([600, 0], "Bo", None)


def test_the_camera_infers_the_bank_that_does_not_pass_an_exact_target():
    table = Table(finish="exact").play("score 4800", "farkle").see("1 1 1 2 3 4")
    assert table.state["last_bank"]["text"] == "Bank 200 and Ann wins"
