"""What the thumbnail shows, on made-up frames at ten a second."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.reader.seen import Doubt, Reading, SeenDie
from vision.tracking.motion import Motion

FELT = np.full((320, 512, 3), (60, 110, 50), np.uint8)
SPOTS = cv2.resize(np.random.default_rng(0).random((40, 64)), (512, 320)) > 0.5
PATTERNED = np.where(SPOTS[..., None], np.uint8([20, 200, 190]), np.uint8([90, 110, 110]))
CLEAR = SeenDie(1, False, (100, 100, 130, 130), 0.99, 2)
FAINT = SeenDie(1, False, CLEAR.box, 0.2, 2, frozenset({Doubt.MAYBE_DIE}))


def with_die(table, body=(235, 235, 235)):
    frame = cv2.rectangle(table.copy(), (100, 100), (130, 130), body, -1)
    return cv2.circle(frame, (115, 115), 3, (20, 20, 20), -1)


def with_hand(table, left=300):
    return cv2.rectangle(table.copy(), (left, 150), (left + 90, 320), (110, 140, 205), -1)


class Camera:
    def __init__(self, first):
        self.motion, self.t = Motion(first), 0.0

    def show(self, frame, frames=1, dice=(), maybe=()):
        for _ in range(frames):
            self.t += 0.1
            self.motion.changed(frame)
            sight = self.motion.describe(self.t, Reading(tuple(dice), tuple(maybe)), 30)
        return sight


@pytest.mark.parametrize("table", [FELT, PATTERNED], ids=["plain", "patterned"])
def test_a_hand_that_keeps_still_is_a_hand_for_two_seconds(table):
    camera = Camera(table)
    assert camera.show(with_hand(table), 15).hand
    assert not camera.show(with_hand(table), 10).hand


@pytest.mark.parametrize("table", [FELT, PATTERNED], ids=["plain", "patterned"])
def test_the_place_that_a_resting_hand_has_left_is_no_hand(table):
    assert not Camera(with_hand(table)).show(table, 3).hand


def test_a_pattern_that_shifts_with_the_camera_is_no_hand():
    camera, nudged = Camera(PATTERNED), np.roll(PATTERNED, (7, 9), (0, 1))
    assert not camera.show(nudged, 3).hand
    assert camera.show(with_hand(nudged)).hand


def test_a_view_that_has_all_changed_is_the_table_as_soon_as_it_is_still():
    striped = np.where(np.arange(320)[:, None, None] % 12 < 8, np.uint8([90, 30, 100]), np.uint8([130, 160, 140]))
    camera, nudged = Camera(np.repeat(striped, 512, 1)), np.repeat(np.roll(striped, 4, 0), 512, 1)
    nudged[:12] = 250
    assert camera.show(nudged).hand
    assert not camera.show(nudged).hand
    assert not camera.show(with_die(nudged), dice=[CLEAR]).touched


def test_a_die_that_the_reader_overlooks_is_there_until_its_place_changes():
    camera = Camera(FELT)
    camera.show(with_die(FELT), dice=[CLEAR])
    assert camera.show(with_die(FELT), 5, maybe=[FAINT]).reading == Reading((CLEAR,))
    assert camera.show(FELT).reading == Reading(())


def test_a_clear_find_is_old_only_where_nothing_has_changed():
    white = np.full_like(FELT, 235)
    assert Camera(with_die(white)).show(with_die(white), dice=[CLEAR]).old == {CLEAR}
    assert not Camera(white).show(with_die(white), dice=[CLEAR]).old


def test_a_faint_find_has_arrived_where_something_came_and_not_where_it_left():
    assert Camera(FELT).show(with_die(FELT), maybe=[FAINT]).arrived == {FAINT}
    assert not Camera(with_die(FELT)).show(FELT, maybe=[FAINT]).arrived


def test_a_faint_find_on_the_side_of_a_die_has_not_arrived():
    above = SeenDie(2, False, (100, 80, 130, 110), 0.99, 3)
    assert not Camera(FELT).show(with_die(FELT), dice=[above], maybe=[FAINT]).arrived


def test_a_die_in_doubt_stays_while_nothing_is_read_in_its_place_and_gives_way_to_a_second_look():
    camera, doubted = Camera(FELT), replace(FAINT, confidence=0.6)
    camera.show(with_die(FELT), dice=[doubted])
    assert camera.show(with_die(FELT)).reading == Reading((doubted,))
    assert camera.show(with_die(FELT), maybe=[FAINT]).reading == Reading((), (FAINT,))


def test_a_place_is_fresh_for_a_while_after_it_changes():
    camera = Camera(FELT)
    camera.show(with_die(FELT))
    assert [camera.motion.fresh(*point) for point in (CLEAR.centre, (300, 200), (511, 319))] == [True, False, False]
    camera.show(with_die(FELT), 25)
    assert not camera.motion.fresh(*CLEAR.centre)


def test_a_mark_stays_old_when_a_die_leaves_its_side_and_it_is_read_more_clearly():
    marked = with_die(FELT)
    camera = Camera(cv2.rectangle(marked.copy(), (100, 72), (130, 102), (0, 0, 200), -1))
    assert camera.show(marked, maybe=[FAINT]).old == {FAINT}
    assert camera.show(marked, dice=[CLEAR]).old == {CLEAR}


def test_a_die_that_lands_where_another_has_just_lain_is_not_old():
    camera = Camera(with_die(FELT))
    camera.show(FELT, 7)
    assert not camera.show(with_die(FELT), dice=[CLEAR], maybe=[FAINT]).old


BLUE, BROWN = (200, 90, 30), (30, 70, 130)


def find(left, confidence=0.99):
    return SeenDie(
        1, False, (left, 200, left + 30, 230), confidence, 2, frozenset([Doubt.MAYBE_DIE][: confidence < 0.5])
    )


def with_blocks(table, *blocks):
    frame = table.copy()
    for left, colour in blocks:
        frame[200:230, left : left + 30] = colour
    return frame


def having_seen_dice(*colours, table=FELT):
    camera, lefts = Camera(table), range(200, 200 + 50 * len(colours), 50)
    camera.show(with_blocks(table, *zip(lefts, colours, strict=True)), dice=map(find, lefts))
    camera.show(table, 25)
    return camera


@pytest.mark.parametrize("light", [1, 0.6])
def test_a_barely_read_find_has_arrived_if_it_is_of_the_colour_of_any_die_in_play(light):
    finds = blue, brown, white = find(100, 0.01), find(300, 0.01), find(400, 0.01)
    frame = (with_blocks(FELT, (100, BLUE), (300, BROWN), (400, (235, 235, 235))) * light).astype(np.uint8)
    sight = having_seen_dice(BLUE, BROWN).show(frame, maybe=finds)
    assert sight.arrived == {blue, brown}
    assert white not in sight.reading.maybe_dice
    assert not Camera(FELT).show(frame, maybe=finds).reading.maybe_dice


def test_an_unclear_find_of_a_strange_colour_is_nothing_if_it_was_there_and_a_maybe_if_it_is_new():
    table = with_blocks(FELT, (50, BROWN))
    patch, newcomer = find(50, 0.7), find(400, 0.7)
    sight = having_seen_dice(BLUE, table=table).show(with_blocks(table, (400, BROWN)), dice=[patch, newcomer])
    assert sight.reading == Reading((), (newcomer,))
    assert not sight.arrived


def test_a_clear_die_of_a_new_colour_joins_the_set():
    camera, frame = having_seen_dice(BLUE), with_blocks(FELT, (100, BROWN), (400, BROWN))
    assert camera.show(frame, dice=[find(100), find(400, 0.7)]).reading == Reading((find(100), find(400, 0.7)))


def test_a_barely_read_patch_of_table_is_nothing_though_it_has_the_colour_of_the_dice():
    table = with_blocks(FELT, (50, BLUE))
    assert having_seen_dice(BLUE, table=table).show(table, maybe=[find(50, 0.01)]).reading == Reading(())


def test_a_barely_read_find_of_the_dice_colour_just_beside_one_is_its_shadow():
    frame, die = with_blocks(FELT, (100, BLUE), (130, BLUE)), find(100)
    assert having_seen_dice(BLUE).show(frame, dice=[die], maybe=[find(130, 0.01)]).reading == Reading((die,))
