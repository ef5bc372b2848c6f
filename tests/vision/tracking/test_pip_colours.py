import pytest

from vision.reader.seen import Doubt, Reading, SeenDie, Throw
from vision.tracking.pip_colours import PipColours


def die(redness, *doubts):
    too_close = [Doubt.COLOUR] if abs(redness) < 1.4 else []
    return SeenDie(3, redness > 0, (0, 0, 30, 30), 0.99, 2, frozenset([*doubts, *too_close]), redness)


def having_seen(*rednesses):
    pip_colours = PipColours()
    pip_colours.learn(Throw(tuple(map(die, rednesses))))
    return pip_colours


def judged(pip_colours, seen):
    (got,) = pip_colours.judge(Reading((seen,))).dice
    return "doubt" if Doubt.COLOUR in got.doubts else "red" if got.red else "plain"


BROWN, BLACK = (-1.5, -1, -0.5, -1.2, 6, -0.8), (-9, -8, -9, -8.5, 6, -9)
THIN_RED = (-5, -4.5, -5, -5.5, 1, -5)


@pytest.mark.parametrize(
    ("the_set", "redness", "verdict"),
    [
        (BROWN, 0.3, "plain"),
        (BROWN, 5, "red"),
        (BLACK, 0.3, "doubt"),
        (BLACK, -2, "doubt"),
        (BLACK, -4, "plain"),
        ((-9, -8, -9, -8.5), -4, "doubt"),
        (BLACK, -8, "plain"),
        (BLACK, 5, "red"),
        (BLACK * 5, 0.3, "doubt"),
        (THIN_RED, 0.3, "doubt"),
        (THIN_RED * 3, 0.3, "red"),
        (THIN_RED * 3, -0.3, "doubt"),
        ((), 0.3, "doubt"),
        ((), -2.5, "plain"),
    ],
)
def test_red_is_judged_against_the_plain_pips_of_the_same_set(the_set, redness, verdict):
    assert judged(having_seen(*the_set), die(redness)) == verdict


def test_the_first_throw_is_judged_by_its_own_dice():
    assert PipColours().judge(Reading(tuple(map(die, BROWN)))).sure


def test_six_reds_shown_at_once_stay_red():
    assert all(each.red for each in PipColours().judge(Reading((die(4),) * 6)).dice)


def test_dice_set_down_by_hand_teach_nothing_about_plain_pips():
    pip_colours = PipColours()
    pip_colours.learn(Throw((die(0.5, Doubt.PLACED),) * 6))
    assert judged(pip_colours, die(0.5)) == "doubt"


def test_another_set_takes_the_place_of_the_last():
    assert judged(having_seen(*BROWN * 20, *BLACK * 5), die(0.3)) == "doubt"


def test_other_doubts_are_kept():
    assert having_seen(*BROWN).judge(Reading((die(0.3, Doubt.VALUE),))).doubts == {Doubt.VALUE}
