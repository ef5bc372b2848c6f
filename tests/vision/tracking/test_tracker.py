"""The tracker on made-up sights. Dice are 40 px wide, and a place is the number of a 100 px column."""

import pytest

from vision.reader.seen import Doubt, Reading, SeenDie, ThrowKind
from vision.tracking.sight import Sight
from vision.tracking.tracker import Tracker


def die(value, place, y=200, doubts=()):
    x = place * 100
    return SeenDie(value, False, (x - 20, y - 20, x + 20, y + 20), 0.99, 7 - value, frozenset(doubts))


def row(values, first=1, y=200):
    return [die(int(value), first + index, y) for index, value in enumerate(values)]


def values(dice):
    return "".join(sorted(str(each) for each in dice))


class Table:
    def __init__(self, rate=15, lying=()):
        self.tracker, self.rate, self.frames, self.throws = Tracker(), rate, 0, []
        self.lying = list(lying)
        self.wait(0.5)

    def show(self, dice, seconds=0.0, hand=False, touched=(), maybe=(), old=(), arrived=()):
        for _ in range(max(1, round(seconds * self.rate))):
            reading = Reading(tuple(dice), tuple(maybe))
            sight = Sight(self.frames / self.rate, reading, hand, *map(frozenset, (touched, old, arrived)))
            self.frames += 1
            if throw := self.tracker.see(sight):
                self.throws.append(throw)

    def wait(self, seconds=1.0):
        self.show(self.lying, seconds)

    def tumble(self, dice):
        for step in (3, 2, 1):
            rolling = [die((d.value + step) % 6 + 1, d.centre[0] / 100, d.centre[1] + 25 * step) for d in dice]
            self.show(self.lying + rolling)

    def throw(self, dice, rest=1.0):
        self.tumble(dice)
        self.lying += dice
        self.wait(rest)

    def take(self, dice=None):
        dice = list(self.lying) if dice is None else dice
        self.show(self.lying, 0.1, hand=True, touched=dice)
        self.lying = [each for each in self.lying if each not in dice]
        self.show(self.lying, 0.3, hand=True)
        self.wait(0.7)

    def slide(self, old, new):
        self.lying = [each for each in self.lying if each not in old]
        self.show(self.lying, 0.3, hand=True)
        self.lying += new
        self.show(self.lying, 0.2, hand=True, touched=new)
        self.wait()

    @property
    def seen(self):
        return [values(throw.dice) for throw in self.throws]


@pytest.fixture(params=[10, 15, 60])
def table(request):
    return Table(request.param)


def test_a_throw_is_reported_once_and_soon(table):
    table.throw(row("153346"), rest=5)
    assert table.seen == ["133456"]
    assert table.throws[0].sure
    assert table.throws[0].t - (0.5 + 3 / table.rate) < 0.35


def test_dice_that_lay_there_from_the_start_are_no_throw():
    table = Table(lying=row("123"))
    table.throw(row("55", first=5))
    assert table.seen == ["55"]


def test_the_same_values_thrown_again_are_a_second_throw(table):
    table.throw(row("225"))
    table.take()
    table.throw(row("522", y=320))
    assert table.seen == ["225", "225"]


def test_one_die_thrown_again_to_the_same_place_and_value_is_a_second_throw(table):
    table.throw(row("5"))
    table.take()
    table.throw(row("5"))
    assert table.seen == ["5", "5"]


def test_kept_dice_left_in_place_are_not_part_of_the_next_throw(table):
    table.throw(dice := row("153346"))
    table.take(dice[2:])
    table.throw(row("2256", first=3, y=320))
    assert table.seen == ["133456", "2256"]
    assert values(table.throws[1].left_over) == "15"
    assert not table.throws[1].last_untouched


def test_dice_slid_aside_are_no_throw_and_are_known_as_kept(table):
    table.throw(dice := row("153346"))
    table.slide(dice[:2], row("15", y=40))
    table.take(dice[2:])
    table.throw(row("1345", first=3, y=320))
    assert table.seen == ["133456", "1345"]
    assert values(table.throws[1].left_over) == "15"


def test_a_kept_die_knocked_by_the_next_throw_is_not_part_of_it(table):
    table.throw(dice := row("134"))
    table.take(dice[1:])
    table.tumble(thrown := row("26", first=3, y=320))
    table.lying = [die(1, 1.5), *thrown]
    table.wait()
    assert table.seen == ["134", "26"]


@pytest.mark.parametrize("hand", [True, False], ids=["a hand passes", "the lamp goes out"])
def test_dice_hidden_for_a_while_are_no_new_throw(table, hand):
    table.throw(row("153346"))
    table.show([], 2, hand=hand)
    table.wait()
    assert table.seen == ["133456"]


@pytest.mark.parametrize("unseen_for", [0.1, 1.0])
def test_a_nudged_camera_is_no_throw(table, unseen_for):
    table.throw(row("153346"))
    table.show([], unseen_for)
    table.lying = row("153346", first=1.3, y=225)
    table.wait()
    assert table.seen == ["133456"]


def test_one_bad_frame_neither_scores_nor_loses_a_throw(table):
    table.tumble(dice := row("246"))
    table.show(dice)
    table.show([dice[0], die(5, 2), die(1, 7)])
    table.show(dice, 1)
    table.show([die(3, 1), *dice[1:], die(1, 8)])
    table.show(dice, 1)
    assert table.seen == ["246"]


def test_a_second_batch_says_that_the_first_lies_untouched(table):
    table.throw(first := row("1234"))
    table.throw(second := row("55", first=6))
    table.take(first[1:] + second[1:])
    table.throw(row("2346", y=320))
    assert [throw.last_untouched for throw in table.throws] == [False, True, False]
    assert values(table.throws[2].left_over) == "15"


def test_a_throw_waits_for_a_die_that_is_still_spinning():
    table = Table()
    table.tumble(dice := row("23"))
    for step in range(15):
        table.show([*dice, die(step % 6 + 1, 5 + step / 8)])
    table.show([*dice, die(6, 7)], 1)
    assert table.seen == ["236"]


def test_a_farkle_scooped_up_within_half_a_second_is_caught(table):
    table.throw(row("2346"), rest=0.3)
    table.take()
    assert table.seen == ["2346"]
    assert table.throws[0].sure


def test_dice_scooped_up_before_they_rest_are_a_missed_throw():
    table = Table()
    table.throw(row("2346"), rest=0.07)
    table.lying = []
    table.show([], 0.3, hand=True)
    table.wait(2)
    assert [(throw.kind, values(throw.dice), throw.sure) for throw in table.throws] == [
        (ThrowKind.MISSED, "2346", False)
    ]


def test_a_die_snatched_before_the_rest_are_read_puts_the_throw_in_doubt():
    table = Table()
    table.throw(dice := row("2346"), rest=0.13)
    table.show(dice[1:], 1, hand=True)
    assert table.seen == ["2346"]
    assert table.throws[0].doubts == {Doubt.GLIMPSED}


def test_a_die_held_still_is_no_throw_and_one_put_down_is_in_doubt(table):
    held = row("6")
    table.show(held, 3, hand=True, touched=held)
    assert table.seen == []
    table.show(held, 1)
    assert table.throws[0].doubts == {Doubt.PLACED}


def test_a_die_turned_over_in_place_is_reported_as_that(table):
    table.throw(dice := row("153"))
    table.slide(dice[2:], [die(2, 3.1)])
    turned = table.throws[1]
    assert (turned.kind, values(turned.dice), values(turned.left_over)) == (ThrowKind.TURNED_OVER, "2", "15")


def test_dice_outside_the_throwing_area_are_never_a_roll(table):
    table.tracker.area = (0, 150, 900, 400)
    table.throw(row("66", y=30))
    table.throw(row("124"))
    assert table.seen == ["124"]


def test_a_lasting_doubt_is_reported_and_a_passing_one_is_not(table):
    table.throw([die(2, 1, doubts=[Doubt.VALUE])])
    table.take()
    table.tumble(clear := row("4", first=4))
    table.show([die(4, 4, doubts=[Doubt.VALUE])], 0.15)
    table.show(clear, 1)
    assert [throw.sure for throw in table.throws] == [False, True]


def test_something_like_a_die_is_a_doubt_only_if_it_came_with_the_throw(table):
    knot, coin, cocked = (die(1, place, doubts=[Doubt.MAYBE_DIE]) for place in (9, 8, 6))
    table.show([*row("23"), knot], 1, maybe=[coin, cocked], old=[knot, coin])
    assert table.seen == ["23"]
    assert table.throws[0].maybe_dice == (cocked,)


def test_a_faint_die_that_rolled_in_with_the_rest_is_a_die(table):
    faint = die(1, 3, doubts=[Doubt.MAYBE_DIE])
    table.tumble(row("231"))
    table.show(row("23"), 1, maybe=[faint], arrived=[faint])
    assert table.seen == ["123"]
    assert table.throws[0].sure


def test_a_faint_find_on_the_side_of_a_thrown_die_stays_in_doubt(table):
    table.throw([*row("23"), die(5, 2, y=224, doubts=[Doubt.MAYBE_DIE])])
    assert [throw.doubts for throw in table.throws] == [{Doubt.MAYBE_DIE}]


def test_a_pattern_that_is_clearly_read_as_a_die_is_not_thrown(table):
    square = die(4, 3)
    table.show([square], 1, old=[square])
    table.tumble(dice := row("23"))
    table.show([*dice, square], 1, old=[square])
    assert table.seen == ["23"]


def test_a_mark_that_was_half_taken_for_a_die_does_not_explain_a_thrown_one():
    table = Table(lying=[die(2, 3, y=260, doubts=[Doubt.MAYBE_DIE])])
    table.lying = []
    table.throw(row("2", first=3))
    assert table.seen == ["2"]


def test_two_dice_that_happen_to_fall_as_they_lay_before_are_a_throw(table):
    table.throw(row("15"))
    table.take()
    table.throw(row("15", first=3, y=320))
    assert table.seen == ["15", "15"]


def test_marks_that_turn_up_without_rolling_or_a_hand_are_no_throw(table):
    table.show([die(1, 2), die(2, 5, doubts=[Doubt.MAYBE_DIE])], 2)
    assert table.seen == []


def test_a_die_that_lands_last_and_beside_a_hand_is_waited_for(table):
    table.tumble(dice := row("1534"))
    table.show([*dice[:3], die(6, 4, y=215)], 0.15, hand=True)
    table.show(dice, 1, hand=True, touched=dice[3:])
    assert table.seen == ["1345"]


def test_a_doubtful_thing_that_is_read_later_is_no_second_throw(table):
    table.tumble(dice := row("23"))
    table.show(dice, 2, maybe=[die(1, 6, doubts=[Doubt.MAYBE_DIE])])
    table.show([*dice, die(1, 6)], 1)
    assert table.seen == ["23"]


def test_dice_that_were_asked_for_are_not_reported_again():
    table = Table()
    table.tumble(dice := row("15"))
    table.show(dice)
    table.tracker.adopt(tuple(dice))
    table.show(dice, 1)
    assert table.seen == []
