"""A correction changes the turns that it names, and nothing else."""

import json

import pytest

from scorekeeper.commands.editor import Change, HeldThrow, Holds, PutIn, Reassign, Shift, TakeOut
from scorekeeper.commands.play import correct, play
from scorekeeper.errors import IllegalMove, StaleVersion
from scorekeeper.rules.dice import parse_dice
from scorekeeper.view.preview import preview_json
from scorekeeper.view.turns import turns_json
from tests.scorekeeper.playing import FARKLE, Table

ONE_AND_FIVE = "1 5 2 3 3 6"


def test_the_shared_cases(shared):
    for case in map(json.loads, (shared / "cases/corrections.jsonl").read_text().splitlines()):
        table, ids = Table(case["rules"], " ".join(case["players"]), **case["options"]), [0]
        ids += (table.play(move).game.version for move in case["moves"])
        state = table.play(case["fix"].format(*ids)).state
        assert [(each["name"], each["total"]) for each in state["players"]] == list(case["totals"].items())
        assert (state["winner"], state["current"]) == (case["winner"], case["current"]), case["why"]


def test_a_turn_put_into_the_last_round_leaves_the_others_with_their_players():
    table = Table(players="Ann Bo Cy Di", finish="last_round", target=1000)
    table.play("score 1000", "score 200", "score 300", "add-turn 2 Cy, score 500")
    assert (table.standing, table.state["conflicts"]) == (([1000, 200, 800, 0], "Di", 0), [])


@pytest.mark.parametrize(("fix", "totals"), [("swap 3", [100, 300]), ("add-turn 3 Ann, score 100", [400, 200])])
def test_a_turn_whose_stakes_were_struck_out_can_still_be_corrected(fix, totals):
    table = Table("spicy", high_stakes="on").play("score 600 left 2", "stakes", "kept 1", "bank", "score 300")
    assert table.play("strike-turn 1").totals == [300, 100]
    assert table.play(fix).totals == totals


def test_a_turn_that_is_taken_out_leaves_an_empty_place():
    table = Table(players="Ann Bo Cy").play("score 100", "score 200", "score 300")
    assert table.correct(TakeOut(table.turn(2))).standing == ([100, 0, 300], "Ann", 0)
    assert table.news == "Corrected. Bo’s turn is taken out. Totals: Ann 100, Bo 0, Cy 300. Ann’s turn."
    assert table.play("undo").news == "Undone: Bo’s turn is taken out. Ann’s turn."
    assert table.correct(TakeOut(table.turn(3))).standing == ([100, 200, 0], "Cy", 0)


def test_a_turn_can_be_said_to_have_taken_the_stakes_or_not():
    table = Table("spicy", high_stakes="on").play("score 600 left 2", "score 300", "score 50")
    assert table.correct(Change(table.turn(2), Holds(points=300, stakes=True))).totals == [650, 900]
    assert table.correct(Change(table.turn(2), Holds(points=300))).totals == [650, 300]


def test_correcting_the_latest_points_keeps_the_offer():
    table = Table("spicy", high_stakes="on").play("score 600 left 2")
    stakes = table.correct(Change(table.turn(1), Holds(points=650, left=2))).state["stakes"]
    assert (stakes["points"], stakes["dice"]) == (650, 2)


def test_the_preview_counts_someone_who_has_left():
    table = Table(players="Ann Bo Cy").play("score 100", "score 200", "remove Ann")
    changed = correct(table.game, [Change(table.turn(1), Holds(points=500))])
    assert preview_json(table.game, changed)["changes"] == ["Ann goes from 100 to 500."]


def test_the_shift_lists_the_turns_that_it_moves():
    table = Table(players="Ann Bo Cy").play("score 100", "score 200", "score 300", "score 400")
    moved = preview_json(table.game, correct(table.game, [shift := Shift(table.turn(2), 2)]))["moved"]
    assert moved == ["Bo’s 200 goes to Cy.", "Cy’s 300 goes to Ann.", "Ann’s 400 goes to Bo."]
    assert table.correct(shift).standing == ([400, 400, 200], "Cy", 0)


def test_a_turn_that_was_left_out_takes_its_place_and_any_other_is_extra():
    table = Table(players="Ann Bo Cy").play("score 100", "turn Cy", "score 300")
    table.correct(PutIn(table.turn(2), 1, Holds(points=200)), PutIn(0, 2, Holds(ending="farkle")))
    assert (table.turns, table.state["current"]) == ([("Ann", 100), ("Bo", 200), ("Cy", 300), ("Cy", 0)], "Ann")
    assert [turn["round"] for turn in turns_json(table.game)] == [1, 1, 1, 1]


def thrown(table, turn, *throws, **details):
    entries = [each["entry"] for each in turns_json(table.game)[turn - 1]["throws"]] + [0] * len(throws)
    held = (HeldThrow(parse_dice(dice), entry=entry) for dice, entry in zip(throws, entries, strict=False))
    return Change(table.turn(turn), Holds(throws=tuple(held), **details))


def test_a_corrected_die_keeps_its_picture_and_its_turn_ends_as_it_did():
    table = Table().see(ONE_AND_FIVE, picture="a" * 24).play("choose 5", "bank").see(ONE_AND_FIVE)
    assert table.correct(thrown(table, 1, "1 1 2 3 3 6")).standing == ([100, 0], "Bo", 0)
    assert turns_json(table.game)[0]["throws"][0]["picture"] == "a" * 24
    assert (table.correct(thrown(table, 1, FARKLE)).totals, table.state["conflicts"]) == ([0, 0], [])


def test_the_latest_farkle_corrected_to_a_score_is_still_being_played():
    table = Table().see(FARKLE)
    assert table.correct(thrown(table, 1, ONE_AND_FIVE)).state["bank"]["label"] == "Bank 150 for Ann"


def test_an_editor_that_showed_an_older_game_is_refused_only_if_its_own_turn_changed():
    table = Table().play("score 100", "score 200")
    shown = table.game.version
    table.play("score 300", "edit-turn 2 score 250")
    assert table.correct(Change(table.turn(1), Holds(points=150)), version=shown).totals == [450, 250]
    with pytest.raises(StaleVersion, match="changed while"):
        table.correct(Change(table.turn(2), Holds(points=50)), version=shown)


def test_a_correction_that_the_rules_forbid_names_its_cause():
    table = Table("boxed").play("score 500", "score 600")
    with pytest.raises(IllegalMove, match="needs 500 in one turn"):
        table.correct(Change(table.turn(1), Holds(points=300)))


def test_a_question_outlasts_a_correction_elsewhere_and_comes_back_with_undo():
    table = Table(players="Ann Bo Cy").play("score 100").see("1 5 2 3 3 6?3", "1 1 2 3 3 6?3")
    first, second = table.game.questions
    assert table.correct(Change(table.turn(1), Holds(points=200))).game.questions == (first, second)
    assert table.play(f"answer {second.id} dice 1 1 2 3 4 4").game.questions == (first,)
    assert table.correct(Reassign(table.turn(2), 0)).game.questions == ()
    assert table.events[-1] == "settled"
    assert table.play("undo", "undo").game.questions == (first, second)


def test_dice_that_were_scored_by_hand_while_the_camera_was_lost_are_not_scored_again():
    table = Table().see(FARKLE).play("score 450").see("1 1 1 5 5 5", tumbled=0.0, unseen=70.0).wait()
    assert (table.standing, table.moves[-1], table.asked) == (([0, 450], "Ann", 0), "score 450", None)


def test_lowering_the_target_below_a_total_warns_that_the_game_ends():
    game = Table().play("score 3000").game
    assert preview_json(game, play(game, "change target 2000"))["warnings"] == ["The game ends, and Ann wins."]


def test_with_an_exact_finish_a_corrected_turn_keeps_its_dice_whatever_happens_to_earlier_ones():
    table = Table(finish="exact", target=1000).play("score 850", "farkle", "score 50", "farkle")
    table.correct(Change(table.turn(3), Holds("bank", throws=(HeldThrow(parse_dice("2 2 2 1 4 6")),))))
    kept = table.game.state.turns[2].throws[0].kept
    table.correct(Change(table.turn(1), Holds(points=100)))
    assert table.game.state.turns[2].throws[0].kept == kept


@pytest.mark.parametrize(("since", "standing"), [("", ([0, 0], "Ann", 200)), ("bank", ([300, 0], "Bo", 0))])
def test_a_turn_goes_on_while_its_first_throw_is_corrected(since, standing):
    table = Table().see("1 5 2 3 3 6")
    version, entry = table.game.version, table.game.state.latest_throw.origin.entry
    table.see("1 4 4 2", lying="1 5").play(*since.split())
    with pytest.raises(StaleVersion):
        table.correct(Change(table.turn(1), Holds(points=200)), version=version)
    right = HeldThrow(parse_dice("1 1 2 3 3 6"), entry=entry)
    assert table.correct(Change(table.turn(1), Holds(throws=(right,))), version=version).standing == standing
