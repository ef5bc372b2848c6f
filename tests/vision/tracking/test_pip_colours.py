from dataclasses import replace

import pytest

from vision.errors import VisionError
from vision.reader.seen import Doubt, SeenDie
from vision.tracking.pip_colours import PipColours


def die(redness, *doubts):
    too_close = [Doubt.COLOUR] if abs(redness) < 1.4 else []
    return SeenDie(3, redness > 0, (0, 0, 30, 30), 0.99, 2, frozenset([*doubts, *too_close]), redness)


def having_seen(*rednesses):
    pip_colours = PipColours()
    pip_colours.learn(map(die, rednesses))
    return pip_colours


def judged(pip_colours, seen):
    (got,) = pip_colours.judge([seen])
    return "doubt" if Doubt.COLOUR in got.doubts else "red" if got.red else "plain"


BROWN, BLACK = (-1.5, -1, -0.5, -1.2, 6, -0.8), (-9, -8, -9, -8.5, 6, -9)
THIN_RED = (-5, -4.5, -5, -5.5, 1, -5)


@pytest.mark.parametrize(
    ("the_set", "redness", "verdict"),
    [
        (BROWN, 0.3, "plain"),
        (BROWN, 5, "red"),
        ((-6, -3, 0.2, -2.5, 9, -4), 1.5, "plain"),
        (BLACK, 0.3, "red"),
        (BLACK, -2, "doubt"),
        (BLACK, -4, "plain"),
        ((-9, -8, -9, -8.5), -3, "doubt"),
        (BLACK, -8, "plain"),
        (BLACK, 5, "red"),
        (BLACK * 5, -1.5, "doubt"),
        (THIN_RED, 0.3, "red"),
        (THIN_RED * 3, -2, "doubt"),
        ((), 0.3, "doubt"),
        ((), -2.5, "plain"),
    ],
)
def test_red_is_judged_against_the_plain_pips_of_the_same_set(the_set, redness, verdict):
    assert judged(having_seen(*the_set), die(redness)) == verdict


def test_the_first_throw_is_judged_by_its_own_dice():
    assert not any(each.doubts for each in PipColours().judge(list(map(die, BROWN))))


def test_six_reds_shown_at_once_stay_red():
    assert all(each.red for each in PipColours().judge([die(4)] * 6))


def six_reds(redness):
    return [replace(die(redness), value=value) for value in range(1, 7)]


def test_a_thin_red_is_sure_once_it_has_been_taught():
    pip_colours = having_seen(*BLACK)
    pip_colours.teach(six_reds(-1))
    assert [judged(pip_colours, die(redness)) for redness in (-1.5, -8)] == ["red", "plain"]


@pytest.mark.parametrize(("dice", "words"), [(six_reds(3)[:5], "all six dice"), (six_reds(-8), "like plain pips")])
def test_only_six_reds_can_teach(dice, words):
    pip_colours = PipColours()
    with pytest.raises(VisionError, match=words):
        pip_colours.teach(dice)
    assert pip_colours.taught is None


def test_with_no_red_light_the_rest_of_the_set_is_no_guide():
    assert judged(having_seen(*[-1.3] * 6), die(-1.3, Doubt.NO_RED_LIGHT)) == "doubt"


def test_another_set_takes_the_place_of_the_last():
    assert judged(having_seen(*BROWN * 20, *BLACK * 10), die(0.3)) != "plain"


def test_other_doubts_are_kept():
    assert having_seen(*BROWN).judge([die(0.3, Doubt.VALUE)])[0].doubts == {Doubt.VALUE}
