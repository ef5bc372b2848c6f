"""A game ends, and the next begins, with nobody at a screen."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from msgspec import structs

from scorekeeper.autoplay.schedule import Phones
from scorekeeper.game.game import Game
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import Die
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from tests.scorekeeper.playing import FARKLE, NORTH, SOUTH, Table, gone, sighted, sighting

ANN, BO = SOUTH, NORTH
WINNING = "1 1 1 2 3 4"  # 1,000, with three dice left


class Evening(Table):
    """The service, with a clock that stands still."""

    def __init__(self, folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
        self.now, self._lying, self._folder = 1e9, [], folder
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.service = Service(folder)

    @property
    def game(self) -> Game:
        return self.service.store.current_game()

    @property
    def view(self) -> dict[str, Any]:
        return self.service.view(self.game)

    @property
    def stored(self) -> int:
        with self.service.store.transaction() as connection:
            return connection.execute("SELECT count(*) FROM games").fetchone()[0]

    def start(self, rules: str = "classic", **options: object) -> "Evening":
        self.service.create_game(rules_named(rules, {"target": 1000, "finish": "at_once"} | options), ["Ann", "Bo"])
        return self

    def hear(self, seen: Sighting, after: float = 5.0) -> "Evening":
        self.pause(after).service.see(self.game.id, structs.replace(seen, jpeg=f"picture {self.now}".encode()))
        return self

    def play(self, *moves: str, after: float = 1.0) -> "Evening":
        for move in moves:
            self.pause(after).service.play(self.game.id, move)
        return self

    def pause(self, seconds: float) -> "Evening":
        for _ in range(int(seconds)):
            self.now += 1
            self.service.play_unattended(lambda _: Phones())
        return self

    def restart(self) -> None:
        self.service.store.close()
        self.service = Service(self._folder)

    def near_the_end(self, **options: object) -> "Evening":
        return self.start(**options).see(FARKLE, side=ANN).see(FARKLE, side=BO).see(WINNING, side=ANN)

    def won(self) -> "Evening":
        return self.near_the_end().pause(11)

    def two_turns(self, first: float, second: float) -> "Evening":
        self.see("1 2 3 3 4 6", "5 2 3 4 4", "5 1 3 6", side=first)
        return self.see("5 2 2 3 4 6", "1 2 3 4 4", side=second)


@pytest.fixture
def evening(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Evening]:
    table = Evening(tmp_path, monkeypatch)
    yield table
    table.service.store.close()


def test_the_winning_bank_is_counted_down_and_concluded(evening: Evening) -> None:
    countdown = evening.near_the_end().view["last_bank"]
    assert countdown == {"text": "Bank 1,000 and Ann wins", "at": evening.now + 10, "seconds": 10}
    assert evening.pause(9).view["winner"] is None
    assert (evening.pause(1).view["winner"], evening.totals) == ("Ann", [1000, 0])


def test_the_same_player_takes_the_win_back_by_throwing_again(evening: Evening) -> None:
    evening.won().see("2 3 4", side=ANN)
    assert evening.news.startswith("The game is not over after all.")
    assert evening.standing == ([0, 0], "Bo", 0)


@pytest.mark.parametrize(("dice", "side"), [("2 3 4", BO), ("2 3", ANN), (FARKLE, ANN), (FARKLE, BO)])
def test_no_other_throw_takes_it_back_and_after_one_the_win_stands(evening: Evening, dice: str, side: float) -> None:
    won = evening.won().game
    evening.see(dice, side=side).see("2 3 4", side=ANN)
    assert (evening.game.version, evening.view["winner"], evening.asked) == (won.version, "Ann", None)


def test_an_idle_throw_does_not_reopen_a_game_by_way_of_a_faint_doubt(evening: Evening) -> None:
    """Had the last farkle's 6 been a 5, three dice would have been thrown next."""
    evening.near_the_end(finish="last_round").see("1 5 2 3 3 6", side=BO)
    evening.hear(Sighting((*sighting("2 3 4").dice, SightedDie(Die(6), runner_up=5, margin=5.9)), side=BO))
    assert (evening.see("1 3 6", side=BO).view["winner"], evening.moves[-1]) == ("Ann", "roll 2 3 4 6")


def test_a_throw_that_fits_no_game_counts_against_the_throws_before_it(evening: Evening) -> None:
    evening.won().pause(70).see("5 5 5 2 3 6", side=BO)
    evening.hear(Sighting((sighted("2", track=1, clearance=0.0), sighted("4", track=2)), side=BO)).two_turns(ANN, BO)
    assert (evening.stored, evening.standing) == (2, ([300, 0], "Bo", 50))


def test_a_few_idle_dice_during_the_countdown_do_not_cost_the_last_throw(evening: Evening) -> None:
    evening.near_the_end(finish="last_round").see("1 2 3 4 5 6", "5 5 5 2 3 4", side=BO)
    evening.see("1", side=ANN, after=8).see(FARKLE, side=BO).pause(30)
    assert (evening.view["winner"], evening.totals) == ("Bo", [1000, 2000])


def test_another_players_idle_dice_do_not_throw_on_for_the_winner(evening: Evening) -> None:
    evening.near_the_end().see("1 3 6", side=BO).wait(6).see("2 3", side=ANN).pause(30)
    assert (evening.view["winner"], evening.totals) == ("Ann", [1000, 0])


def test_a_rematch_begins_though_the_first_die_to_stop_looked_like_one_that_was_moved(evening: Evening) -> None:
    evening.won().pause(70).slide("3", side=BO, tumbled=1.0, away=2.0)
    evening.see("1 2 3 4 6", lying="3", side=BO, after=0).see("5 2 3 4 4", "5 1 3 6", side=BO)
    evening.see("5 2 2 3 4 6", "1 2 3 4 4", side=ANN)
    assert (evening.stored, evening.standing) == (2, ([300, 0], "Ann", 50))


def test_an_idle_throw_is_not_taken_for_a_keep_by_the_six_dice_that_follow_it(evening: Evening) -> None:
    evening.won().pause(70).see("5 2 2 3 4 6", side=BO)
    dice = [sighted(face, track=track, tumbled=2.0) for track, face in enumerate("55234", start=1)]
    first = Sighting((sighted("5", track=6, tumbled=0.0), *dice), gone("5 2 2 3 4 6", 3.0), side=BO, clear_ago=1.0)
    evening.hear(first, after=14).see("1 3 6", side=BO).see("5 2 2 3 4 6", "1 2 3 4 4", "1 2 3 4", side=ANN)
    assert (evening.stored, evening.standing) == (2, ([600, 0], "Ann", 150))


def test_two_idle_throws_that_happen_to_reach_the_target_are_no_game(evening: Evening) -> None:
    evening.near_the_end(finish="last_round").see(FARKLE, side=BO).pause(70)
    evening.see("1 1 1 2 3 4", side=BO).see("5 2 2 3 4 6", side=ANN).pause(60)
    assert evening.stored == 1


def test_a_trailing_player_is_given_longer_to_give_up(evening: Evening) -> None:
    evening.near_the_end(finish="last_round").see("5 2 2 3 4 6", side=BO)
    assert evening.view["last_bank"]["text"] == "If Bo stops here, Ann wins"
    assert evening.pause(19).view["winner"] is None
    assert evening.pause(1).view["winner"] == "Ann"


def test_a_last_farkle_ends_the_game_at_once_and_the_next_throw_begins_the_rematch(evening: Evening) -> None:
    assert evening.near_the_end(finish="last_round").see(FARKLE, side=BO).view["winner"] == "Ann"
    assert (evening.two_turns(BO, ANN).stored, evening.standing) == (2, ([300, 0], "Ann", 50))


def test_an_exact_target_is_hit_with_a_lesser_keep(evening: Evening) -> None:
    evening.start(finish="exact").see("1 1 1 5 3 4", side=ANN)
    assert (evening.pause(10).view["winner"], evening.totals) == ("Ann", [1000, 0])


def test_the_whole_countdown_must_be_watched(evening: Evening) -> None:
    evening.near_the_end().pause(5).service.note_camera(is_blind=True)
    assert (evening.pause(60).view["last_bank"], evening.view["winner"]) == (None, None)
    evening.service.note_camera(is_blind=False)
    evening.pause(5).restart()
    assert evening.pause(9).view["winner"] is None
    assert evening.pause(1).view["winner"] == "Ann"


def test_the_rematch_is_shown_beside_the_win_until_it_is_clearly_played(evening: Evening) -> None:
    first = evening.won().game.id
    assert evening.view["rematch"]["text"] == "To play again, Bo throws all the dice."
    evening.pause(70).see("1 2 3 3 4 6", side=BO)
    assert (evening.view["winner"], evening.view["rematch"]["text"]) == ("Ann", "A rematch! Bo starts.")
    assert (evening.stored, len(list(evening.service.store.pictures.folder.iterdir()))) == (1, 3)
    evening.see("5 2 3 4 4", "5 1 3 6", side=BO).see("5 2 2 3 4 6", "1 2 3 4 4", side=ANN)
    assert (evening.stored, evening.standing) == (2, ([300, 0], "Ann", 50))
    assert evening.service.store.place_of(first).followed_by == evening.game.id
    assert all(map(evening.service.store.pictures.get, evening.game.pictures))
    evening.restart()
    assert evening.see("1 2 3 4", side=ANN).standing == ([300, 0], "Ann", 150)


def test_a_rematch_may_begin_during_the_countdown_and_with_the_winner(evening: Evening) -> None:
    first = evening.near_the_end().game.id
    evening.two_turns(BO, ANN)
    assert (evening.service.store.game(first).state.winner, evening.standing) == (0, ([300, 0], "Ann", 50))
    evening.see("1 1 1 2", side=ANN).pause(30).two_turns(BO, ANN)
    assert (evening.stored, evening.standing) == (3, ([300, 0], "Ann", 50))


def test_toying_leaves_no_trace_and_is_no_part_of_the_rematch(evening: Evening) -> None:
    evening.won().see("1 2 3 3 4 6", "1 1 5 5 2 3", FARKLE, "1 5", "5 5 5 2 3 4", "1 2 2 3 4 6", side=BO)
    assert (evening.stored, evening.pause(301).view["rematch"]["players"]) == (1, [])
    evening.see("1 1 5 5 2 3", side=ANN).see("1 1 1 2 3 4", side=BO).pause(20).two_turns(BO, ANN)
    assert (evening.stored, evening.standing) == (2, ([300, 0], "Ann", 50))


@pytest.mark.parametrize(("throws", "points"), [(["1 2 3 3 4 6"], 0), (["1 2 3 3 4 6", "5 2 3 4 4"], 100)])
def test_tapping_rematch_keeps_throws_that_look_like_play(evening: Evening, throws: list[str], points: int) -> None:
    evening.service.rematch(evening.won().see(*throws, side=BO).game.id)
    assert (evening.stored, evening.standing, bool(evening.game.version)) == (2, ([0, 0], "Bo", points), bool(points))


def test_a_table_can_turn_it_off_and_the_next_game_remembers(evening: Evening) -> None:
    evening.service.update_settings(evening.start("spicy").game.id, {"rematch_by_itself": False})
    evening.won().two_turns(BO, ANN)
    assert (evening.stored, evening.view["rematch"]) == (2, None)


def test_a_game_scored_from_photos_neither_counts_down_nor_offers_a_rematch_by_throwing(evening: Evening) -> None:
    assert evening.start().photo(WINNING).view["last_bank"] is None
    evening.service.play(evening.game.id, "bank")
    assert (evening.view["winner"], evening.view["rematch"]) == ("Ann", None)


def test_dice_thrown_the_next_day_begin_nothing(evening: Evening) -> None:
    evening.won().now += 20 * 3600
    assert (evening.two_turns(BO, ANN).stored, evening.view["rematch"]) == (1, None)


def test_what_a_table_does_after_hot_dice_is_asked_once_and_goes_with_the_rules(evening: Evening) -> None:
    def banks_hot_dice(rules: str) -> Evening:
        evening.start(rules, target=10000, high_stakes="on").see(FARKLE, side=ANN).see(FARKLE, side=BO)
        return evening.see("1 1 1 5 5 5", side=ANN).see("1 2 2 3 4 6", side=BO)

    assert banks_hot_dice("classic").asked == "stakes_habit"
    evening.service.play(evening.game.id, f"answer {evening.question['id']} 2")
    assert (banks_hot_dice("classic").asked, evening.state["turn"]["inherited"] > 0) == (None, True)
    assert (banks_hot_dice("spicy").asked, evening.state["turn"]["inherited"]) == ("stakes_habit", 0)


def unsure_of_its_start(evening: Evening, gap: float, dice: str = "5 5 5 2 3 6") -> Evening:
    """These dice are Ann's first turn or an idle throw. The longer the gap after them, the likelier they were idle."""
    evening.won().pause(70).see(dice, side=ANN).pause(gap).two_turns(BO, ANN)
    return evening.see("1 2 3 4", side=ANN)


@pytest.mark.parametrize(("gap", "guess"), [(0, "Yes"), (30, "No")])
@pytest.mark.parametrize(("said", "turns"), [("Yes", [("Ann", 500), ("Bo", 300)]), ("No", [("Bo", 300)])])
def test_a_rematch_that_may_have_begun_with_another_throw_asks(
    evening: Evening, gap: float, guess: str, said: str, turns: list[tuple[str, int]]
) -> None:
    question = unsure_of_its_start(evening, gap).question
    assert (question["text"], evening.choices[0]) == ("Did the game begin with these dice?", guess)
    assert [each["die"] for each in question["dice"]] == list("555236")
    assert {each["label"]: each["effect"] for each in question["answers"]} == {
        "Yes": "Ann starts, Ann banks 500",
        "No": "Bo starts",
    }
    assert evening.service.store.pictures.get(question["picture"])
    guessed = evening.turns
    evening.restart()
    evening.answer(said)
    assert (evening.turns, evening.standing[1:], evening.asked) == ([*turns, ("Ann", 0)], ("Ann", 150), None)
    assert not evening.game.conflicts
    assert (evening.play("undo").turns, evening.asked) == (guessed, "first_throw")
    assert evening.answer(said).see("5 2 2 3 4 6", side=BO).turns == [*turns, ("Ann", 250), ("Bo", 0)]


@pytest.mark.parametrize(("gap", "dice"), [(60, "5 5 5 2 3 6"), (0, FARKLE)])
def test_it_does_not_ask_if_the_throw_was_clearly_idle_or_scored_nothing(evening: Evening, gap: int, dice: str) -> None:
    assert (unsure_of_its_start(evening, gap, dice).stored, evening.asked) == (2, None)


def test_the_question_about_the_first_throw_outlasts_later_play_but_not_a_correction_to_that_turn(
    evening: Evening,
) -> None:
    unsure_of_its_start(evening, 0).play("bank", "score 300")
    assert evening.asked == "first_throw"
    evening.play(f"fix {evening.game.steps[0].origin.entry} 5 5 2 2 3 6")
    assert (evening.turns[0], evening.asked) == (("Ann", 100), None)


def test_with_no_sides_to_tell_the_players_by_another_first_throw_moves_every_turn_along(evening: Evening) -> None:
    evening.start().see(WINNING).pause(80).see("5 5 5 2 3 6").two_turns(None, None).see("1 2 3 4")
    assert (evening.turns, evening.asked) == ([("Bo", 500), ("Ann", 300), ("Bo", 0)], "first_throw")
    assert evening.answer("No").turns == [("Bo", 300), ("Ann", 0)]
    assert evening.see("5 2 2 3 4 6").turns == [("Bo", 300), ("Ann", 250), ("Bo", 0)]


def test_no_throw_means_that_the_game_began_later(evening: Evening) -> None:
    unsure_of_its_start(evening, 0).play(f"answer {evening.question['id']} no")
    assert evening.turns[0] == ("Bo", 300)


def test_idle_dice_after_the_last_throw_bring_no_question_if_the_game_ends_alike_either_way(evening: Evening) -> None:
    evening.near_the_end().see("2 3", side=BO, tumbled=1.0).hear(Sighting(), after=6).pause(30)
    assert (evening.view["winner"], evening.totals, evening.asked) == ("Ann", [1000, 0], None)
