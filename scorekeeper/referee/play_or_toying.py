"""Whether throws after a win are the next game, or people toying with the dice. Evidence is in log odds of play."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise
from statistics import NormalDist, fmean, median, stdev

from scorekeeper.game.fold import keeps_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, DiceLeft, Farkle, Keep, Pass, Roll, Stakes
from scorekeeper.game.playback import Step
from scorekeeper.game.sighting import Learnt, Sighting
from scorekeeper.referee import costs
from scorekeeper.referee.lead_ups import chance_of_banking
from scorekeeper.referee.sides import fit_of

_AGAINST_THE_RULES, _GAVE_UP, _SEATS_CHANGED = -4.0, -2.0, -3.0

# How people toy, as chances
_WITH_ALL_THE_DICE, _WITH_SO_MANY, _AT_THE_PACE_OF_PLAY = 0.6, 0.08, 0.3
_BEST_KEEP, _OTHER_KEEP, _AGAINST_HABIT = 0.75, 0.2, 0.05  # and how they play

# The pace of throws, as the logarithm of the seconds between them
_USUAL_PACE, _LEAST_SPREAD, _THROWS_TO_LEARN_FROM = NormalDist(math.log(10), 0.6), 0.2, 5
_ANY_PACE = 1 / math.log(300 / 2)  # spread evenly from 2 seconds to 5 minutes
_BREAKS = 0.015  # the share of a game's first throws that keep no pace


def of_moves(game: Game, sightings: Mapping[int, Sighting], habits: Learnt) -> Iterator[float]:
    for earlier, step in pairwise(game.steps):
        if isinstance(step.move, DiceLeft | Farkle):
            yield _AGAINST_THE_RULES
        elif isinstance(step.move, Pass):
            yield _GAVE_UP
        elif isinstance(step.move, Bank):
            yield math.log(chance_of_banking(step.before))
        elif isinstance(step.move, Roll) and not isinstance(earlier.move, DiceLeft):
            yield math.log(_chance_of_throwing_after(earlier))
            yield _of_dice(len(step.move.dice), game.rules.dice, sightings[step.origin.sighting], habits)


def _of_dice(count: int, all_dice: int, sighting: Sighting, habits: Learnt) -> float:
    """So many were thrown. In a game the kept ones are wherever this table keeps them, and seldom land as well."""
    if max(count, sum(each.presence > 0 for each in sighting.arrived)) >= all_dice:
        return math.log((1 if count == all_dice else _AGAINST_HABIT) / _WITH_ALL_THE_DICE)
    in_view = min(max(habits.kept_in_view, _AGAINST_HABIT), 1 - _AGAINST_HABIT)
    others = sum(each.presence > 0 for each in sighting.dice) - count - len(habits.spare)
    return math.log(2 * (in_view if others > 0 else 1 - in_view) / _WITH_SO_MANY)


def _chance_of_throwing_after(step: Step) -> float:
    if isinstance(step.move, Keep):
        is_best = len(step.move.dice) == len(keeps_of(step.before)[0].dice)
        return (1 - chance_of_banking(step.after)) * (_BEST_KEEP if is_best else _OTHER_KEEP)
    return costs.TAKES_STAKES if isinstance(step.move, Stakes) else 1.0


def of_unscored(sightings: Iterable[Sighting], scored: Set[int]) -> float:
    """In a game, dice that roll are scored. `scored` holds the tracks of those that were."""
    rolled = ({die.track for die in each.arrived if die.tumbled > costs.SEEN_TO_ROLL} for each in sightings)
    return _AGAINST_THE_RULES * sum(len(tracks) > 1 and tracks.isdisjoint(scored) for tracks in rolled)


def of_sides(throws: Sequence[tuple[int, float | None]], seats: Sequence[int], habits: Learnt) -> float:
    """Each throw has its seat and bearing. In a game it comes from that seat, but anyone may toy."""
    fits = ((fit_of(seat, side, habits), fmean(fit_of(each, side, habits) for each in seats)) for seat, side in throws)
    return max(sum(math.log(own / anyones) for own, anyones in fits), _SEATS_CHANGED)


def of_pace(game: Game, before: Game) -> float:
    """A game keeps the pace of the one before it."""
    known = _gaps(before)
    is_known = len(known) >= _THROWS_TO_LEARN_FROM
    pace = NormalDist(median(known), max(stdev(known), _LEAST_SPREAD)) if is_known else _USUAL_PACE
    in_play = [(1 - _BREAKS) * pace.pdf(gap) + _BREAKS * _ANY_PACE for gap in _gaps(game)]
    return sum(-math.log(_AT_THE_PACE_OF_PLAY + (1 - _AT_THE_PACE_OF_PLAY) * _ANY_PACE / each) for each in in_play)


def _gaps(game: Game) -> list[float]:
    times = [game.time_of(step.origin) for step in game.steps if isinstance(step.move, Roll)]
    return [math.log(later - earlier) for earlier, later in pairwise(times) if later > earlier + 1]
