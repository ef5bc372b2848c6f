"""A question about what the camera saw. It is stored when it is asked, and never changes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper.game.moves import SeatNumber
from scorekeeper.game.sheet import Index, Line
from scorekeeper.game.state import Picture
from scorekeeper.rules.dice import Die

Box = tuple[float, float, float, float]
Kind = Literal["die", "throw", "who", "before", "count", "unseen", "unscored", "stakes", "stakes_habit", "first_throw"]


class ShownDie(Struct, frozen=True, omit_defaults=True):
    die: Die
    box: Box | None = None  # in fractions of the question's picture
    doubtful: bool = False


class Answer(Struct, frozen=True, omit_defaults=True):
    """One thing that may have happened, and what it came to when the question was asked."""

    lines: tuple[Line, ...] = ()  # the throw, after any keep, bank or stakes before it; none if there was no throw
    seat: SeatNumber | None = None  # who threw, or else who is up
    points: int = 0  # of their turn, with its best keep
    farkle: bool = False
    banker: SeatNumber | None = None  # who banked before it
    banked: int = 0
    farkler: SeatNumber | None = None  # who farkled before it, on a throw that was not seen


class Question(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    answers: Annotated[tuple[Answer, ...], Meta(min_length=1, max_length=3)]  # the best guess first
    after: Index = 0  # the entry of the move that every answer follows, or 0 at the start of the game
    sightings: tuple[int, ...] = ()  # an answer takes the place of the throws that came from these
    rests_on: Index = 0  # the question goes when this entry is undone
    time: float = 0.0  # of the throw
    dice: tuple[ShownDie, ...] = ()
    picture: Picture = ""
    id: Index = 0  # 0 until the log gives it one
