"""What the thumbnail shows, on made-up frames at ten a second."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.reader.seen import SeenDie
from vision.tracking.motion import Motion

FELT = np.full((320, 512, 3), (60, 110, 50), np.uint8)
SPOTS = cv2.resize(np.random.default_rng(0).random((40, 64)), (512, 320)) > 0.5
PATTERNED = np.where(SPOTS[..., None], np.uint8([20, 200, 190]), np.uint8([90, 110, 110]))
DIE = SeenDie(1, False, (100, 100, 130, 130), 0.99, 2)
tables = pytest.mark.parametrize("table", [FELT, PATTERNED], ids=["plain", "patterned"])


def with_die(table, left=100):
    frame = cv2.rectangle(table.copy(), (left, 100), (left + 30, 130), (235, 235, 235), -1)
    return cv2.circle(frame, (left + 15, 115), 3, (20, 20, 20), -1)


def with_hand(table, left=300):
    return cv2.rectangle(table.copy(), (left, 150), (left + 90, 320), (110, 140, 205), -1)


class Camera:
    def __init__(self, first):
        self.motion, self.t = Motion(0.0, first), 0.0

    def show(self, frame, frames=1, dice=()):
        for _ in range(frames):
            self.t += 0.1
            self.changed = self.motion.take(self.t, frame)
            sight = self.motion.describe(tuple(dice), 30)
        return sight


@tables
def test_a_hand_covers_its_place_and_shows_where_its_arm_comes_in(table):
    sight = Camera(table).show(with_hand(table))
    assert (sight.widths_clear(replace(DIE, box=(330, 190, 360, 220))), sight.widths_clear(DIE) > 5) == (0, True)
    assert sight.hands[0].entry == pytest.approx((345, 320), abs=15)


@tables
def test_a_hand_that_has_come_and_gone_leaves_no_trace(table):
    camera = Camera(table)
    camera.show(with_hand(table), 20)
    assert camera.show(table, 2).hands == ()


def test_a_small_thing_that_moves_by_itself_is_rolling_and_no_hand():
    sight = Camera(with_die(FELT, 60)).show(with_die(FELT, 200))
    assert sight.hands == ()
    assert any(abs(x - 215) < 10 for x, _ in sight.rolling)


@tables
def test_a_change_of_exposure_is_no_change(table):
    camera = Camera(with_die(table))
    camera.show((with_die(table) * 0.93).astype(np.uint8))
    assert (camera.changed, camera.motion.usable) == (False, True)


@pytest.mark.parametrize("light", [0.0, 0.5])
def test_a_black_frame_or_a_jump_in_the_light_cannot_be_used(light):
    camera = Camera(FELT)
    camera.show((FELT * light).astype(np.uint8))
    assert not camera.motion.usable


def test_a_hand_that_rests_on_a_plain_table_still_hides_its_place():
    assert len(Camera(FELT).show(with_hand(FELT), 30).hands) == 1


def test_the_place_that_a_hand_had_in_the_first_frame_is_no_hand():
    assert Camera(with_hand(FELT)).show(FELT).hands == ()


def test_each_arm_has_its_own_way_in():
    sight = Camera(FELT).show(cv2.rectangle(with_hand(FELT), (0, 30), (140, 90), (110, 140, 205), -1))
    assert sorted(hand.entry for hand in sight.hands) == [pytest.approx(at, abs=15) for at in [(0, 60), (345, 320)]]


@tables
@pytest.mark.parametrize("blur", [3, 6, 12])
def test_a_picture_that_sharpens_has_come_into_focus_and_one_that_gains_a_die_has_not(table, blur):
    waking, playing = Camera(cv2.GaussianBlur(with_die(table), (0, 0), blur)), Camera(table)
    for camera in (waking, playing):
        camera.show(with_die(table))
    assert (waking.motion.has_come_into_focus(), playing.motion.has_come_into_focus()) == (True, False)
