import pytest

from scorekeeper.errors import BadInput, CannotBank, GameOver, IllegalKeep, IllegalMove, WrongDiceCount
from tests.scorekeeper.playing import FARKLE, Table


def test_combinations_do_not_stack_across_throws() -> None:
    table = Table().play("roll 5 2 3 3 4 6", "keep 5", "roll 5 5 2 3 4")
    assert table.standing == ([0, 0], "Ann", 50)
    assert table.play("bank").standing == ([150, 0], "Bo", 0)


def test_a_farkle_loses_the_turn_but_not_the_total() -> None:
    table = Table().play("score 300", "farkle", "kept 1 1 1", "roll 2 3 4")
    assert table.standing == ([300, 0], "Bo", 0)
    assert table.events == ["throw", "farkle", "next"]


def test_six_dice_with_nothing_to_keep_can_score_and_give_hot_dice() -> None:
    table = Table("zilch").play(f"roll {FARKLE}", f"keep {FARKLE}")
    assert (table.standing, table.state["dice_to_roll"]) == (([0, 0], "Ann", 500), 6)
    assert table.events == ["keep", "hot_dice"]


@pytest.mark.parametrize(
    ("before", "move", "error", "reason"),
    [
        ([], "keep 1", IllegalKeep, "no throw to keep from"),
        ([], "bank", CannotBank, "nothing to bank"),
        ([], "roll 1 2 3", WrongDiceCount, "6 dice to throw, not 3"),
        ([], "stakes", IllegalMove, "High Stakes is off"),
        ([], "score 325", IllegalMove, "multiple of 50"),
        ([], "score 99999999950", IllegalMove, "up to 10,000,000"),
        ([], "score -50", BadInput, "whole number"),
        ([], "roll 4r 4r 1 2 3 5", IllegalMove, "Two red 4s"),
        ([], "roll 123456", BadInput, "space between dice"),
        ([], "dance", BadInput, "not a move"),
        ([], "undo", IllegalMove, "nothing to undo"),
        ([], "kept 1; bank; bank", CannotBank, "Bo has nothing"),
        (["roll 1 2 3 3 5r 6"], "keep 1 2", IllegalKeep, "and 2 does not"),
        (["roll 1 2 3 3 5r 6"], "keep 1 1", IllegalKeep, "the throw was"),
        (["roll 1 2 3 3 5r 6"], "choose 5", IllegalKeep, "the throw was"),
        (["roll 1 2 3 3 5r 6"], "roll 1 2 3 4 5", IllegalMove, "must first keep"),
        (["kept 1 1 1 5"], "kept 5 5 5", WrongDiceCount, "2 dice"),
        (["pause"], "score 50", IllegalMove, "paused"),
    ],
)
def test_illegal_moves_are_refused_with_the_reason(
    before: list[str], move: str, error: type[Exception], reason: str
) -> None:
    with pytest.raises(error, match=reason):
        Table("spicy").play(*before, move)


def test_opening_and_least_bank() -> None:
    table = Table("boxed", min_bank=300).play("kept 4 4 4")
    with pytest.raises(CannotBank, match="needs 500"):
        table.play("bank")
    table.play("pass", "score 500", "score 0")
    with pytest.raises(CannotBank, match="at least 300"):
        table.play("score 250")
    assert table.play("score 300").totals == [0, 800]


def test_hot_dice_that_must_be_thrown() -> None:
    table = Table(hot_dice="must").play("roll 1 1 1 5 5 5")
    assert [keep["can_bank"] for keep in table.state["throw"]["keeps"][:2]] == [False, True]
    with pytest.raises(CannotBank, match="must throw"):
        table.play("bank")
    assert table.play("keep 1 1 1 5 5 5", "kept 1", "bank").totals == [2600, 0]


def test_every_third_farkle_running_costs_points() -> None:
    table = Table("zilch", "Ann").play("farkle", "farkle", "score 300", "farkle", "farkle")
    assert table.totals == [300]
    assert table.play("farkle").totals == [-200]
    assert "penalty" in table.events
    assert table.play("farkle", "farkle").totals == [-200]


def test_the_first_to_bank_the_target_wins_at_once() -> None:
    table = Table().play("score 4950", "farkle", "kept 1")
    assert (table.state["winner"], table.state["bank"]["wins"]) == (None, True)
    assert table.play("bank").standing == ([5050, 0], None, 0)
    assert table.state["events"][-1] == {"kind": "win", "player": "Ann", "points": 5050, "text": "Ann wins with 5,050!"}
    with pytest.raises(GameOver, match="Ann won"):
        table.play("score 50")


def test_the_last_round_gives_the_others_one_turn_and_never_restarts() -> None:
    table = Table("spicy", "Ann Bo Cy", target=1000).play("farkle", "score 1000")
    assert table.state["last_round"] == {
        "kind": "last_round",
        "leader": "Bo",
        "to_beat": 1000,
        "to_play": ["Cy", "Ann"],
    }
    assert [player["needs"] for player in table.state["players"]] == [1050, 0, 1050]
    assert table.play("score 1200", "score 1100").state["winner"] == "Cy"


def test_equal_turns_ends_with_the_round() -> None:
    table = Table(players="Ann Bo Cy", finish="equal_turns")
    assert table.play("farkle", "score 5000").state["current"] == "Cy"
    assert table.play("farkle").state["winner"] == "Bo"
    assert Table(finish="equal_turns").play("farkle", "score 5000").state["winner"] == "Bo"


def test_a_tie_goes_to_the_total_that_stood_longest() -> None:
    assert Table("spicy", target=1000).play("farkle", "score 1000", "score 1000").state["winner"] == "Bo"


def test_a_playoff_goes_on_until_one_leads() -> None:
    table = Table("spicy", "Ann Bo Cy", target=1000, tie="playoff").play("score 1000", "farkle", "score 1000")
    assert "playoff" in table.events
    assert table.play("score 100", "score 100").state["last_round"]["to_play"] == ["Ann", "Cy"]
    assert table.play("farkle", "score 50").state["winner"] == "Cy"


@pytest.mark.parametrize(
    ("option", "moves", "totals"),
    [
        ("on", ["roll 1 2", "bank"], [600, 700]),
        ("on", ["roll 2 3"], [0, 0]),
        ("on", ["farkle"], [0, 0]),
        ("on", ["kept 1", "farkle"], [600, 0]),
        ("on", ["roll 1 2", "farkle"], [600, 0]),
        ("on", ["score 750 left 1", "stakes", "roll 2"], [600, 0]),
        ("safe", ["roll 2 3"], [600, 0]),
    ],
)
def test_high_stakes(option: str, moves: list[str], totals: list[int]) -> None:
    table = Table("spicy", high_stakes=option).play("score 600 left 2")
    assert table.state["stakes"]["risk"] == (600 if option == "on" else 0)
    assert table.play("stakes", *moves).totals == totals


@pytest.mark.parametrize("before", [["score 600"], ["kept 1", "farkle"], ["score 600 left 2", "kept 1"]])
def test_when_there_are_no_stakes(before: list[str]) -> None:
    with pytest.raises(IllegalMove, match="no stakes"):
        Table("spicy", high_stakes="on").play(*before, "stakes")


def test_inherited_points_open_and_a_lost_only_bank_closes() -> None:
    table = Table("boxed", high_stakes="on").play("score 500 left 2", "stakes", "kept 5", "bank", "stakes", "farkle")
    assert [(player["total"], player["opened"]) for player in table.state["players"]] == [(500, True), (0, False)]


def test_the_last_round_runs_on_when_the_leader_falls() -> None:
    table = Table("spicy", "Ann Bo Cy", target=1000, high_stakes="on")
    table.play("score 1000 left 1", "stakes", "farkle", "score 50")
    assert (table.totals, table.state["winner"]) == ([0, 0, 50], "Cy")


def test_tapping_dice_changes_the_keep_again_and_again() -> None:
    table = Table().play("roll 5 2 1 3 3 6", "choose 1", "choose 5")
    assert table.state["throw"]["kept_positions"] == [0]
    assert (table.state["bank"]["label"], table.events) == ("Bank 50 for Ann", ["keep"])
    assert table.play("undo").state["turn_points"] == 100


def test_the_page_is_told_every_legal_keep_best_first() -> None:
    keeps = Table("spicy").play("kept 1 1 5", "roll 5r 2 1").state["throw"]["keeps"]
    assert [(keep["positions"], keep["turn_points"], keep["dice_left"]) for keep in keeps] == [
        ([0, 2], 450, 1),
        ([2], 350, 2),
        ([0], 350, 2),
    ]
