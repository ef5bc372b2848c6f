import pytest
from msgspec import structs

from scorekeeper.commands.play import play
from scorekeeper.errors import IllegalMove, StaleVersion
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import Die
from tests.scorekeeper.playing import FARKLE, NORTH, SOUTH, Table, gone, sighted, sighting

ONE_AND_FIVE = "1 5 2 3 3 6"
STRAIGHT = "1 2 3 4 5 6"
IN_DOUBT = "1 5 2 3 3 6?3"


def test_play_goes_on_behind_a_question_and_no_throw_is_lost() -> None:
    table = Table().see(IN_DOUBT, picture="abc")
    question = table.question
    table.see("1 2 3 4 4 6", ONE_AND_FIVE)
    assert (table.totals[1], table.question["id"]) == (100, question["id"])
    assert (question["text"], question["picture"]) == ("Which dice did Ann throw?", "abc")
    assert [die["doubtful"] for die in question["dice"]] == [False] * 5 + [True]
    assert table.answer("dice 1 5 2 3 3 3").standing == ([450, 100], "Ann", 0)
    with pytest.raises(StaleVersion, match="already been answered"):
        table.play(question["answers"][0]["move"])


@pytest.mark.parametrize(
    ("answer", "moves"), [("1", [f"roll {ONE_AND_FIVE}"]), ("no", []), ("dice 1 1 1 2 3 4", ["roll 1 1 1 2 3 4"])]
)
def test_an_answer_about_a_doubtful_die_can_be_undone(answer: str, moves: list[str]) -> None:
    table = Table().see(IN_DOUBT).answer(answer)
    assert (table.asked, table.moves) == (None, moves)
    assert (table.play("undo").asked, table.moves) == ("die", [f"roll {ONE_AND_FIVE}"])


@pytest.mark.parametrize(("answer", "sixth", "seen_later"), [("1", "6", "3?6"), ("2", "3", "6?3")])
def test_a_die_that_a_person_confirmed_is_not_read_again(answer: str, sixth: str, seen_later: str) -> None:
    others = sighting("1 5 2 3 3").dice
    table = Table().hear(Sighting((*others, sighted("6?3", track=7)))).answer(answer)
    table.hear(Sighting(tuple(structs.replace(each, stayed=True) for each in (*others, sighted(seen_later, track=7)))))
    assert (table.asked, table.moves) == (None, [f"roll 1 5 2 3 3 {sixth}"])


def test_a_question_is_about_what_the_close_stories_differ_in() -> None:
    table = Table().see(*[FARKLE] * 4, STRAIGHT, side=SOUTH).slide("1 2 3 4 4 6", tumbled=-0.5, side=SOUTH)
    assert table.see(ONE_AND_FIVE, side=SOUTH).wait().asked == "who"
    assert [each["die"] for each in table.question["dice"]] == ONE_AND_FIVE.split()


@pytest.mark.parametrize(("penalty", "asked"), [(0, {None}), (1000, {None, "throw"})])
def test_a_doubt_that_will_change_a_score_later_is_asked_about(penalty: int, asked: set[str | None]) -> None:
    """Somewhere between a moment in the hand and a long shake, these dice may or may not have been thrown."""
    tables = (
        Table(players="Ann", three_farkles=penalty).see(FARKLE).see("2 3 3 4 4 6", tumbled=-2.0, away=away)
        for away in (0.2, 0.6, 1.0, 1.4, 1.8, 3.0)
    )
    assert {table.see(ONE_AND_FIVE).wait().asked for table in tables} == asked


def test_a_throw_that_a_late_die_may_complete_is_offered_both_ways() -> None:
    table = Table().see(ONE_AND_FIVE).see("2 3 4 4").see("5", lying="2 3 4 4", tumbled=-2.5, after=2, away=4.0).wait()
    effects = {answer["effect"] for answer in table.question["answers"][:2]}
    assert effects == {"Ann farkles", "Ann has 150 this turn"}


def test_nothing_is_asked_about_too_few_dice_while_the_rest_may_be_landing() -> None:
    table = Table().see("1 1 2 3 4 6")
    kept = table.lying("1 1")
    landed = tuple(sighted(word, track=901 + place, covered=True) for place, word in enumerate("516"))
    table.hear(Sighting((*kept, *landed), gone("2 3 4 6", 3), clear_ago=1))
    assert table.asked is None
    lying = tuple(structs.replace(each, stayed=True, covered=False) for each in (*kept, *landed))
    table.hear(Sighting((*lying, sighted("5", track=904)), gone("2", 3), clear_ago=1), after=0.1)
    assert (table.asked, table.moves[-1]) == (None, "roll 5 1 6 5")


def test_a_kept_die_that_shows_again_as_it_lay_is_no_part_of_the_throw() -> None:
    table = Table().see("1 1 2 3 4 6", tumbled=-2)
    under_a_cup = [sighted(word, tumbled=-2, hidden=1, track=900 + place) for place, word in enumerate("12236")]
    under_a_cup[0] = structs.replace(under_a_cup[0], place=(3.0, 2.0))
    kept, *others = gone("1 2 3 4 6", 3)
    left = structs.replace(kept, place=(3.1, 2.0), covered=True), *others
    table.hear(Sighting((*table.lying("1"), *under_a_cup), left, clear_ago=1)).wait()
    assert (table.asked, table.moves[-1]) == (None, "roll 2 2 3 6")


def test_a_question_about_the_stakes_does_not_turn_into_one_about_a_heap_before_them() -> None:
    table = Table("spicy", high_stakes="on")
    for side in (SOUTH, NORTH) * 3:
        table.see(FARKLE, side=side)
    table.see(STRAIGHT, side=SOUTH).slide("6 5 3 4 4 5", side=SOUTH)
    table.see(ONE_AND_FIVE, side=NORTH).see("1 2 3 4", side=NORTH)
    assert (table.asked, table.choices) == ("stakes_habit", ["Never", "Always", "Ask each time"])


def test_a_question_draws_the_dice_that_it_names() -> None:
    table = Table().hear(Sighting((*sighting("1 5 2 3 3").dice, SightedDie(Die(6), runner_up=3, margin=0.1))))
    question = table.see(ONE_AND_FIVE).question
    assert [each["die"] for each in question["dice"]] == question["answers"][0]["dice"]


@pytest.mark.parametrize(("margin", "asked"), [(2.0, "die"), (3.5, None)])
def test_a_die_is_asked_about_while_its_runner_up_has_a_chance(margin: float, asked: str | None) -> None:
    table = Table().hear(Sighting((*sighting("1 5 2 3 3").dice, SightedDie(Die(6), runner_up=3, margin=margin))))
    assert table.asked == asked


def test_no_question_when_the_runner_up_would_score_the_same() -> None:
    assert Table().see("1 5 2 3 3 6?4").wait().asked is None


def test_the_next_throw_can_settle_a_doubtful_die() -> None:
    table = Table().see(IN_DOUBT).see("1 2 4", lying="3 3 6").wait(6)
    assert (table.asked, table.moves) == (None, ["roll 1 5 2 3 3 3", "keep 3 3 3", "roll 1 2 4"])


def test_fixing_the_throw_by_hand_answers_the_question() -> None:
    table = Table().see(IN_DOUBT).play("fix 1 1 5 2 3 3 4")
    assert (table.asked, table.moves) == (None, ["roll 1 5 2 3 3 4"])


def test_a_short_throw_can_be_counted_as_it_is() -> None:
    table = Table().see("1 5 2 3 3").pause(25).answer("Yes")
    assert (table.moves, table.asked) == (["dice 5", "roll 1 5 2 3 3"], None)


def test_a_short_throw_goes_on_waiting_through_a_fix_to_the_throw_before() -> None:
    table = Table().see(FARKLE, "1 2 3 3 4").play("fix 1 2 2 3 4 4 6", after=1)
    assert table.see("6", lying="1 2 3 3 4", after=1).moves == ["roll 2 2 3 4 4 6", "roll 1 2 3 3 4 6"]


def test_entering_the_whole_of_a_short_throw_counts_it_once() -> None:
    table = Table().see("1 5 2 3 3")
    assert table.play(f"roll {ONE_AND_FIVE}", after=3).wait().moves == [f"roll {ONE_AND_FIVE}"]
    assert table.asked is None


@pytest.mark.parametrize(
    ("rules", "dice", "asked"),
    [
        ("spicy", "1~ 5 2 3 3 6", "die"),
        ("classic", "1~ 5 2 3 3 6", None),
        ("spicy", "1 5 2~ 3 3 6", None),
        ("spicy", "1~ 1r 2 3 3 6", None),
        ("classic", "1r 1r 2 3 3 6", None),
    ],
)
def test_colour_is_asked_about_only_where_it_can_count(rules: str, dice: str, asked: str | None) -> None:
    table = Table(rules).see(dice)
    assert (table.asked, len(table.moves)) == (asked, 1)


def test_each_answer_has_its_dice_and_what_they_come_to() -> None:
    answers = Table("spicy").see("1 5r~ 2 3 3 6").question["answers"]
    assert [(each["dice"][1], each["effect"]) for each in answers] == [
        ("5r", "Ann has 200 this turn"),
        ("5", "Ann has 150 this turn"),
    ]


def test_a_set_has_one_red_of_each_value() -> None:
    assert Table("spicy").see("1r 1r~ 2 3 3 6").moves == ["roll 1r 1 2 3 3 6"]
    assert Table("spicy").see("1r 2 3 3 4 6", "1r~ 2 3 4 4").moves[-1] == "roll 1 2 3 4 4"


def test_a_count_that_fits_no_move_is_asked_about_and_clears_when_the_misread_is_fixed() -> None:
    table = Table().see("1 2 3 3 4 6", "1 2 3 4").wait().see("5 2 3")
    assert table.asked == "count"
    table.play("fix 1 1 1 3 3 4 6")
    assert (table.asked, table.standing) == (None, ([0, 0], "Ann", 300))


def test_dice_that_changed_unseen_are_asked_about() -> None:
    table = Table().see(ONE_AND_FIVE).see("1 2 3 4 4 6", tumbled=0.0, unseen=8.0)
    assert table.question["text"] == "Did Bo throw these dice?"
    assert (table.answer("Yes: Ann banked").standing, table.asked) == (([150, 0], "Bo", 0), None)


def test_a_short_gap_matters_only_if_it_hid_the_rolling() -> None:
    assert [Table().see(ONE_AND_FIVE, tumbled=odds, unseen=0.5).asked for odds in (0.0, 4.0)] == ["unseen", None]


def test_dice_that_lie_as_they_did_before_a_gap_bring_no_question() -> None:
    assert Table().see(ONE_AND_FIVE).wait(8, unseen=8.0).wait().asked is None


def test_a_farkle_may_have_been_lost_in_a_gap() -> None:
    table = Table().see(ONE_AND_FIVE).see("", unseen=8.0)
    assert table.question["text"] == "Did the camera miss a throw?"
    assert sorted(table.choices) == ["No", "Yes: Ann farkled", "Yes: Bo farkled"]
    assert table.answer("Yes: Ann").standing == ([0, 0], "Bo", 0)


def test_six_dice_when_a_bank_is_not_allowed_give_the_turn_up() -> None:
    assert Table("boxed").see(ONE_AND_FIVE, ONE_AND_FIVE).standing == ([0, 0], "Bo", 0)


@pytest.mark.parametrize("throws", [[FARKLE], [ONE_AND_FIVE, "2 3 4 6"]])
def test_with_no_side_to_go_by_a_farkle_after_hot_dice_is_asked_about(throws: list[str]) -> None:
    assert Table().see(STRAIGHT, *throws).wait().answer("Bo").standing == ([1500, 0], "Ann", 0)
    assert Table().see(STRAIGHT, *throws).wait().answer("Ann").standing == ([0, 0], "Bo", 0)


def test_a_winning_bank_is_concluded_once_no_throw_follows() -> None:
    table = Table(target=150).see(ONE_AND_FIVE)
    assert table.state["last_bank"]["text"] == "Bank 150 and Ann wins"
    assert table.pause(5).state["winner"] is None
    assert (table.pause(30).state["winner"], table.events[-1]) == ("Ann", "win")


def test_a_throw_by_the_same_player_takes_the_concluded_bank_back() -> None:
    table = Table(target=150).see(ONE_AND_FIVE).pause(20).see("2 3 4 6", lying="1 5")
    assert (table.standing, table.state["winner"]) == (([0, 0], "Bo", 0), None)
    assert "taken_back" in table.events


def test_no_throw_waits_behind_the_bank_that_ends_the_game() -> None:
    table = Table(target=150).see(ONE_AND_FIVE, ONE_AND_FIVE)
    assert (table.state["winner"], table.state["conflicts"], table.asked) == ("Ann", [], None)


def test_the_last_round_plays_with_no_taps() -> None:
    table = Table("spicy", target=150).see(ONE_AND_FIVE, FARKLE)
    assert (table.state["winner"], table.asked) == ("Ann", None)


def test_a_farkle_that_ended_the_game_may_be_half_a_throw() -> None:
    table = Table("spicy", target=150).see(ONE_AND_FIVE, ONE_AND_FIVE, "2 3 4 6")
    assert table.state["winner"] == "Ann"
    assert table.see("1", lying="2 3 4 6", after=2).state["winner"] is None


def test_a_throw_waits_for_a_computers_turn() -> None:
    table = Table(players="Ann Bot Cy").play("plays Bot, easy").see(ONE_AND_FIVE, "1 2 3 3 4 6")
    assert (table.standing, table.asked) == (([150, 0, 0], "Bot", 0), None)
    table.game = play(table.game, "score 50", source="computer")
    assert table.state["bank"]["label"] == "Bank 100 for Cy"


def test_a_turn_has_a_most_throws() -> None:
    table = Table(target=1_000_000).play(*[f"roll {STRAIGHT}; keep {STRAIGHT}"] * 200)
    with pytest.raises(IllegalMove, match="at most 200 throws"):
        table.play("roll 1 1 1 5 5 5")
    assert table.see("1 1 1 5 5 5").standing == ([300_000, 0], "Bo", 0)
