"""The timer, the stand-in and computers, through the service and with a clock that the test sets."""

import pytest

from scorekeeper.autoplay.schedule import PACE_SECONDS, PACES_AFTER_UNDO, PadEntry, Phones
from scorekeeper.game.game import Player
from scorekeeper.rules.presets import PRESETS
from scorekeeper.service import Service


class Evening:
    def __init__(self, folder):
        self.now, self.phones = 0.0, Phones()
        self.service = Service(folder, lambda: self.now)

    def start(self, *players, **settings):
        self.id = self.service.create_game(PRESETS["spicy"], players, settings).id
        return self

    def wait(self, seconds):
        self.now += seconds
        self.service.play_unattended(lambda _: self.phones)
        return self.service.store.game(self.id)


@pytest.fixture
def evening(folder):
    evening = Evening(folder)
    with evening.service:
        yield evening


def test_the_stand_in_banks_once_time_is_up(evening):
    game = evening.service.play(evening.start("Ann", "Bo", timer_seconds=30).id, "roll 1 5 2 3 3 6")
    assert evening.wait(29).version == 1
    assert evening.service.view(game)["timer"] == {"seconds": 30, "left": 1, "running": True}
    game = evening.wait(1)
    assert (game.state.seats[0].total, game.entries[-1].source) == (150, "stand-in")
    assert evening.service.view(game)["timer"]["left"] == 30


def test_a_computer_keeps_a_pace_and_waits_longer_after_an_undo(evening):
    evening.start(Player("Bot", plays="easy"), "Ann")
    assert [evening.wait(PACE_SECONDS * 0.6).version for _ in range(2)] == [0, 1]
    evening.service.play(evening.id, "undo")
    assert evening.wait(PACE_SECONDS * (PACES_AFTER_UNDO - 1)).version == 2
    assert evening.wait(PACE_SECONDS * 1.1).entries[-1].action == "redo"


@pytest.mark.parametrize("alongside", [False, True])
def test_a_game_goes_on_beside_another_but_not_once_it_is_replaced(evening, alongside):
    evening.start(Player("Bot", plays="easy"))
    evening.service.create_game(PRESETS["classic"], ["Cy"], alongside=alongside)
    assert evening.wait(10).version == alongside


@pytest.mark.parametrize(
    ("move", "idle", "source"), [("kept 5", 1, None), ("kept 5", 3, "hand"), ("kept 2", 3, None), ("", 21, "stand-in")]
)
def test_time_that_is_up_waits_for_an_entry_but_not_for_ever(evening, move, idle, source):
    evening.start("Ann", "Bo", timer_seconds=30).phones = Phones(entries=(PadEntry(move, "0 0", 0, "pad", idle),))
    assert [entry.source for entry in evening.wait(30).entries] == [source] * bool(source)


def test_a_seat_whose_phone_has_gone_is_away_until_it_is_back(evening):
    evening.start("Ann", "Bo", timer_seconds=30).phones = Phones(claimed=frozenset({0}))
    assert evening.wait(30).state.seats[0].away
    evening.phones = Phones(frozenset({0}), frozenset({0}))
    assert not evening.wait(0).state.seats[0].away


def test_a_deleted_game_is_left_alone(evening):
    evening.service.delete_game(evening.start(Player("Bot", plays="easy")).id)
    evening.now += 10
    evening.service.play_unattended(lambda _: Phones())
    assert evening.service.store.game(evening.id, deleted=True).version == 0
