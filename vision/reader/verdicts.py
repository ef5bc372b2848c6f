"""Decides which finds are dice, and what is in doubt. No pixels here."""

import math
from dataclasses import dataclass, replace
from statistics import median

from vision.reader.finds import Find
from vision.reader.networks import Face
from vision.reader.seen import Doubt, Reading, SeenDie

# docs/reader.md says how these were chosen.
_IS_DIE = 0.5
_SURELY_DIE = 0.75
_MAYBE_DIE = 0.25
_MAYBE_DIE_LIVE = 0.002  # in a stream, what has not just arrived can be dismissed, so fainter finds are worth keeping
_SURE_VALUE = 0.9
_SURE_COLOUR = 0.8
_RED_UNSEEN = -1.3  # the log odds of red, where nothing can be seen of it
_UNCLEAR = 0.6
_SMALLEST = 16  # pixels
_WITHIN = 0.7
_SAME_DIE = 0.5  # centres this many widths apart, or nearer


@dataclass(frozen=True)
class Candidate:
    find: Find
    face: Face

    @property
    def evidence(self) -> float:
        """The log odds that it is a die, by both networks."""
        too_small = max(0.0, math.log(20 / self.find.width))
        return 0.8 * _log_odds(self.face.die) + 1.6 * _log_odds(self.find.score) - 5 * too_small - 1.4

    @property
    def convincing(self) -> bool:
        return self.evidence > 2

    @property
    def settled(self) -> bool:
        """Whether another look could not change what is said of it."""
        clear = max(self.face.values) > 0.99 and not 0.03 < self.face.red < 0.97 and self.face.unclear < 0.2
        return self.evidence < -3.5 or (self.evidence > 4 and clear)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def same_die(one: Find, other: Find) -> bool:
    """Whether two finds share a centre, or one is mostly within the other, as a side face is."""
    if math.dist((one.x, one.y), (other.x, other.y)) < _SAME_DIE * max(one.width, other.width):
        return True
    across = min(one.box[2], other.box[2]) - max(one.box[0], other.box[0])
    down = min(one.box[3], other.box[3]) - max(one.box[1], other.box[1])
    return max(0, across) * max(0, down) > _WITHIN * min(one.across * one.down, other.across * other.down)


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """The best candidate for each place, best first."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.evidence):
        if not any(same_die(candidate.find, other.find) for other in kept):
            kept.append(candidate)
    return kept


def usual_width(candidates: list[Candidate]) -> float | None:
    """The width of the dice that are most clearly dice."""
    best = max((candidate.evidence for candidate in candidates), default=-math.inf)
    leaders = [candidate.find.width for candidate in candidates if candidate.evidence > max(-1, best - 2)]
    return median(leaders) if leaders else None


def _chance_of_die(candidate: Candidate, usual: float | None, best: float) -> float:
    """Dice on one table are alike, so what is oddly sized, or far less clear than the best, counts for less."""
    oddness = abs(math.log(candidate.find.width / usual)) if usual else 0
    evidence = candidate.evidence - 5.5 * max(0, oddness - 0.3) - 0.2 * max(0, min(best, 7) - candidate.evidence - 2)
    return 1 / (1 + math.exp(-max(evidence, -30)))


def _cut_off(find: Find, size: tuple[int, int]) -> bool:
    x0, y0, x1, y1 = find.box
    return min(x0, y0, size[0] - x1, size[1] - y1) < -0.06 * find.width


def _seen(candidate: Candidate, chance: float, size: tuple[int, int]) -> SeenDie:
    find, face = candidate.find, candidate.face
    value, runner_up = sorted(range(1, 7), key=lambda value: -face.values[value - 1])[:2]
    best, second = face.values[value - 1], face.values[runner_up - 1]
    margin = min(math.log(best / (second + 1e-4)), 2 - _log_odds(face.unclear))
    doubts = {
        Doubt.MAYBE_DIE: chance < _SURELY_DIE,
        Doubt.VALUE: max(face.values) < _SURE_VALUE or face.unclear > _UNCLEAR,
        Doubt.COLOUR: max(face.red, 1 - face.red) < _SURE_COLOUR,
        Doubt.SMALL: find.width < _SMALLEST,
        Doubt.CUT_OFF: _cut_off(find, size),
    }
    x0, y0, x1, y1 = find.box
    return SeenDie(
        value=value,
        red=face.red > 0.5,
        box=(max(x0, 0.0), max(y0, 0.0), min(x1, size[0]), min(y1, size[1])),
        confidence=chance * max(face.values),
        runner_up=runner_up,
        doubts=frozenset(doubt for doubt, holds in doubts.items() if holds),
        redness=_log_odds(face.red),
        presence=_log_odds(chance),
        margin=margin,
    )


def verdict(candidates: list[Candidate], size: tuple[int, int], live: bool = False) -> Reading:
    """`size` is the picture's width and height. Dice are listed from left to right."""
    candidates = distinct(candidates)
    usual, best = usual_width(candidates), candidates[0].evidence if candidates else 0
    dice, maybe_dice = [], []
    for candidate in sorted(candidates, key=lambda candidate: candidate.find.x):
        chance = _chance_of_die(candidate, usual, best)
        if chance < _IS_DIE and _cut_off(candidate.find, size):
            # The face network knows only whole dice, so here the finder alone may raise a doubt.
            by_finder = _chance_of_die(replace(candidate, face=replace(candidate.face, die=0.5)), usual, 0)
            chance = max(chance, min(by_finder, 0.9 * _IS_DIE))
        if chance >= _IS_DIE:
            dice.append(_seen(candidate, chance, size))
        elif chance >= (_MAYBE_DIE_LIVE if live else _MAYBE_DIE):
            maybe_dice.append(_seen(candidate, chance, size))
    return Reading(tuple(dice), tuple(maybe_dice))


def without_red_light(reading: Reading) -> Reading:
    """Red pips are then as dark as black ones, so a plain face is no more than likely."""
    dice = (
        replace(die, redness=max(die.redness, _RED_UNSEEN), doubts=die.doubts | {Doubt.COLOUR, Doubt.NO_RED_LIGHT})
        for die in reading.dice
    )
    return replace(reading, dice=tuple(dice))
