"""The rematch that nobody starts. People also toy with dice, so it is only a trial until it is clearly being played.

Any throw of all the dice may be the first. Each begins a game of its own, and each such game has log odds of being
played, against its throws being idle ones. Nothing here is stored.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import structs

from scorekeeper.game.game import Game, Player, new_game
from scorekeeper.game.moves import Roll
from scorekeeper.game.question import Question
from scorekeeper.game.sighting import Sighting, Story, Watch
from scorekeeper.game.state import Seat
from scorekeeper.game.turn_order import next_to_start
from scorekeeper.referee import costs, play_or_toying, referee
from scorekeeper.referee.first_throw import question_between
from scorekeeper.referee.sides import thrower

STARTS_BY_ITSELF = "rematch_by_itself"  # the setting, which is true unless it is there

_OTHER_STARTER = -1.1
_CLEAR, _LIKELY, _HOPELESS = 5.0, 1.5, -5.0
_FORGOTTEN_SECONDS = 300.0
_MOST_STARTS, _MOST_SIGHTINGS = 5, 400


class Start(NamedTuple):
    game: Game  # as it stands, if it began here
    blank: Game  # before its first throw
    first: int  # the number of that sighting
    odds: float = 0.0
    pace: float = 0.0  # more odds, which tell where a game began, but never that idle throws are one
    scored: frozenset[int] = frozenset()  # the tracks of its throws' dice

    @property
    def has_begun(self) -> bool:
        """With a throw of all the dice."""
        return bool(self.game.steps) and isinstance(self.game.steps[0].move, Roll)

    @property
    def is_landing(self) -> bool:
        """By any story, the rest of its first throw may be yet to land."""
        parts = (story.short for story in self.game.watch.stories if story.short)
        return not self.has_begun and any(part.number == self.first for part in parts)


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
        return self.starts[0].game if self.starts and self.starts[0].has_begun else None

    @property
    def is_clear(self) -> bool:
        """Everyone has thrown, and toying is no likely cause of it all."""
        if self.game is None:
            return False
        state, odds = self.game.state, self.starts[0].odds + min(self.starts[0].pace, 0)
        if state.over or self.game.watch.bank_at:
            return odds > _CLEAR / 2  # toying seldom reaches the target
        return odds > _CLEAR and state.turns_finished + state.turn.begun >= len(state.order)

    @property
    def is_likely(self) -> bool:
        return self.game is not None and self.starts[0].odds > _LIKELY

    @property
    def question(self) -> Question | None:
        """About the likeliest other first throw, if that is close."""
        best, *others = (each for each in self.starts if each.has_begun)
        close = (each for each in others if best.odds + best.pace - each.odds - each.pace < costs.ASK_WITHIN)
        return next(filter(None, (question_between(best.game, each.game) for each in close)), None)

    def is_stale(self, now: float) -> bool:
        return self.game is not None and now - self.game.updated_at > _FORGOTTEN_SECONDS


def forgotten(trial: Trial) -> Trial:
    return Trial(trial.after, count=trial.count, news=trial.news + 1)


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
    going_on = (each for each in (*trial.starts, *blanks) if referee.is_listening(each.game, now))
    seen = (each._replace(game=referee.see(each.game, sighting, now=now)) for each in going_on)
    possible = (each for each in seen if (each.has_begun or each.is_landing) and number - each.first < _MOST_SIGHTINGS)
    starts = _best_few(_weighed(each, over, sightings) for each in possible)
    earliest = min((each.first for each in starts), default=number)
    kept = {at: each for at, each in sightings.items() if at >= earliest}
    followed = replace(trial, starts=tuple(starts), sightings=kept, count=number)
    was, game = trial.game, followed.game
    if (was and (was.id, was.version)) == (game and (game.id, game.version)):
        return followed
    return replace(followed, news=trial.news + 1, is_new=game is not None and (was is None or was.id != game.id))


def _best_few(starts: Iterable[Start]) -> list[Start]:
    """Of those that have the same throws, only one. Last come those whose first throw is still landing."""
    ranked = sorted((each for each in starts if each.odds + each.pace > _HOPELESS), key=lambda it: -it.odds - it.pace)
    different: dict[object, Start] = {}
    for each in (each for each in ranked if each.has_begun):
        different.setdefault(tuple((step.before.player.name, step.move) for step in each.game.steps), each)
    return [*list(different.values())[:_MOST_STARTS], *(each for each in ranked if each.is_landing)]


def _blanks(over: Game, sighting: Sighting, number: int, now: float) -> Iterator[Game]:
    """The player whose turn it is to start and, if the dice came from another's side, that player."""
    if not sighting.arrived:
        return
    seats, habits = next_to_start(over.state), over.watch.stories[0].habits
    numbers, sides = [seat.number for seat in seats], habits.sides
    for starter in {numbers[0], thrower(sighting.side, habits, numbers[0])}.intersection(numbers):
        order = [*seats[numbers.index(starter) :], *seats[: numbers.index(starter)]]
        known = {place: sides[seat.number] for place, seat in enumerate(order) if seat.number in sides}
        watch = Watch((Story(habits=structs.replace(habits, sides=known)),), sightings=number - 1)
        game = new_game(over.state.rules, players_of(order))
        yield replace(game, started_at=now, settings=over.settings, watch=watch)


def _weighed(start: Start, over: Game, sightings: Mapping[int, Sighting]) -> Start:
    game, habits = start.game, start.blank.watch.stories[0].habits
    rolls = [step for step in game.steps if isinstance(step.move, Roll)]
    throws = [(step.before.turn.seat, sightings[step.origin.sighting].side) for step in rolls]
    is_due_to_start = game.first_seats[0].name == next_to_start(over.state)[0].name
    odds = sum(play_or_toying.of_moves(game, sightings, habits))
    odds += play_or_toying.of_sides(throws, game.state.order, habits)
    best = game.watch.stories[0]
    scored = start.scored.union(each.track for told in best.told for each in told.fallen)
    landing = {each.track for each in best.short.dice} if best.short else set()
    odds += play_or_toying.of_unscored((each for at, each in sightings.items() if at >= start.first), scored | landing)
    odds += _OTHER_STARTER * (not is_due_to_start)
    return start._replace(odds=odds, pace=play_or_toying.of_pace(game, over), scored=scored)
