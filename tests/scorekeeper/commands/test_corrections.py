import pytest

from scorekeeper.commands.play import play
from scorekeeper.errors import IllegalMove
from scorekeeper.game import game as game_module
from scorekeeper.view.preview import preview_json
from tests.scorekeeper.playing import FARKLE, Table


def test_undoing_a_win_reopens_the_game_and_redo_wins_it_again() -> None:
    table = Table().play("score 5000", "undo")
    assert (table.state["status"], table.standing) == ("playing", ([0, 0], "Ann", 0))
    assert table.play("redo").state["winner"] == "Ann"
    assert table.state["version"] == 3


def test_moves_sent_together_are_undone_together_and_a_new_move_ends_redo() -> None:
    table = Table().play("kept 1 5; bank")
    assert table.play("undo").standing == ([0, 0], "Ann", 0)
    assert table.news == "Undone: Ann keeps 1, 5: 150. Undone: Ann banks 150, making 150. Ann’s turn."
    assert not table.play("farkle").state["can_redo"]


def test_an_edit_is_previewed_then_made_then_undone() -> None:
    table = Table().play("score 300", "score 400", "score 500")
    preview = preview_json(table.game, play(table.game, "edit 1 score 4500"))
    assert preview["changes"] + preview["warnings"] == ["Ann goes from 800 to 5,000.", "The game ends, and Ann wins."]
    assert table.totals == [800, 400]
    assert table.play("edit 1 score 4500").state["winner"] == "Ann"
    assert table.play("undo").totals == [800, 400]


def test_moves_that_an_edit_makes_illegal_are_kept_as_conflicts() -> None:
    table = Table().play("score 300", "score 400", "edit 1 score 5000")
    (conflict,) = table.state["conflicts"]
    assert (conflict["entry"], conflict["move"], conflict["reason"]) == (2, "score 400", "The game is over: Ann won")
    assert table.play("edit 1 score 50").totals == [50, 400]
    assert table.state["conflicts"] == []


def test_a_throw_corrected_to_a_farkle_does_not_hand_its_turn_to_the_next_player() -> None:
    table = Table().play("roll 1 2 3 3 4 6", "keep 1", "kept 5", "bank", "score 400", f"fix 1 {FARKLE}")
    assert table.standing == ([0, 400], "Ann", 0)
    assert [conflict["entry"] for conflict in table.state["conflicts"]] == [2, 3, 4]


def test_a_farkle_corrected_to_a_score_is_banked() -> None:
    table = Table().play(f"roll {FARKLE}", "score 400", "fix 1 1 2 3 3 4 6")
    assert (table.standing, table.state["conflicts"]) == (([100, 400], "Ann", 0), [])


def test_a_turn_that_becomes_illegal_is_still_that_players_turn() -> None:
    table = Table("boxed").play("score 500", "score 600", "score 100", "score 200", "edit 1 farkle")
    assert table.standing == ([0, 800], "Ann", 0)
    assert [conflict["entry"] for conflict in table.state["conflicts"]] == [3]


def test_striking_a_throw_leaves_the_rest_of_its_turn() -> None:
    assert Table().play("kept 1", "kept 5", "bank", "score 400", "strike 1").totals == [50, 400]


@pytest.mark.parametrize(
    ("correction", "totals"),
    [
        ("strike-turn 3", [100, 0, 400]),
        ("drop-turn 3", [100, 400, 0]),
        ("edit-turn 3 score 750", [100, 750, 400]),
        ("edit-turn 2 kept 1; kept 5; kept 5; bank", [100, 200, 400]),
        ("insert 4 kept 1", [100, 250, 400]),
        ("insert 2 score 900", [500, 900, 150]),
        ("rekeep 2 5", [100, 50, 400]),
        ("since 2 Cy", [500, 0, 150]),
        ("was 2 Ann", [250, 0, 400]),
    ],
)
def test_corrections(correction: str, totals: list[int]) -> None:
    table = Table(players="Ann Bo Cy").play("score 100", "roll 1 5 2 2 3 3", "keep 1 5", "bank", "score 400")
    assert (table.play(correction).totals, table.state["conflicts"]) == (totals, [])
    assert table.play("undo").totals == [100, 150, 400]


@pytest.mark.parametrize(
    ("correction", "reason"),
    [("fix 1 1 2 3", "6 dice"), ("rekeep 1 2", "must score"), ("strike 9", "not a move"), ("strike 2", "seats")],
)
def test_an_illegal_correction_is_refused(correction: str, reason: str) -> None:
    with pytest.raises(IllegalMove, match=reason):
        Table().play("roll 1 5 2 2 3 3", "add Cy", correction)


def test_a_game_has_a_longest_log(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(game_module, "MAX_ENTRIES", 2)
    table = Table().play("farkle", "farkle")
    with pytest.raises(IllegalMove, match="at most 2 moves"):
        table.play("farkle")


def test_a_corrected_total_is_still_the_one_that_the_next_player_took_over() -> None:
    table = Table("spicy", high_stakes="on").play("kept 1 5", "bank", "stakes", "roll 1 2 3 4", "bank")
    table.play("edit-turn 1 score 200")
    assert (table.totals, table.state["conflicts"]) == ([200, 300], [])
