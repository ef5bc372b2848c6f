"""Follows a game whose truth is known, and notes at each sighting which stories were true and what each one paid."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import structs

from benchmarks.hands_free.throws import Throw, throw_of, throws_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import dice_of
from scorekeeper.game.sighting import Sighting, Story
from scorekeeper.referee import stories
from scorekeeper.referee.explain import explanations, read_again
from scorekeeper.referee.features import WEIGHTS, gathered
from vision.arrays import Array

_TRUE_WITHIN = 12.0  # a true story that costs this much more than the best is taken to be lost by the reader
_MOST_TRUE, _MOST_FALSE = 4, 30
_OPEN_FOR = 2  # throws, after which a false story is let go, so that one hard case is not a lesson all game long


class Lesson(NamedTuple):
    features: Array  # a row for each story, and a column for each weight
    is_true: Array


def lessons_of(start: Game, truth: Game, sightings: Iterable[Sighting]) -> tuple[list[Lesson], Story]:
    """As far as some story could follow the true throws. Also gives the true story up to there."""
    game, throws = stories.restarted(start), throws_of(truth)[len(throws_of(start)) :]
    best, true = [Story()], [Story()]
    lessons, followed, whole = list[Lesson](), 0, Story()
    for number, seen in enumerate(sightings, start=1):
        sighting = structs.replace(seen, number=number, time=1 + (seen.t or 0), jpeg=b"")
        others = [story for story in best if not any(story.terms == each.terms for each in true)]
        found = [*_following(game, true, sighting, _TRUE_WITHIN), *_following(game, others, sighting)]
        found.sort(key=lambda story: story.cost)
        true = _furthest_true(game, [each for each in found if each.cost <= found[0].cost + _TRUE_WITHIN], throws)
        if not true:
            break
        found = [story for story in found if stories.parting(story, true[0]) >= len(true[0].told) - _OPEN_FOR]
        false = [story for story in found if not any(story is each for each in true)]
        lessons.append(_lesson(true[:_MOST_TRUE], false[:_MOST_FALSE]))
        if len(true[0].told) > len(whole.told) or len(true[0].told) == len(throws):
            followed, whole = len(lessons), true[0]
        best, true = (_best_few(game, each) for each in (found, true))
        true = true[:_MOST_TRUE]
    return lessons[:followed], whole


def _following(game: Game, earlier: Sequence[Story], sighting: Sighting, *within: float) -> list[Story]:
    played = list(stories.tell(game, (each for story in earlier for each in read_again(story, sighting, game.rules))))
    return explanations(played, sighting, *within) if played else []


def _best_few(game: Game, found: Sequence[Story]) -> list[Story]:
    """Each keeps its whole sum since the start, so that any two can be compared."""
    return [
        structs.replace(story, cost=story.cost + found[0].cost, terms=tuple(gathered(story.terms).items()))
        for story in stories.best_few(game, found)
    ]


def _furthest_true(game: Game, found: Sequence[Story], throws: Sequence[Throw]) -> list[Story]:
    def has_true_faces(story: Story) -> bool:
        pairs = zip(reversed(story.told), reversed(throws[: len(story.told)]), strict=False)
        faces = (
            sorted(die.value for die in dice_of(told.move)) == sorted(die.value for die in throw.dice)
            for told, throw in pairs
        )
        return len(story.told) <= len(throws) and all(faces)

    true = [
        story
        for story, befores, _ in stories.tell(game, filter(has_true_faces, found))
        if all(
            throw_of(before, told.move) == throw
            for before, told, throw in zip(befores, story.told, throws, strict=False)
        )
    ]
    furthest = max((len(story.told) for story in true), default=0)
    return [story for story in true if len(story.told) == furthest]


def _lesson(true: Sequence[Story], false: Sequence[Story]) -> Lesson:
    sums = [gathered(story.terms) for story in (*true, *false)]
    features = np.array([[each.get(name, 0) for name in WEIGHTS] for each in sums])
    return Lesson(features - features[0], np.arange(len(sums)) < len(true))
