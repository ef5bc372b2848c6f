"""What is concluded from throws alone, with no question asked."""

import pytest
from msgspec import structs

from scorekeeper.errors import StaleVersion
from scorekeeper.game.log import with_each_line
from scorekeeper.game.moves import Bank, Keep
from scorekeeper.game.sheet import Line
from scorekeeper.game.sighting import Sighting
from scorekeeper.rules.dice import parse_dice
from scorekeeper.view.turns import turns_json
from tests.scorekeeper.playing import FARKLE, NORTH, SOUTH, Table, gone, sighted, sighting, through_json

ONE_AND_FIVE = "1 5 2 3 3 6"
STRAIGHT = "1 2 3 4 5 6"


def test_fewer_dice_mean_the_best_keep_of_that_many() -> None:
    table = Table().see(ONE_AND_FIVE, "5 2 3 4 4").wait(6)
    assert table.standing == ([0, 0], "Ann", 100)
    assert turns_json(table.game)[0]["throws"][0]["keep_source"] == "inferred"


def test_a_keep_seen_set_aside_beats_the_best_and_a_tapped_one_beats_both() -> None:
    assert Table().see(ONE_AND_FIVE).see("5 2 3 4 4", lying="5").state["turn_points"] == 50
    assert Table().see(ONE_AND_FIVE).play("choose 1").see("5 2 3 4 4", lying="5").state["turn_points"] == 100


def test_six_dice_mean_a_bank_and_the_next_player_and_undo_takes_both_back() -> None:
    table = Table().see(ONE_AND_FIVE, ONE_AND_FIVE)
    assert table.standing == ([150, 0], "Bo", 0)
    assert table.events == ["keep", "bank", "next", "throw"]
    assert table.play("undo").standing == ([0, 0], "Ann", 0)


def test_a_farkle_passes_the_dice() -> None:
    assert Table().see(ONE_AND_FIVE, "2 3 4 6", ONE_AND_FIVE).standing == ([0, 0], "Bo", 0)


@pytest.mark.parametrize("table", [Table(hot_dice="must"), Table(opening=2000)])
def test_no_question_where_only_the_same_player_can_be_throwing(table: Table) -> None:
    assert table.see(STRAIGHT, ONE_AND_FIVE).asked is None
    assert table.see("2 3 4 6").wait().asked is None


def test_the_dice_left_after_a_tapped_bank_take_the_stakes() -> None:
    table = Table("spicy", high_stakes="on").see(ONE_AND_FIVE).play("bank").see("1 2 3 4").wait()
    assert (table.standing, table.asked) == (([150, 0], "Bo", 150), None)


def test_a_second_batch_completes_a_throw_that_was_already_scored() -> None:
    table = Table().see(ONE_AND_FIVE, "2 3 4 6")
    assert table.standing == ([0, 0], "Bo", 0)
    table.see("1 1", lying="2 3 4 6", after=2)
    assert (table.standing, table.moves[-1]) == (([150, 0], "Bo", 0), "roll 2 3 4 6 1 1")
    assert "revised" in table.events


@pytest.mark.parametrize("batches", [["1 2 3 3 4", "6"], ["1 2", "3 3 4 6"], ["1 2", "3 3", "4 6"]])
def test_batches_that_fit_no_move_alone_make_one_throw(batches: list[str]) -> None:
    table = Table()
    for place, batch in enumerate(batches):
        table.see(batch, lying=" ".join(batches[:place]), after=2)
    assert (table.asked, table.moves) == (None, ["roll 1 2 3 3 4 6"])


def test_a_die_that_leaned_is_thrown_again_in_its_place() -> None:
    table = Table().see("1 5 2 3 3 6?4").see("1", lying="1 5 2 3 3", after=3)
    assert (table.asked, table.moves) == (None, ["roll 1 5 2 3 3 1"])


def test_a_die_that_shows_again_was_not_thrown_again() -> None:
    table = Table().see(ONE_AND_FIVE).see("4 4 4 2", lying="1 5")
    shown = (sighted(die, track=-int(die), tumbled=-2.5, hidden=2.5) for die in "21")
    dropped = sighted("5", track=-3, tumbled=1.5, hidden=1.1)
    table.hear(Sighting((*table.lying("4 4 4"), *shown, dropped), gone("1 5 2", 2.0), clear_ago=1.0))
    assert (table.asked, table.moves[-1]) == (None, "roll 4 4 4 2")


@pytest.mark.parametrize("after", [4.0, 0.01])
def test_a_backlog_is_judged_by_the_cameras_own_clock(after: float) -> None:
    table = Table().see(ONE_AND_FIVE, t=4.0, after=after).see("1 2 3 4", tumbled=1.0, t=8.0, after=after)
    table.slide("1 2 3 4", tumbled=0.0, away=1.0, t=12.0, after=after).wait()
    assert (table.asked, table.moves) == (None, [f"roll {ONE_AND_FIVE}", "keep 1 5", "roll 1 2 3 4"])


def test_a_die_that_shows_late_is_none_that_left_and_has_been_thrown_since() -> None:
    table = Table().see("1 1 5 2 3 6").see("2 3 4 4")
    landed, late = table.lying("2 3 4 4"), sighted("5", track=-1, tumbled=0.0, hidden=2.0)
    table.hear(Sighting((*landed, late), gone("5 3", 4.0), clear_ago=1.0), after=1)
    table.hear(Sighting(tuple(structs.replace(each, stayed=True) for each in (*landed, late))), after=6)
    assert table.moves[-2:] == ["keep 1", "roll 2 3 4 4 5"]


@pytest.mark.parametrize(
    ("slid", "lying"),
    [("1 5", "2 3 3 6"), ("3 3", "1 5 2 6"), (ONE_AND_FIVE, ""), ("1 5 2 3 4 6", ""), ("4", "1 5 2 3 3")],
)
def test_dice_that_are_slid_sorted_pushed_across_or_tipped_over_are_no_throw(slid: str, lying: str) -> None:
    table = Table().see(ONE_AND_FIVE).slide(slid, lying).wait()
    assert (table.asked, table.moves) == (None, [f"roll {ONE_AND_FIVE}"])


def test_dice_from_under_a_cup_are_a_throw_that_was_never_seen_to_roll() -> None:
    table = Table().see(ONE_AND_FIVE, "1 2 3 4", tumbled=-2.0, side=SOUTH)
    table.see("1 1 1 2 3 4", tumbled=-2.0, side=NORTH).see("1 6 6", tumbled=-2.0, side=NORTH).wait()
    assert (table.standing, table.asked) == (([250, 0], "Bo", 1000), None)


@pytest.mark.parametrize(
    ("last", "throws"), [({"tumbled": -2.0, "hidden": 1.0}, 7), ({"tumbled": -4.0, "side": NORTH}, 6)]
)
def test_where_no_throw_is_seen_to_roll_throws_count_and_a_heap_pushed_across_does_not(last: dict, throws: int) -> None:
    table = Table()
    for dice, side in [(FARKLE, SOUTH), ("2 3 4 4 6 6", NORTH)] * 3:
        table.see(dice, side=side, tumbled=-2.0, hidden=1.0, clear_ago=5.0)
    assert len(table.see("1 1 3 5 5 6", away=0.9, clear_ago=5.0, **last).moves) == throws


def test_a_die_too_many_beside_a_whole_throw_is_no_part_of_it() -> None:
    faint = sighted("4", presence=0.3, tumbled=-1.0)
    table = Table().hear(Sighting((*sighting(ONE_AND_FIVE).dice, faint)))
    assert (table.asked, table.moves) == (None, [f"roll {ONE_AND_FIVE}"])


def test_a_faint_die_counts_where_the_game_needs_it() -> None:
    faint = sighted("3", presence=-0.5)
    assert Table().hear(Sighting((*sighting("1 5 2 3 3").dice, faint))).moves == ["roll 1 5 2 3 3 3"]


def test_a_photo_with_kept_dice_in_view_is_the_same_turn() -> None:
    table = Table().photo(ONE_AND_FIVE).photo("1 5 4 4 4 2")
    assert table.asked or table.state["bank"]["label"] == "Bank 550 for Ann"
    assert table.totals == [0, 0]
    assert table.photo("1 5 4 4 4 2").moves.count("roll 4 4 4 2") == 1


def test_a_photo_of_the_faces_that_were_just_banked_is_asked_about() -> None:
    table = Table().photo(ONE_AND_FIVE).play("bank").photo(ONE_AND_FIVE)
    assert table.asked == "unscored"
    assert table.answer("Yes").state["bank"]["label"] == "Bank 150 for Bo"


def test_fixing_a_die_works_the_inferences_out_again() -> None:
    table = Table().see(ONE_AND_FIVE, "1 2 3 4 4", ONE_AND_FIVE, ONE_AND_FIVE)
    assert table.totals == [200, 150]
    assert table.play("fix 2 1 2 4 4 4").totals == [600, 150]
    assert turns_json(table.game)[0]["throws"][1]["source"] == "camera"


def test_not_a_throw_moves_no_later_turn() -> None:
    table = Table().see(ONE_AND_FIVE, FARKLE, "1 2 3 4 4 6", "5 5 2 2 3 4", "1 1 1 2 3 4")
    assert table.standing == ([250, 100], "Ann", 0)
    assert table.play("strike 2").standing == ([250, 100], "Ann", 0)
    assert table.play("undo", "drop-turn 2").standing == ([250, 100], "Bo", 0)


def test_that_was_bo_and_wrong_player_since_here() -> None:
    throws = ONE_AND_FIVE, "1 1 1 2 3 4", "5 2 2 3 3 4", ONE_AND_FIVE
    assert Table(players="Ann Bo Cy Di").see(*throws).play("was 2 Di").standing == ([150, 0, 50, 1000], "Di", 0)
    assert Table(players="Ann Bo Cy Di").see(*throws).play("since 2 Di").standing == ([200, 0, 0, 1000], "Bo", 0)


def test_that_was_bo_after_a_bank_that_nobody_tapped_under_high_stakes() -> None:
    table = Table("spicy", high_stakes="on").see(ONE_AND_FIVE, "1 2 3 4").play("was 2 Bo")
    assert table.standing == ([150, 0], "Bo", 150)


def test_that_was_still_ann() -> None:
    assert Table().see(ONE_AND_FIVE, "1 2 3 3 4 6").play("was 2 Ann").standing == ([0, 0], "Ann", 150)


@pytest.mark.parametrize("first", [ONE_AND_FIVE, STRAIGHT])
def test_a_late_tap_on_bank_never_banks_for_the_next_player(first: str) -> None:
    table = Table().see(first)
    button = table.state["bank"]
    table.see("1 2 3 3 4 6").play(button["move"], button["move"])
    assert table.standing == ([button["points"], 0], "Bo", 0)
    assert (turns_json(table.game)[0]["end_source"], table.state["throw"]["open"]) == ("hand", True)


def test_a_late_tap_is_refused_once_the_player_has_thrown_on() -> None:
    table = Table().see(ONE_AND_FIVE)
    button = table.state["bank"]["move"]
    with pytest.raises(StaleVersion, match="nothing was banked"):
        table.see("1 2 3 4").play(button)


def test_a_throw_entered_both_ways_counts_once() -> None:
    once = [f"roll {ONE_AND_FIVE}"]
    assert Table().see(ONE_AND_FIVE).play("roll 6 3 3 2 5 1", after=5).moves == once
    assert Table().play(*once).see(ONE_AND_FIVE, after=1).moves == once
    assert Table().see(ONE_AND_FIVE).photo(ONE_AND_FIVE).moves == once
    assert Table().see(ONE_AND_FIVE).play("kept 1; bank").moves == [*once, "keep 1", "bank"]
    assert Table().play("kept 1").see(ONE_AND_FIVE, after=1).moves == ["kept 1"]
    assert Table().see(FARKLE).play("farkle", after=2).state["current"] == "Bo"
    assert Table().play("farkle").see(FARKLE, after=1).state["current"] == "Bo"


def test_the_same_dice_twice_are_two_throws() -> None:
    assert Table().play(f"roll {ONE_AND_FIVE}").see(ONE_AND_FIVE, ONE_AND_FIVE, after=1).totals == [150, 0]
    assert Table().see(FARKLE).play("farkle").state["current"] == "Ann"


def test_camera_and_hand_mix_within_a_turn() -> None:
    table = Table().see(ONE_AND_FIVE).play("roll 1 2 3 4").see("5 2 3").play("roll 1 2 3", "bank")
    assert table.moves[-4:] == ["roll 1 2 3 4", "keep 1", "roll 1 2 3", "bank"]
    assert table.totals == [350, 0]


@pytest.mark.parametrize("moves", [["pause"], ["score 5000"], ["plays Ann, virtual", "plays Bo, easy"]])
def test_throws_score_nothing_when_nobody_is_throwing_for_the_game(moves: list[str]) -> None:
    table = Table().play(*moves)
    before = table.game
    assert table.see(ONE_AND_FIVE).game is before


def test_a_conclusion_is_stored_with_the_throw_that_showed_it() -> None:
    banked, _ = Table().see(ONE_AND_FIVE, ONE_AND_FIVE).game.entries[1].edits
    assert [(line.move, line.origin.entry) for line in banked.lines] == [(Keep(parse_dice("1 5")), 2), (Bank(), 2)]


def test_a_correction_concludes_afresh_only_in_its_own_turn() -> None:
    table = Table().see(ONE_AND_FIVE, ONE_AND_FIVE, ONE_AND_FIVE, ONE_AND_FIVE)

    def modest(line):
        """As another referee might have had it: each player banked only the 5."""
        return Line(Keep(parse_dice("5")), line.origin) if isinstance(line.move, Keep) else line

    table.game = table.game.with_log([with_each_line(entry, modest) for entry in table.game.entries])
    assert table.totals == [100, 50]
    assert table.play("fix 1 1 5 1 3 3 6").totals == [300, 50]
    assert (table.state["version"], through_json(table.game).state) == (5, table.game.state)
    assert table.play("undo").totals == [100, 50]


def test_a_turn_given_up_for_want_of_points_is_banked_once_a_fix_supplies_them() -> None:
    table = Table("boxed").see("2 2 2 3 4 6", "1 2 3", "5 2", ONE_AND_FIVE)
    assert table.totals == [0, 0]
    assert table.play("fix 1 6 6 6 3 4 2").totals == [750, 0]
