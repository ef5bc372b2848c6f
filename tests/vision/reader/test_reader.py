import json
import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision.capture.pictures import load_picture
from vision.drawing.cube import View
from vision.drawing.die import draw_die
from vision.drawing.poses import Arm
from vision.drawing.stage import Placed, Stage, kitchen
from vision.reader.advice import advice_for
from vision.reader.networks import WEIGHTS, Networks
from vision.reader.seen import Doubt

LABELS = (Path(__file__).parents[3] / "sample_images" / "labels.jsonl").read_text(encoding="utf-8").splitlines()


def stage(size=(640, 400), edge=40):
    rng = np.random.default_rng(1)
    return Stage(rng, replace(kitchen(rng, size), edge=edge))


def shot(table, dice, hand=None):
    return table.with_grain(table.expose(table.compose(dice, *([Arm((hand[0], 900), hand)] if hand else []))))


@pytest.mark.parametrize("label", [json.loads(line) for line in LABELS], ids=lambda label: label["file"])
def test_each_sample_is_read_as_it_was_drawn(reader, samples, label):
    reading = reader.read(load_picture(samples / label["file"]))
    drawn = sorted(label["dice"], key=lambda die: die["box"])
    assert len(reading.dice) == len(drawn)
    for die in drawn:
        seen = min(reading.dice, key=lambda seen: math.dist(seen.box, die["box"]))
        assert (seen.value, seen.red) == (die["value"], die["red"])
        assert np.allclose(seen.box, die["box"], atol=0.15 * seen.width)
        assert seen.runner_up in set(range(1, 7)) - {seen.value}


@pytest.mark.parametrize(("size", "edge"), [((1920, 1080), 17), ((1280, 720), 200), ((300, 300), 190)])
def test_dice_are_found_from_tiny_to_filling_the_picture(reader, size, edge):
    table = stage(size, edge)
    reading = reader.read(shot(table, [Placed(table.die("5"), (size[0] / 2, size[1] / 2))]))
    assert [str(die) for die in reading.dice] == ["5"]


def test_the_finder_is_as_sure_of_a_die_in_dim_light():
    table = stage()
    picture = table.expose(table.compose([Placed(table.die("1"), (320, 200))]))
    lit, dim = (Networks().find(cv2.convertScaleAbs(picture, alpha=light), 0.6, 0.1, 1)[0] for light in (0.7, 0.25))
    assert dim.score == pytest.approx(lit.score, abs=0.02)


def test_a_die_in_one_part_of_a_picture_is_found_at_its_place_in_the_whole(reader):
    table = stage()
    picture = shot(table, [Placed(table.die("5"), (320, 300)), Placed(table.die("2"), (100, 100))])
    best = reader.judge(picture, reader.finds_within(picture, (250, 240, 400, 370), 52))[0]
    assert (best.face.value, best.find.centre) == (5, pytest.approx((320, 300), abs=8))


@pytest.mark.parametrize(("degrees", "low"), [(0, False), (20, False), (30, False), (50, True), (56, True)])
def test_only_a_low_camera_is_told_to_go_higher(reader, degrees, low):
    table = stage()
    table.setting = replace(table.setting, tilt=math.radians(degrees))
    picture = shot(table, [Placed(table.die(str(value)), (90 * value, 200)) for value in range(1, 7)])
    assert any("camera is low" in each for each in advice_for(picture, reader.read(picture).dice)) == low


def beside_a_clear_die(reader, table, other, hand=None):
    return reader.read(shot(table, [Placed(table.die("4"), (120, 120)), other], hand))


def test_two_clear_dice_are_sure(reader):
    table = stage()
    assert beside_a_clear_die(reader, table, Placed(table.die("5"), (400, 200))).sure


@pytest.mark.parametrize("place", [(622, 200), (630, 200), (638, 200), (400, 5), (400, 392), (4, 300)])
def test_a_die_cut_by_the_frame_is_a_doubt(reader, place):
    table = stage()
    assert Doubt.CUT_OFF in beside_a_clear_die(reader, table, Placed(table.die("5"), place)).doubts


def test_a_cocked_die_is_a_doubt(reader):
    table = stage()
    style, light = table.setting.style, table.setting.light
    cocked = draw_die(table.rng, 5, False, style, View(math.radians(43), roll=math.pi / 2), light, 40)
    assert not beside_a_clear_die(reader, table, Placed(cocked, (400, 200))).sure


def test_a_partly_covered_die_is_a_doubt(reader):
    table = stage()
    assert not beside_a_clear_die(reader, table, Placed(table.die("5"), (380, 200)), hand=(400, 322)).sure


def test_blurred_dice_are_a_doubt(reader, samples):
    assert not reader.read(cv2.GaussianBlur(load_picture(samples / "white-on-felt.jpg"), (0, 0), 4.2)).sure


def test_dice_that_are_too_small_are_a_doubt(reader, samples):
    small = cv2.resize(
        load_picture(samples / "white-on-felt.jpg"), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA
    )
    assert Doubt.SMALL in reader.read(small).doubts


def test_the_weights_are_small_and_carry_their_credits():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.glob("*.onnx")) <= 4_000_000
    assert "CC BY 4.0" in (WEIGHTS / "CREDITS.md").read_text(encoding="utf-8")
