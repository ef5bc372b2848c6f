"""Follows a game whose truth is known, and notes at each sighting which stories were true and what each one paid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import structs

from benchmarks.fitting.examples import Example
from benchmarks.hands_free.throws import Throw, throw_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import dice_of
from scorekeeper.game.sighting import Sighting, Story
from scorekeeper.referee import stories
from scorekeeper.referee.explain import explanations, read_again
from scorekeeper.referee.features import WEIGHTS, gathered
from vision.arrays import Array
from web.live.sightings import sighting_of

_TRUE_WITHIN = 12.0  # a true story that costs this much more than the best is taken to be lost by the reader
_MOST_TRUE, _MOST_FALSE = 4, 30
_OPEN_FOR = 2  # throws, after which a false story is let go, so that one hard case is not a lesson all game long


class Lesson(NamedTuple):
    features: Array  # a row for each story, and a column for each weight
    is_true: Array


class _Moment(NamedTuple):
    """The stories after one sighting, the best first."""

    found: list[Story]
    possible: list[Story]  # those whose throws are the first few of the true ones


def lessons_of(example: Example) -> tuple[list[Lesson], Story]:
    """As far as some story could follow the true throws. Also gives the best such story.

    That story says which sighting each throw was, since a 1 that is slid aside has the face of a 1 yet to be thrown.
    """
    moments = list(_followed(example))
    ever_possible = (story for moment in reversed(moments) for story in moment.possible)
    whole = max(ever_possible, key=lambda story: len(story.told), default=Story())
    lessons, before = dict[tuple[int, bool], Lesson](), 0
    for number, (found, possible) in enumerate(moments, start=1):
        landed = sum(told.sighting <= number for told in whole.told)
        if true := [story for story in possible if len(story.told) == landed]:
            rivals = (story for story in found if stories.parting(story, true[0]) >= landed - _OPEN_FOR)
            false = [story for story in rivals if not any(story is each for each in true)]
            # One lesson as a throw lands and one before the next, however often its dice are handled in between.
            lessons[landed, landed > before] = _lesson(true[:_MOST_TRUE], false[:_MOST_FALSE])
        before = landed
    if len(whole.told) < len(example.throws):  # the next throw was lost, so to have seen none is not the truth
        lessons.pop((len(whole.told), False), None)
    return list(lessons.values()), whole


def _followed(example: Example) -> Iterator[_Moment]:
    game, best, possible = stories.restarted(example.start), [Story()], [Story()]
    for number, change in enumerate(example.changes, start=1):
        sighting = structs.replace(sighting_of(change), number=number, time=1 + change.t, jpeg=b"")
        others = [story for story in best if not any(story.terms == each.terms for each in possible)]
        found = [*_following(game, possible, sighting, _TRUE_WITHIN), *_following(game, others, sighting)]
        found.sort(key=lambda story: story.cost)
        close = [story for story in found if story.cost <= found[0].cost + _TRUE_WITHIN]
        if not (possible := _with_true_throws(game, close, example.throws)):
            return
        yield _Moment(close, possible)
        lead = max(possible, key=lambda story: len(story.told))
        best = _best_few(game, [each for each in found if stories.parting(each, lead) >= len(lead.told) - _OPEN_FOR])
        by_count = ([each for each in possible if len(each.told) == len(lead.told) - behind] for behind in (0, 1))
        possible = [story for group in by_count for story in _best_few(game, group)[:_MOST_TRUE]]


def _following(game: Game, earlier: Sequence[Story], sighting: Sighting, *within: float) -> list[Story]:
    played = list(stories.tell(game, (each for story in earlier for each in read_again(story, sighting, game.rules))))
    return explanations(played, sighting, *within) if played else []


def _best_few(game: Game, found: Sequence[Story]) -> list[Story]:
    """Each keeps its whole sum since the start, so that any two can be compared."""
    return [
        structs.replace(story, cost=story.cost + found[0].cost, terms=tuple(gathered(story.terms).items()))
        for story in stories.best_few(game, found)
    ]


def _with_true_throws(game: Game, found: Sequence[Story], throws: Sequence[Throw]) -> list[Story]:
    def has_true_faces(story: Story) -> bool:
        pairs = zip(reversed(story.told), reversed(throws[: len(story.told)]), strict=False)
        faces = (
            sorted(die.value for die in dice_of(told.move)) == sorted(die.value for die in throw.dice)
            for told, throw in pairs
        )
        return len(story.told) <= len(throws) and all(faces)

    return [
        story
        for story, befores, _ in stories.tell(game, filter(has_true_faces, found))
        if all(
            throw_of(before, told.move) == throw
            for before, told, throw in zip(befores, story.told, throws, strict=False)
        )
    ]


def _lesson(true: Sequence[Story], false: Sequence[Story]) -> Lesson:
    sums = [gathered(story.terms) for story in (*true, *false)]
    features = np.array([[each.get(name, 0) for name in WEIGHTS] for each in sums])
    return Lesson(features - features[0], np.arange(len(sums)) < len(true))
