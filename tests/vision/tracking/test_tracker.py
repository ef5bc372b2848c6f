"""The tracker on made-up sights. Dice are 40 px wide, and a place is the number of a 100 px column."""

import math
from dataclasses import replace

import numpy as np
import pytest

from vision.reader.seen import Doubt, SeenDie
from vision.tracking.sight import Hand, Sight
from vision.tracking.tracker import Tracker
from web.live.throws import likely_throw

SIZE = (1000, 500)
BOTTOM, TOP = (500, 500), (500, 0)


def die(value, place, y=200, **evidence):
    x = place * 100
    return SeenDie(value, False, (x - 20, y - 20, x + 20, y + 20), 0.99, 7 - value, **evidence)


def row(values, first=1, y=200):
    return [die(int(value), first + index, y) for index, value in enumerate(values)]


def values(dice):
    return "".join(sorted(str(each) for each in dice))


class Table:
    def __init__(self, rate=15, lying=()):
        self.tracker, self.rate, self.t, self.changes = Tracker(self.tumbled), rate, 0.0, []
        self.lying, self.since, self.rolled_at = list(lying), {}, -math.inf
        self.wait(0.5)

    def tumbled(self, track):
        """In place of the run-up network, which needs pictures."""
        return 4.0 if track.since - self.rolled_at < 0.3 else -2.0

    def show(self, dice, seconds=0.0, over=(), arm=BOTTOM, rolling=()):
        """`over` are the dice whose places a hand covers."""
        corners = np.float32([(-40, -40), (40, -40), (40, 40), (-40, 40)])
        hands = tuple(Hand(corners + np.float32(each.centre), arm) for each in over)
        for _ in range(max(1, round(seconds * self.rate))):
            self.t += 1 / self.rate
            self.rolled_at = self.t if rolling else self.rolled_at
            self.since = {each.box: self.since.get(each.box, self.t) for each in dice}
            finds = tuple(replace(each, age=self.t - self.since[each.box]) for each in dice)
            if change := self.tracker.see(Sight(self.t, finds, hands, tuple(each.centre for each in rolling), SIZE)):
                self.changes.append(change)

    def wait(self, seconds=1.0):
        self.show(self.lying, seconds)

    def tumble(self, dice):
        for step in (3, 2, 1):
            rolling = [die((d.value + step) % 6 + 1, d.centre[0] / 100, d.centre[1] + 25 * step) for d in dice]
            self.show(self.lying, rolling=rolling)

    def throw(self, dice, rest=1.0):
        self.tumble(dice)
        self.lying += dice
        self.wait(rest)

    def take(self, dice=None):
        dice = list(self.lying) if dice is None else dice
        self.lying = [each for each in self.lying if each not in dice]
        self.show(self.lying, 0.4, over=dice)
        self.wait(2)

    def slide(self, old, new, arm=BOTTOM):
        self.lying = [each for each in self.lying if each not in old]
        self.show(self.lying, 0.3, over=old, arm=arm)
        self.show(self.lying, 0.2, over=new, arm=arm)
        self.lying += new
        self.wait()

    @property
    def arrivals(self):
        return [values(change.arrived) for change in self.changes if change.arrived]

    @property
    def throws(self):
        return [throw.reading for throw in map(likely_throw, self.changes) if throw]

    @property
    def thrown(self):
        return [values(throw.dice) for throw in self.throws]


@pytest.fixture(params=[10, 15])
def table(request):
    return Table(request.param)


def test_a_throw_is_reported_once_and_soon_with_the_evidence_that_it_tumbled(table):
    table.throw(row("153346"), rest=5)
    (change,) = table.changes
    assert all(each.tumbled > 1 for each in change.arrived)
    assert (table.thrown, table.throws[0].sure) == (["133456"], True)
    assert change.t - (0.5 + 4 / table.rate) < 0.3


def test_dice_that_lay_there_from_the_start_are_no_throw():
    table = Table(lying=row("123"))
    table.throw(row("55", first=5))
    assert table.arrivals == ["55"]


@pytest.mark.parametrize(("dice", "y"), [("225", 320), ("5", 200)])
def test_the_same_values_thrown_again_are_a_second_throw(table, dice, y):
    table.throw(row(dice))
    table.take()
    table.throw(row(dice, y=y))
    assert table.thrown == [dice, dice]


def test_kept_dice_stay_and_those_picked_up_are_known_to_have_left(table):
    table.throw(dice := row("153346"))
    table.take(dice[2:])
    table.throw(row("2256", first=3, y=320))
    first, second = table.changes
    assert (values(second.arrived), values(second.left)) == ("2256", "3346")
    assert {each.track for each in second.dice if each.stayed} == {each.track for each in first.dice[:2]}
    assert all(each.age > 2 for each in second.left)


def test_dice_that_are_slid_did_not_tumble_and_had_only_just_left(table):
    table.throw(dice := row("153346"))
    table.slide(dice[:2], row("15", y=40))
    slid = table.changes[1]
    assert max(each.tumbled for each in slid.arrived) < 1 < min(each.tumbled for each in table.changes[0].arrived)
    assert (values(slid.arrived), values(slid.left), table.thrown) == ("15", "15", ["133456"])
    assert all(each.age < 1 for each in slid.left)


@pytest.mark.parametrize(("arm", "bearing"), [(BOTTOM, math.pi / 2), (TOP, -math.pi / 2)])
def test_the_side_is_where_the_arm_came_in(table, arm, bearing):
    table.slide([die(1, 5)], row("153", first=4), arm)
    assert table.changes[0].side == pytest.approx(bearing)


def test_a_kept_die_that_is_picked_up_as_the_next_throw_lands_is_not_taken_for_one_of_it(table):
    table.throw(dice := row("134"))
    table.take(dice[1:])
    table.throw(thrown := row("13", first=5, y=320), rest=0.1)
    table.lying = thrown
    table.wait()
    table.slide([die(1, 8)], row("1", first=8))
    assert dice[0].box in [each.box for each in table.changes[-1].left]


def test_a_die_that_has_left_is_used_up_only_by_the_nearest_that_is_put_down(table):
    table.throw(dice := [die(1, 1), die(1, 8)])
    table.take()
    table.throw([die(1, 4)])
    table.slide([], [die(1, 7)])
    table.slide([], [die(3, 3)])
    assert [{each.box for each in change.left} for change in table.changes[-2:]] == [
        {each.box for each in dice},
        {dice[0].box},
    ]


def test_dice_go_on_existing_under_a_hand(table):
    table.throw(dice := row("153346"))
    table.show([], 2, over=dice)
    table.wait()
    assert table.arrivals == ["133456"]
    assert {each.track for each in table.tracker.dice} == {each.track for each in table.changes[0].dice}


def test_a_die_cannot_still_lie_where_another_now_does(table):
    table.throw(dice := row("13"))
    table.show([], 0.5, over=dice)
    table.show([die(5, 1.15)], 1, over=dice[1:])
    assert values(table.changes[-1].dice) == "35"


def test_a_nudged_camera_is_no_throw(table):
    table.throw(row("153346"))
    table.lying = row("153346", first=1.3, y=225)
    table.wait()
    assert table.thrown == ["133456"]


def test_dice_keep_their_tracks_when_the_camera_is_bumped(table):
    table.throw(row("153346"))
    table.lying = row("153346", first=1.3, y=225)
    table.wait(8)
    first, *later = ({die.track for die in change.dice} for change in table.changes)
    assert later and all(tracks == first for tracks in later)


def test_one_bad_frame_neither_scores_nor_loses_a_throw(table):
    table.tumble(dice := row("246"))
    table.show(dice)
    table.show([dice[0], die(5, 2, margin=1), die(1, 7)])
    table.show(dice, 1)
    table.show([die(3, 1, margin=1), *dice[1:], die(1, 8)])
    table.show(dice, 1)
    assert table.thrown == ["246"]


def test_a_throw_waits_for_a_die_that_is_still_spinning():
    table = Table()
    table.tumble(dice := row("23"))
    for step in range(15):
        table.show(dice, rolling=[die(1, 5 + step / 8)])
    table.show([*dice, die(6, 7)], 1)
    assert table.arrivals == ["236"]


def test_a_throw_waits_for_its_last_die_though_a_hand_passes_over_another(table):
    first, last = row("23"), die(6, 7)
    table.tumble(first)
    for step in (4, 3, 2, 1):
        table.show(first, rolling=[die(step, 7, 200 + 25 * step)])
    table.show([*first, last])
    table.show([first[1], last], over=first[:1])
    table.show([*first, last], 1)
    assert table.arrivals == ["236"]


def test_a_die_that_was_only_glimpsed_before_the_others_landed_was_on_its_way(table):
    table.tumble(passing := row("5", first=8))
    table.show(passing, 2 / table.rate)
    table.show([], over=passing)
    table.show(row("23"), 1, over=passing)
    assert table.arrivals == ["23"]


def test_a_fingertip_that_was_taken_for_a_die_does_not_stand_in_for_one_that_left(table):
    table.throw(row("134566"))
    table.take()
    table.tumble(fingertip := [die(2, 8, presence=-0.4)])
    table.show(fingertip, 2 / table.rate)
    table.show([], 0.8, over=fingertip)
    table.throw(row("115", y=320))
    assert (table.arrivals[1], values(table.changes[-1].left)) == ("2", "134566")


def test_a_kept_die_that_comes_out_from_under_a_cup_among_thrown_ones_is_the_same_die(table):
    table.throw(dice := row("134"))
    table.take(dice[1:])
    table.show([], 2.5, over=[dice[0], *(thrown := row("15", first=2))])
    table.show([dice[0], *thrown], 1)
    assert [(die.value, die.stayed) for die in table.changes[-1].dice] == [(1, True), (1, False), (5, False)]


def test_a_farkle_scooped_up_within_half_a_second_is_caught(table):
    table.throw(row("2346"), rest=0.3)
    table.take()
    assert (table.thrown, table.throws[0].sure) == (["2346"], True)


def test_dice_scooped_up_as_they_stop_are_reported_as_glimpsed():
    table = Table()
    table.throw(row("2346"), rest=0.13)
    table.take()
    assert (table.thrown, table.throws[0].doubts) == (["2346"], {Doubt.GLIMPSED})


def test_dice_outside_the_throwing_area_never_arrive(table):
    table.tracker.area = (0, 150, 900, 400)
    table.throw(row("66", y=30))
    table.throw(row("124"))
    assert table.arrivals == ["124"]


def test_a_lasting_doubt_is_reported_and_a_passing_one_is_not(table):
    table.throw([die(2, 1, margin=0.5)])
    table.take()
    table.tumble(clear := row("4", first=4))
    table.show([die(4, 4, margin=0.5)], 0.15)
    table.show(clear, 1)
    assert [throw.sure for throw in table.throws] == [False, True]


def test_a_faint_die_that_rolled_in_with_the_rest_is_a_die(table):
    table.tumble(row("231"))
    table.show([*row("23"), die(1, 3, presence=-0.5)], 1)
    assert table.thrown == ["123"]


def test_marks_that_turn_up_without_rolling_or_a_hand_are_no_throw(table):
    table.show([die(1, 2), die(2, 5, presence=0.5)], 2)
    assert table.arrivals == []


def test_missing_frames_are_reported_even_if_nothing_changed(table):
    table.throw(row("153346"))
    table.tracker.miss(8)
    table.wait()
    assert [(change.unseen, len(change.arrived)) for change in table.changes] == [(0, 6), (8, 0)]


def test_dice_that_came_unseen_are_in_doubt(table):
    table.tracker.miss(8)
    table.show(row("153346"), 1)
    assert (table.thrown, table.throws[0].doubts) == (["133456"], {Doubt.UNSEEN})


def test_dice_that_were_asked_for_are_not_reported_again():
    table = Table()
    table.tumble(dice := row("15"))
    table.show(dice)
    table.tracker.adopt(tuple(dice), table.t)
    table.show(dice, 1)
    assert table.arrivals == []
