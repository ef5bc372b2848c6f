import pytest

from scorekeeper.commands.play import play
from scorekeeper.errors import IllegalMove, StaleVersion
from scorekeeper.game.sighting import MISSED, TURNED_OVER
from scorekeeper.rules.dice import Die
from tests.scorekeeper.playing import FARKLE, Table

ONE_AND_FIVE = "1 5 2 3 3 6"
STRAIGHT = "1 2 3 4 5 6"


def test_throws_wait_behind_a_question_and_none_is_lost() -> None:
    table = Table().see("1 5 2 3 3 6?3", "1 2 3 4 4 6", ONE_AND_FIVE, picture="abc")
    question = table.state["question"]
    assert (table.state["version"], table.state["waiting"]) == (0, 3)
    assert (question["text"], question["picture"]) == ("Is this 1, 5, 2, 3, 3, 6?", "abc")
    assert [die["doubtful"] for die in question["dice"]] == [False] * 5 + [True]
    assert table.answer("value5").standing == ([450, 100], "Ann", 0)
    with pytest.raises(StaleVersion, match="already been answered"):
        table.play(question["choices"][0]["move"])


@pytest.mark.parametrize(
    ("answer", "moves"), [("as-read", [f"roll {ONE_AND_FIVE}"]), ("no", []), ("dice 1 1 1 2 3 4", ["roll 1 1 1 2 3 4"])]
)
def test_answers_about_a_doubtful_die(answer: str, moves: list[str]) -> None:
    table = Table().see("1 5 2 3 3 6?3").answer(answer)
    assert (table.asked, table.moves) == (None, moves)


def test_entering_the_throw_by_hand_answers_the_question() -> None:
    table = Table().see("1 5 2 3 3 6?3").play("roll 1 5 2 3 3 4")
    assert (table.asked, table.moves) == (None, ["roll 1 5 2 3 3 4"])


def test_entering_a_throw_that_the_camera_missed_lets_the_waiting_one_follow_it() -> None:
    assert Table().see("1 5 2 3 3").play(f"roll {ONE_AND_FIVE}").moves == [f"roll {ONE_AND_FIVE}"]
    table = Table().see("4 4 4 2 3").play(f"roll {ONE_AND_FIVE}")
    assert table.moves == [f"roll {ONE_AND_FIVE}", "keep 1", "roll 4 4 4 2 3"]


def test_throws_that_waited_are_not_scored_again_after_their_turn_is_entered_as_a_total() -> None:
    table = Table().see("1 5 2 3 3 6?3", "1 2 3 4", "5 2 3").play("score 300")
    assert (table.asked, table.choices[0]) == ("out_of_turn", "no")
    assert (table.answer("none").standing, table.state["waiting"]) == (([300, 0], "Bo", 0), 0)


@pytest.mark.parametrize(
    ("rules", "dice", "asked"),
    [
        ("spicy", "1~ 5 2 3 3 6", "colour"),
        ("classic", "1~ 5 2 3 3 6", None),
        ("spicy", "1 5 2~ 3 3 6", None),
        ("spicy", "1~ 1r 2 3 3 6", None),
        ("spicy", "1r 1r 2 3 3 6", "reds"),
        ("classic", "1r 1r 2 3 3 6", None),
    ],
)
def test_colour_is_asked_about_only_where_it_can_count(rules: str, dice: str, asked: str | None) -> None:
    table = Table(rules).see(dice)
    assert (table.asked, len(table.moves)) == (asked, 0 if asked else 1)


def test_a_question_says_red_in_words() -> None:
    assert Table("spicy").see("1 5r~ 2 3 3 6").state["question"]["text"] == "Is this 1, red 5, 2, 3, 3, 6?"


def test_a_red_that_is_already_kept_cannot_be_thrown_again() -> None:
    table = Table("spicy").see("1r 2 3 3 4 6", "1r 2 3 4 4")
    assert table.asked == "reds"
    assert table.answer("plain").state["bank"]["points"] == 300
    assert Table("spicy").play("kept 1r", "kept 1r").see("5 2 3 4").asked is None
    assert Table("spicy").see("1r 2 3 3 4 6", "1r 2 3 3 4 6").asked is None


def test_something_like_a_die_matters_only_where_there_is_room_for_it() -> None:
    assert Table().see(ONE_AND_FIVE, maybe="4").asked is None
    table = Table().see("1 5 2 3 3", maybe="3")
    assert table.choices[0] == "more"
    assert table.answer("more").moves == ["roll 1 5 2 3 3 3"]


def test_a_count_that_fits_no_move_is_never_forced_and_clears_when_the_misread_is_fixed() -> None:
    table = Table().see("1 2 3 3 4 6", "1 2 3 4")
    assert (table.asked, table.moves) == ("count", ["roll 1 2 3 3 4 6"])
    assert (table.play("fix 1 1 1 3 3 4 6").asked, table.state["turn_points"]) == (None, 200)


def test_answers_about_a_count() -> None:
    assert Table().see("1 2 3 3 4 6", "1 2 3 4").answer("same").moves[1:] == ["keep 1", "dice 4", "roll 1 2 3 4"]
    assert Table().see(ONE_AND_FIVE).play("choose 1").see("1 2 3 4").answer("rekeep").state["turn_points"] == 150
    assert Table().see("1 1 1 2 3 4", "1 2 3", "1 2 3 4 4").answer("next").standing == ([1100, 0], "Bo", 0)
    assert Table().see(f"{ONE_AND_FIVE} 4?2").answer("as-read").asked == "count"
    assert Table().see("1 2").choices[0] == "no"


def test_a_missed_throw() -> None:
    def missed(glimpse: str = "") -> Table:
        return Table().see(ONE_AND_FIVE).see(glimpse, kind=MISSED)

    assert missed().state["question"]["text"] == "Missed a throw: a farkle?"
    assert missed().answer("farkle").standing == ([0, 0], "Bo", 0)
    assert missed().answer("next-farkle").standing == ([150, 0], "Ann", 0)
    assert missed().play("farkle").asked is None
    assert [missed(dice).choices[0] for dice in ("2 3", FARKLE, "1 2 3 4")] == ["farkle", "next-farkle", "glimpse"]


def test_a_farkle_given_as_an_answer_does_not_swallow_the_next_players() -> None:
    table = Table().see("", kind=MISSED).see(FARKLE).answer("farkle")
    assert table.moves == ["farkle", f"roll {FARKLE}"]


def test_a_die_turned_over() -> None:
    def turned() -> Table:
        return Table().see(ONE_AND_FIVE).see("3", kind=TURNED_OVER, was=Die(6))

    assert turned().choices[0] == "knocked"
    assert turned().answer("knocked").moves == [f"roll {ONE_AND_FIVE}"]
    assert turned().answer("fix").moves == ["roll 1 5 2 3 3 3"]
    assert Table().see("1 1 1 5 2 3", "1 4").see("5", kind=TURNED_OVER, was=Die(4)).choices[0] == "thrown"


def test_dice_that_were_not_seen_to_roll() -> None:
    assert Table().see(ONE_AND_FIVE, placed=True).answer("yes").moves == [f"roll {ONE_AND_FIVE}"]
    assert Table().see("1 1 1 2 3 4").see("1 1 1", placed=True).choices[0] == "no"
    assert Table().see("1 1 1 2 3 4").see("5 6 6", placed=True).choices[0] == "yes"


def test_six_dice_moved_with_a_cluster_that_matches_a_keep() -> None:
    table = Table().see(ONE_AND_FIVE).see("1 5 1 2 3 4", huddle=(0, 1))
    assert table.choices[0] == "kept"
    assert table.answer("kept").moves[1:] == ["keep 1 5", "roll 1 2 3 4"]
    assert Table().see(ONE_AND_FIVE).see("1 5 1 2 3 4", huddle=(3, 4)).asked is None


def test_a_bank_that_is_not_allowed() -> None:
    def short() -> Table:
        return Table("boxed").see(ONE_AND_FIVE, ONE_AND_FIVE)

    assert "needs 500" in short().state["question"]["text"]
    assert short().answer("next").standing == ([0, 0], "Bo", 0)
    assert short().answer("same").standing == ([0, 0], "Ann", 150)


@pytest.mark.parametrize("throws", [[FARKLE], [ONE_AND_FIVE, "2 3 4 6"]])
def test_hot_dice_must_be_settled_before_a_farkle_wipes_them(throws: list[str]) -> None:
    table = Table().see(STRAIGHT, *throws)
    assert (table.asked, table.state["current"], table.state["prompts"]) == ("hot_dice", "Ann", [])
    assert table.answer("next").standing == ([1500, 0], "Ann", 0)
    assert Table().see(STRAIGHT, *throws).answer("same").standing == ([0, 0], "Bo", 0)
    assert Table().see(STRAIGHT, *throws, guess=True).standing == ([0, 0], "Bo", 0)


def test_a_winning_bank_is_offered_and_never_assumed() -> None:
    table = Table(target=150).see(ONE_AND_FIVE)
    assert table.state["prompts"][0]["text"] == "Does Ann bank 150? That ends the game, and Ann wins."
    assert (table.see(ONE_AND_FIVE).asked, table.state["winner"]) == ("ending", None)
    table.answer("yes")
    assert (table.state["winner"], table.state["conflicts"], table.state["waiting"]) == ("Ann", [], 0)


def test_the_last_round_and_the_last_farkle_are_asked_about() -> None:
    table = Table("spicy", target=150).see(ONE_AND_FIVE, FARKLE)
    assert table.state["question"]["text"] == "Did Ann bank 150? That starts the last round."
    assert table.answer("yes").asked == "last_farkle"
    assert table.answer("yes").state["winner"] == "Ann"


def test_a_throw_waits_for_a_computers_turn() -> None:
    table = Table(players="Ann Bot Cy").play("plays Bot, easy").see(ONE_AND_FIVE, "1 2 3 3 4 6").answer("yes")
    assert (table.standing, table.asked, table.state["waiting"]) == (([150, 0, 0], "Bot", 0), None, 1)
    table.game = play(table.game, "score 50", source="computer")
    assert table.state["bank"]["label"] == "Bank 100 for Cy"


def test_a_turn_has_a_most_throws_and_guessing_moves_on_from_it() -> None:
    table = Table(target=1_000_000).see(*[STRAIGHT] * 200)
    with pytest.raises(IllegalMove, match="at most 200 throws"):
        table.play("roll 1 1 1 5 5 5")
    assert table.see(STRAIGHT, guess=True).standing == ([300_000, 0], "Bo", 0)


def test_more_dice_than_there_are_is_asked_about() -> None:
    def table() -> Table:
        return Table().see("1 5 5 2 3 4").see("2 6 1 5", left_over="1 5 5")

    assert (table().asked, table().choices) == ("count", ["fewer", "as-read", "no"])
    assert table().answer("dice 2 6 1").standing == ([0, 0], "Ann", 200)
    assert table().answer("as-read").standing == ([0, 0], "Ann", 150)
    assert Table().see("1 5 5 2 3 4").see("2 6 1", left_over="1 5 5").asked is None
