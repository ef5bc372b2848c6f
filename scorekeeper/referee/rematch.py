"""The rematch that nobody starts. People also toy with dice, so it is only a trial until it is clearly being played.

Any throw of all the dice may be the first. Each begins a game of its own, and each such game has log odds of being
played, against its throws being idle ones. Nothing here is stored.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from scorekeeper.game.game import Game, Player, new_game
from scorekeeper.game.moves import Bank, DiceLeft, Farkle, Pass, Roll
from scorekeeper.game.sighting import Sighting, Story, Watch
from scorekeeper.game.state import Seat
from scorekeeper.game.turn_order import next_to_start
from scorekeeper.referee import referee
from scorekeeper.referee.lead_ups import chance_of_banking
from scorekeeper.referee.seating import Sides, seats_at, thrower

STARTS_BY_ITSELF = "rematch_by_itself"  # the setting, which is true unless it is there

# Log odds of play against toying
_THREW_WHAT_WAS_LEFT, _DICE_CHANGED_SIDES = 1.8, 0.9
_WRONG_SIDE, _AGAINST_THE_RULES, _GAVE_UP = -3.4, -4.0, -2.0
_OTHER_STARTER, _SEATS_CHANGED = -1.5, -4.0
_EACH_SECOND_OF_PAUSE, _LONGEST_PAUSE = -0.2, -3.0  # beyond the usual time between throws
_CLEAR, _HOPELESS = 4.5, -5.0

_USUAL_SECONDS, _FORGOTTEN_SECONDS = 10.0, 300.0
_TOYS_WITH_ALL = 0.7  # the chance that an idle throw is of all the dice, as a throw after a bank is
_MOST_STARTS, _MOST_SIGHTINGS = 4, 400


class Start(NamedTuple):
    game: Game  # as it stands, if it began here
    blank: Game  # before its first throw
    first: int  # the number of that sighting
    odds: float = 0.0


@dataclass(frozen=True)
class Trial:
    after: str = ""  # the id of the game that is over
    starts: tuple[Start, ...] = ()  # the likeliest first
    sightings: Mapping[int, Sighting] = field(default_factory=dict)  # by number, back to the earliest start
    count: int = 0  # of all the sightings so far
    news: int = 0  # grows whenever the likeliest game changes
    is_new: bool = False  # the latest news is of a first throw

    @property
    def game(self) -> Game | None:
        return self.starts[0].game if self.starts else None

    @property
    def is_clear(self) -> bool:
        """Everyone has thrown, and toying is no likely cause of it all."""
        if self.game is None or self.starts[0].odds < _CLEAR:
            return False
        state = self.game.state
        has_gone_round = state.turns_finished + state.turn.begun >= len(state.order)
        return has_gone_round or state.over or bool(self.game.watch.bank_at)

    @property
    def is_likely(self) -> bool:
        return self.game is not None and self.starts[0].odds > 0

    def is_stale(self, now: float) -> bool:
        return self.game is not None and now - self.game.updated_at > _FORGOTTEN_SECONDS


def forgotten(trial: Trial) -> Trial:
    return Trial(trial.after, news=trial.news + 1)


def may_follow(game: Game) -> bool:
    """A computer or virtual dice would play only in a stored game."""
    is_wanted = game.settings.get(STARTS_BY_ITSELF) is not False
    return is_wanted and game.status == "finished" and all(seat.throws_real_dice for seat in game.state.playing)


def players_of(seats: list[Seat]) -> list[Player]:
    return [Player(seat.name, plays=seat.plays, team=seat.team) for seat in seats]


def with_sighting(trial: Trial, over: Game, sighting: Sighting, now: float) -> Trial:
    """`over` is the game that has ended."""
    number = trial.count + 1
    sightings = {**trial.sightings, number: structs.replace(sighting, time=now)}
    blanks = (Start(blank, blank, number) for blank in _blanks(over, sighting, number, now))
    seen = (each._replace(game=referee.see(each.game, sighting, now=now)) for each in (*trial.starts, *blanks))
    weighed = [
        each._replace(odds=_odds(each, over, sightings))
        for each in seen
        if _begins_well(each.game, each.first) and number - each.first < _MOST_SIGHTINGS
    ]
    starts = sorted((each for each in weighed if each.odds > _HOPELESS), key=lambda each: -each.odds)[:_MOST_STARTS]
    earliest = min((each.first for each in starts), default=number)
    kept = {at: each for at, each in sightings.items() if at >= earliest}
    followed = replace(trial, starts=tuple(starts), sightings=kept, count=number)
    was, game = trial.game, followed.game
    if (was and (was.id, was.version)) == (game and (game.id, game.version)):
        return followed
    return replace(followed, news=trial.news + 1, is_new=game is not None and (was is None or was.id != game.id))


def _begins_well(game: Game, first: int) -> bool:
    """With all the dice, though some of them may be yet to land."""
    short = game.watch.stories[0].short
    if not game.steps:
        return short is not None and short.number == first
    return isinstance(game.steps[0].move, Roll)


def _blanks(over: Game, sighting: Sighting, number: int, now: float) -> Iterator[Game]:
    """The player whose turn it is to start and, if the dice came from another's side, that player."""
    if not sighting.arrived:
        return
    seats, habits = next_to_start(over.state), over.watch.stories[0].habits
    numbers, sides = [seat.number for seat in seats], habits.sides
    for starter in {numbers[0], thrower(sighting.side, sides, numbers[0])}.intersection(numbers):
        order = [*seats[numbers.index(starter) :], *seats[: numbers.index(starter)]]
        known = {place: sides[seat.number] for place, seat in enumerate(order) if seat.number in sides}
        watch = Watch((Story(habits=structs.replace(habits, sides=known)),), sightings=number - 1)
        game = new_game(over.state.rules, players_of(order))
        yield replace(game, started_at=now, settings=over.settings, watch=watch)


def _odds(start: Start, over: Game, sightings: Mapping[int, Sighting]) -> float:
    game, known = start.game, start.blank.watch.stories[0].habits.sides
    rolls = [step for step in game.steps if isinstance(step.move, Roll)]
    throws = [(step.before.turn.seat, sightings[step.origin.sighting]) for step in rolls]
    gaps = (later.seconds_after(earlier) for (_, earlier), (_, later) in pairwise(throws))
    pauses = sum(max(_EACH_SECOND_OF_PAUSE * max(gap - _USUAL_SECONDS, 0), _LONGEST_PAUSE) for gap in gaps)
    sides = [(seat, sighting.side) for seat, sighting in throws if sighting.side is not None]
    # With nothing known of the seats, the players may all share a side.
    seating = max(_of_sides(sides, known), _SEATS_CHANGED + (_of_sides(sides, {}) if known else 0))
    is_due_to_start = game.first_seats[0].name == next_to_start(over.state)[0].name
    return sum(_of_moves(game)) + pauses + seating + _OTHER_STARTER * (not is_due_to_start)


def _of_moves(game: Game) -> Iterator[float]:
    for earlier, step in pairwise(game.steps):
        if isinstance(step.move, DiceLeft | Farkle):
            yield _AGAINST_THE_RULES
        elif isinstance(step.move, Pass):
            yield _GAVE_UP
        elif isinstance(step.move, Bank):
            yield math.log(chance_of_banking(step.before) / _TOYS_WITH_ALL)
        elif isinstance(step.move, Roll) and not isinstance(earlier.move, DiceLeft):
            yield _THREW_WHAT_WAS_LEFT * (len(step.move.dice) < game.rules.dice)


def _of_sides(throws: list[tuple[int, float]], known: Sides) -> float:
    """A seat that is not `known` is wherever it first throws from, unless another is there."""
    sides, odds = dict(known), 0.0
    for (last, _), (seat, side) in pairwise([*throws[:1], *throws]):
        there = seats_at(side, sides)
        if seat not in sides and not there:
            sides[seat], there = [side], [seat]
        odds += _DICE_CHANGED_SIDES * (last not in there) if seat in there else _WRONG_SIDE
    return odds
