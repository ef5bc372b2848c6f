"""A game at one moment, as plain frozen data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from scorekeeper.rules.dice import Dice
from scorekeeper.rules.options import Rules
from scorekeeper.rules.scoring import KeptSet, set_after
from scorekeeper.words import distinct_name

COMPUTER_STRENGTHS = ("easy", "steady", "coach")
WAYS_TO_PLAY = ("real", "virtual", *COMPUTER_STRENGTHS)
NOT_REAL_DICE = ("stand-in", "virtual", "computer")
SOURCES = ("hand", "camera", "inferred", *NOT_REAL_DICE)

Picture = Annotated[str, Meta(pattern=r"\A([0-9a-f]{24})?\Z")]


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where a move came from."""

    entry: Annotated[int, Meta(ge=0)] = 0  # the move's id; for an inferred move, that of the move that showed it
    source: str = "hand"
    picture: Picture = ""
    sighting: int = 0  # the number of the camera's report


UNLOGGED = Origin()


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    name: str
    person: str = ""
    plays: str = "real"
    team: int | None = None  # the same number for partners
    away: bool = False
    removed: bool = False
    total: int = 0
    banks: int = 0
    farkles: int = 0  # running
    total_since: int = 0  # the turn that last changed the total, which settles ties
    left_from: int = 0  # their place in the order when they were removed
    left_before_last_turn: bool = False

    @property
    def is_computer(self) -> bool:
        return self.plays in COMPUTER_STRENGTHS

    @property
    def throws_real_dice(self) -> bool:
        return self.plays == "real" and not self.away


@dataclass(frozen=True, slots=True)
class TurnThrow:
    dice: Dice
    count: int
    origin: Origin
    whole: bool = True  # False when only the kept dice were entered
    farkle: bool = False
    kept: Dice = ()
    points: int = 0
    keep_origin: Origin | None = None
    explanation: str = ""  # of the keep, by the rules of its time
    kept_set: KeptSet | None = None  # that its dice could join


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    dice_left: int  # 0 when a total did not say
    throws: tuple[TurnThrow, ...] = ()
    points: int = 0  # banked, at stake or lost, by the outcome; inherited points included
    outcome: str = "open"  # or bank, farkle, pass, skip, or over for a bank that would pass an exact target
    as_total: bool = False
    stakes: bool = False
    inherited: int = 0
    taken_back: bool = False  # by the next player's failed High Stakes
    penalty: int = 0
    given_to: int | None = None  # the seat that got the points of a bank that was over
    total: int = 0  # the player's, as the turn ended
    start: Origin | None = None
    end: Origin | None = None
    in_place_of: int | None = None  # the seat that was due, if that is not `seat`
    extra: bool = False  # it takes nobody's place, so whoever was due is due again after it

    @property
    def place(self) -> int:
        return self.seat if self.in_place_of is None else self.in_place_of

    @property
    def begun(self) -> bool:
        return self.start is not None

    @property
    def banked(self) -> int:
        return self.points if self.outcome == "bank" else 0


@dataclass(frozen=True, slots=True)
class Offer:
    """What the next player may take over under High Stakes."""

    seat: int
    points: int
    dice: int


@dataclass(frozen=True, slots=True, eq=False)
class Past:
    """Finished turns as a chain, newest first, so that all the states of a game share them."""

    turn: Turn
    earlier: "Past | None" = field(repr=False)


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    seats: tuple[Seat, ...]  # everyone who ever sat down, by seat number
    order: tuple[int, ...]
    turn: Turn
    past: Past | None = field(default=None, compare=False)
    turns_finished: int = 0
    offer: Offer | None = None
    ending: str = ""  # last_round, playoff, or called for a last round that the table has agreed on
    to_play: tuple[int, ...] = ()  # in an ending: the current seat, then those still to come
    opener: int | None = None  # who played first, where a correction made that someone other than the first in order
    over: bool = False
    winners: tuple[int, ...] = ()  # in order of play; none if the game was ended before anyone had scored
    ended_in: str = ""  # the ending in which the game was won, if any

    @property
    def winner(self) -> int | None:
        return self.winners[0] if self.winners else None

    @property
    def current(self) -> Seat | None:
        return None if self.over else self.player

    @property
    def player(self) -> Seat:
        """Whose turn it is, for code that knows the game is not over."""
        return self.seats[self.turn.seat]

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(self.seats[number] for number in self.order)

    @property
    def round_order(self) -> tuple[int, ...]:
        """The order of play, from whoever opens each round."""
        first = self.order.index(self.opener) if self.opener in self.order else 0
        return self.order[first:] + self.order[:first]

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        """Those who pool their points with this player, any who have left included. With no teams, the player alone."""
        return (seat,) if seat.team is None else tuple(each for each in self.seats if each.team == seat.team)

    def total_of(self, seat: Seat) -> int:
        """The total that meets the target: the team's, in a team game."""
        return seat.total if seat.team is None else sum(each.total for each in self.team_of(seat))

    def has_opened(self, seat: Seat) -> bool:
        return seat.banks > 0 or (seat.team is not None and any(each.banks > 0 for each in self.team_of(seat)))

    @property
    def open_throw(self) -> TurnThrow | None:
        """The throw that waits for a keep."""
        throws = self.turn.throws
        return throws[-1] if throws and not throws[-1].kept else None

    @property
    def latest_throw(self) -> TurnThrow | None:
        """The last throw of the open turn or, until that begins, of the turn before."""
        turn = next(self.turns_newest_first(), None)
        return turn.throws[-1] if turn and turn.throws else None

    @property
    def last_ending(self) -> str:
        return self.ending or self.ended_in

    @property
    def moment(self) -> str:
        """The same for as long as one turn lasts."""
        return f"{self.turns_finished} {self.turn.seat}"

    @property
    def first_throw_is_at_risk(self) -> bool:
        """Whether a farkle now, with no throw entered, costs more if it came on the first."""
        return not self.turn.throws and first_throw_counts(self.rules, self.turn)

    @property
    def kept_set(self) -> KeptSet | None:
        """The one that the next throw's dice may join."""
        last = self.turn.throws[-1] if self.turn.throws else None
        return set_after(self.rules, last.kept_set, last.kept) if last and 0 < len(last.kept) < last.count else None

    @property
    def least_bank(self) -> int:
        return max(self.rules.min_bank, 0 if self.has_opened(self.player) else self.rules.opening)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Finished turns, then the open one if it has begun."""
        return tuple(self.turns_newest_first())[::-1]

    def turns_newest_first(self) -> Iterator[Turn]:
        if self.turn.begun:
            yield self.turn
        past = self.past
        while past:
            yield past.turn
            past = past.earlier

    def with_turn(self, **changes: Any) -> "State":
        return replace(self, turn=replace(self.turn, **changes))

    def with_points(self, number: int, points: int) -> "State":
        return self.with_seat(number, total=self.seats[number].total + points, total_since=self.turns_finished + 1)

    def with_seat(self, number: int, **changes: Any) -> "State":
        seat = replace(self.seats[number], **changes)
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def first_throw_counts(rules: Rules, turn: Turn) -> bool:
    return bool(rules.first_farkle or (turn.stakes and rules.high_stakes == "on"))


def first_state(rules: Rules, seats: Sequence[Seat]) -> State:
    named: list[Seat] = []
    for seat in seats:
        named.append(replace(seat, name=distinct_name(seat.name, (other.name for other in named))))
    return State(rules, tuple(named), tuple(range(len(named))), Turn(0, rules.dice))
