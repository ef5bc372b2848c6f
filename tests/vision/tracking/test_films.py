"""Drawn films through motion, the reader and the tracker together."""

import numpy as np
import pytest

from vision.drawing.film import Act, Film, Habits
from vision.drawing.stage import kitchen
from vision.reader.seen import Reading
from vision.tracking.pipeline import Pipeline

ACTS = [Act(("1", "5r", "3", "3", "4", "6"), keep=(0, 1)), Act(("3", "3", "4", "6"), hasty=True)]


def film(acts, kept_dice="away", rate=15):
    return Film(acts, 1, kitchen(np.random.default_rng(1), (560, 320)), Habits(kept_dice, thinking=0.6), rate)


def faces(dice):
    return " ".join(sorted(map(str, dice)))


@pytest.mark.parametrize(("kept_dice", "rate", "left"), [("left", 10, "1 5r"), ("aside", 15, "1 5r"), ("away", 60, "")])
def test_a_turn_is_followed_whatever_is_done_with_kept_dice(reader, kept_dice, rate, left):
    pipeline = Pipeline(reader)
    throws = [throw for t, frame in film(ACTS, kept_dice, rate) if (throw := pipeline.see(t, frame))]
    assert [faces(throw.dice) for throw in throws] == ["1 3 3 4 5r 6", "3 3 4 6"]
    assert faces(throws[1].left_over) == left
    assert all(throw.sure and throw.picture.startswith(b"\xff\xd8") for throw in throws)


def test_dice_that_every_quick_glance_misses_are_read_once_they_rest(reader, monkeypatch):
    pipeline, read, glancing = Pipeline(reader), reader.read, True

    def read_or_miss(frame, width=None, thorough=True, fresh=None):
        return read(frame, width, thorough, fresh) if thorough or glancing else Reading(())

    monkeypatch.setattr(reader, "read", read_or_miss)
    throws = []
    for t, frame in film([ACTS[0], Act(ACTS[1].dice)]):
        if throw := pipeline.see(t, frame):
            throws.append(faces(throw.dice))
            glancing = False
    assert throws == ["1 3 3 4 5r 6", "3 3 4 6"]


def test_a_resting_table_is_not_read_even_while_the_exposure_hunts(reader, monkeypatch):
    pipeline, resting = Pipeline(reader), None
    for t, resting in film(ACTS[:1]):
        if pipeline.see(t, resting):
            break
    for step in range(1, 20):
        pipeline.see(t + step / 10, resting)
    reads = []
    monkeypatch.setattr(reader, "read", lambda *arguments, **options: reads.append(arguments))
    hunting = [(resting * (0.93 + 0.07 * np.cos(step / 3))).astype(np.uint8) for step in range(40)]
    assert not any(pipeline.see(t + 2 + step / 10, frame) for step, frame in enumerate(hunting))
    assert reads == []
