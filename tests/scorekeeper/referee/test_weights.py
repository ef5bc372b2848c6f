"""The weights, their fitting, and the sums that a story prints."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pytest

from benchmarks.fitting.examples import Example, made_up_example
from benchmarks.fitting.lessons import Lesson, lessons_of
from benchmarks.fitting.newton import fitted
from benchmarks.hands_free.throws import throws_of
from scorekeeper.referee import features
from scorekeeper.referee.reasons import reasons
from tests.scorekeeper.playing import Table, sighting
from vision.reader.seen import SeenDie
from vision.tracking.change import Change


def test_every_weight_belongs_to_a_feature_in_the_code() -> None:
    code = "".join(file.read_text(encoding="utf-8") for file in features.WEIGHTS_FILE.parent.glob("*.py"))
    named = {name for name in features.WEIGHTS if not re.fullmatch("less_.*_than_usual|.*_seldom", name)}
    assert {name for name in named if f"{name}=" not in code} == set()


def test_a_fitted_weight_is_the_log_odds_against_its_feature() -> None:
    """The story with the feature is the true one in a quarter of these lessons."""
    lessons = [Lesson(np.array([[1.0], [0.0]]), np.array([n % 4 == 0, n % 4 != 0])) for n in range(400)]
    (weight,) = fitted(lessons, [1.0] * len(lessons), priors=np.zeros(1), spread=10.0)
    assert weight == pytest.approx(np.log(3), abs=0.01)


def test_the_fitting_follows_a_known_game_to_its_last_throw() -> None:
    example = made_up_example(2, 1.0)
    lessons, story = lessons_of(example)
    assert len(story.told) == len(example.throws) < len(lessons)


def test_the_lines_of_a_story_add_up_to_its_sum() -> None:
    table = Table().see("1 5 2 3 3 6")
    _, best, *lines = reasons(table.game, sighting("1 2 3 4"), table.now + 5)
    *terms, total = (float(line.split()[0]) for line in lines[: 1 + [" in all" in each for each in lines].index(True)])
    assert best.strip() == "Best: keep 1 5; roll 1 2 3 4"
    assert sum(terms) == pytest.approx(total, abs=0.05)


def test_no_weight_takes_the_other_sign_than_its_prior() -> None:
    lessons = [Lesson(np.array([[1.0], [0.0]]), np.array([n % 4 != 0, n % 4 == 0])) for n in range(400)]
    assert fitted(lessons, [1.0] * len(lessons), priors=np.ones(1), spread=10.0).tolist() == [0]


def test_a_die_that_is_slid_aside_does_not_teach_that_it_was_the_next_throw() -> None:
    """Five dice are kept, the 1 among them slid aside, and the sixth is then thrown as a 1."""

    def die(value: int, track: int, **evidence: Any) -> SeenDie:
        return SeenDie(value, False, (100.0 * track, 0.0, 100.0 * track + 40, 40.0), 1.0, 6, track=track, **evidence)

    first = [die(value, track, tumbled=4.0) for track, value in enumerate((2, 1, 5, 5, 5, 5), start=1)]
    lying, slid = [replace(each, stayed=True, age=3.0) for each in first], die(1, 7, tumbled=-1.0)
    changes = [
        Change(2.0, tuple(first)),
        Change(5.0, (lying[0], *lying[2:], slid), (replace(lying[1], age=1.0),)),
        Change(9.0, (*lying[2:], replace(slid, stayed=True), die(1, 9, tumbled=4.0)), (lying[0],)),
    ]
    truth = Table().play("roll 2 1 5 5 5 5", "keep 1 5 5 5 5", "roll 1").game
    _, story = lessons_of(Example(Table().game, throws_of(truth), changes, 1.0, {}))
    assert [told.sighting for told in story.told] == [1, 3]
