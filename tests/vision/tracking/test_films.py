"""Drawn films through motion, the reader and the tracker together."""

from functools import cache

import cv2
import numpy as np
import pytest

from vision.drawing.film import Film
from vision.drawing.habits import Act, Habits
from vision.drawing.stage import kitchen
from vision.reader import networks
from vision.tracking.pipeline import Pipeline
from web.live.throws import likely_throw

ACTS = [Act(("1", "5r", "3", "3", "4", "6"), keep=(0, 1)), Act(("2", "3", "4", "6"))]
THROWS = ["1 3 3 4 5r 6", "2 3 4 6"]


@cache
def film(kept_dice="aside", throw="outside", rate=10):
    return list(Film(ACTS, 1, kitchen(np.random.default_rng(1), (560, 320)), Habits(kept_dice, 1.2, throw), rate))


def changes_in(frames, pipeline):
    return [change for t, frame in frames if pipeline.wants(t) and (change := pipeline.see(t, frame))]


def throws_in(frames, pipeline):
    return [throw.reading for throw in map(likely_throw, changes_in(frames, pipeline)) if throw]


def faces(dice):
    return " ".join(sorted(map(str, dice)))


@pytest.fixture(scope="module")
def resting(reader):
    pipeline = Pipeline(reader)
    return next(frame for t, frame in film() if pipeline.see(t, frame))


@pytest.mark.parametrize(
    ("habits", "kept"), [((), "1 5r"), (("left", "hand", 10), "1 5r"), (("away", "cup", 30), "")], ids=str
)
def test_a_turn_is_followed_whatever_is_done_with_kept_dice(reader, habits, kept):
    changes = [change for change in changes_in(film(*habits), Pipeline(reader)) if likely_throw(change)]
    assert [faces(likely_throw(change).reading.dice) for change in changes] == THROWS
    thrown = {die.track for die in likely_throw(changes[1]).reading.dice}
    assert faces(die for die in changes[1].dice if die.track not in thrown and not die.covered) == kept
    assert all(change.picture.startswith(b"\xff\xd8") for change in changes)


def test_the_run_up_network_tells_thrown_dice_from_those_that_are_set_aside(reader):
    first, *aside, second = (change.arrived for change in changes_in(film(), Pipeline(reader)) if change.arrived)
    assert max(die.tumbled for dice in aside for die in dice) < 0 < min(die.tumbled for die in first + second)


@pytest.mark.parametrize(
    "waking",
    [
        lambda frame, share: frame * 0,
        lambda frame, share: cv2.GaussianBlur(frame, (0, 0), 12 * (1 - share) + 0.3),
        lambda frame, share: cv2.GaussianBlur(frame, (0, 0), 6) if share < 0.2 else frame,
        lambda frame, share: (frame * share).astype(np.uint8),
    ],
    ids=["black", "blurred", "blurred for three frames", "brightening"],
)
def test_a_camera_that_wakes_over_dice_at_rest_sees_no_throw(reader, resting, waking):
    frames = [*(waking(resting, step / 15) for step in range(15)), *[resting] * 20]
    pipeline = Pipeline(reader)
    assert not any(change.arrived for change in changes_in(((n / 10, f) for n, f in enumerate(frames)), pipeline))
    assert faces(pipeline.dice) == THROWS[0]


@pytest.mark.parametrize("every", [5, 10])
def test_a_slow_camera_is_noticed_and_nothing_wrong_is_sure(reader, every):
    pipeline = Pipeline(reader)
    throws = throws_in(film()[::every], pipeline)
    assert pipeline.too_slow
    assert throws
    assert all(faces(throw.dice) in THROWS or not throw.sure for throw in throws)


def test_a_resting_table_is_not_read_even_while_the_exposure_hunts(reader, resting, monkeypatch):
    pipeline = Pipeline(reader)
    for step in range(20):
        pipeline.see(step / 10, resting)
    reads = []
    monkeypatch.setattr("vision.reader.networks._run", lambda *arguments: reads.append(arguments))
    hunting = [(resting * (0.93 + 0.07 * np.cos(step / 3))).astype(np.uint8) for step in range(40)]
    assert not any(pipeline.see(2 + step / 10, frame) for step, frame in enumerate(hunting))
    assert reads == []


def test_the_networks_see_a_small_part_of_a_busy_film(reader, monkeypatch):
    pixels, run = [], networks._run
    monkeypatch.setattr(networks, "_run", lambda network, batch: pixels.append(batch.size / 3) or run(network, batch))
    frames = film("left", "hand", 10)
    assert len(throws_in(frames, Pipeline(reader))) == len(THROWS)
    assert sum(pixels) < 0.35 * len(frames) * 560 * 320


@pytest.mark.parametrize("cast", [(1, 0.75, 0.5), (0.65, 1, 0.6), (0.35, 0.7, 1)])
def test_red_is_red_under_a_coloured_lamp(reader, resting, cast):
    reading = reader.read((resting * np.array(cast)).astype(np.uint8))
    assert (faces(reading.dice), reading.sure) == (THROWS[0], True)


def test_a_lamp_with_no_red_in_it_puts_every_colour_in_doubt(reader, resting):
    reading = reader.read((resting * np.array((1, 0.8, 0.1))).astype(np.uint8))
    assert [{"colour", "no_red_light"} <= die.doubts for die in reading.dice] == [True] * 6
