"""The moves of a game. Each is stored as it is declared here, with its tag as the verb."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from scorekeeper.limits import MAX_SEATS_EVER, MAX_TURN_POINTS
from scorekeeper.rules.dice import ALL_DICE, Dice

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,64}\Z")]
SeatNumber = Annotated[int, Meta(ge=0, le=MAX_SEATS_EVER)]
SomeDice = Annotated[Dice, Meta(min_length=1, max_length=ALL_DICE)]


class _Move(Struct, frozen=True, omit_defaults=True, tag_field="verb", tag=str.lower):
    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)


class Roll(_Move, frozen=True):
    dice: SomeDice


class Keep(_Move, frozen=True):
    dice: SomeDice


class Kept(_Move, frozen=True):
    """A throw of which only the kept dice are known."""

    dice: SomeDice


class Bank(_Move, frozen=True):
    """A throw that still waits for its keep gets the best one."""


class Farkle(_Move, frozen=True):
    """Ends the turn with nothing, whatever was entered in it."""

    later: bool = False  # not on the first throw, though no earlier one was entered


class Stakes(_Move, frozen=True):
    """Takes over what the turn before banked, under High Stakes."""

    dice: Annotated[int, Meta(ge=0, le=ALL_DICE)] = msgspec.field(default=0, name="count")  # 0 for those offered


class Score(_Move, frozen=True):
    """A whole turn as a total. With 0 dice `left`, it does not say how many were."""

    points: Annotated[int, Meta(ge=0, le=MAX_TURN_POINTS)] = 0
    left: Annotated[int, Meta(ge=0, le=ALL_DICE)] = msgspec.field(default=0, name="count")
    on_top: bool = False  # of the points taken over, which `points` otherwise includes


class Pass(_Move, frozen=True):
    """Gives the turn up, which is no farkle."""


class Skip(_Move, frozen=True):
    """Passes over a player, in a turn that counts in no figure."""


class DiceLeft(_Move, frozen=True, tag="dice"):
    count: Annotated[int, Meta(ge=1, le=ALL_DICE)]


class Begin(_Move, frozen=True):
    """A turn that counts for `seat`, in the place of another player. With no `place` it is an extra one."""

    seat: SeatNumber
    place: SeatNumber | None = None


class Add(_Move, frozen=True):
    """A newcomer by name, or by `seat` someone who had left."""

    name: str = ""
    person: Id = ""
    seat: SeatNumber | None = None
    partner: SeatNumber | None = None  # whose team a newcomer joins


class Return(_Move, frozen=True):
    """Someone who had left takes their old place, and any last turn that they have not had."""

    seat: SeatNumber


class Remove(_Move, frozen=True):
    seat: SeatNumber


class Rename(_Move, frozen=True):
    seat: SeatNumber
    name: str
    person: Id = ""


class Order(_Move, frozen=True):
    seats: tuple[SeatNumber, ...]


class GiveTurn(_Move, frozen=True, tag="turn"):
    seat: SeatNumber


class Away(_Move, frozen=True):
    seat: SeatNumber


class Back(_Move, frozen=True):
    seat: SeatNumber


class Plays(_Move, frozen=True):
    seat: SeatNumber
    plays: str


class Change(_Move, frozen=True):
    """An option has this value from here on."""

    option: str
    value: int | str


class Adjust(_Move, frozen=True):
    """Points outside any turn."""

    seat: SeatNumber
    points: Annotated[int, Meta(ge=-MAX_TURN_POINTS, le=MAX_TURN_POINTS)]


class End(_Move, frozen=True):
    after_round: bool = False


class Result(_Move, frozen=True):
    """A game of which only the winner and the final totals are known."""

    seat: SeatNumber
    totals: tuple[Annotated[int, Meta(ge=-MAX_TURN_POINTS, le=MAX_TURN_POINTS)], ...]
    shared: bool = False  # by all who are level with the winner


TurnMove = Roll | Keep | Kept | Bank | Farkle | Stakes | Score | Pass | Skip | DiceLeft
SeatMove = Begin | Add | Return | Remove | Rename | Order | GiveTurn | Away | Back | Plays
GameMove = Change | Adjust | End | Result
Move = TurnMove | SeatMove | GameMove


def dice_of(move: Move | None) -> Dice:
    return move.dice if isinstance(move, Roll | Keep | Kept) else ()
