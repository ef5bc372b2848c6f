"""What the camera saw, as plain data."""

from dataclasses import dataclass
from enum import StrEnum

from vision.arrays import Box


class Doubt(StrEnum):
    VALUE = "value"  # cocked, blurred, partly covered or too close to call
    COLOUR = "colour"
    SMALL = "small"
    CUT_OFF = "cut_off"
    MAYBE_DIE = "maybe_die"  # something that may or may not be a die
    PLACED = "placed"  # it came out from under a hand, and was not seen to roll
    GLIMPSED = "glimpsed"  # it was picked up before it could be read at rest


class Boxed:
    box: Box

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def width(self) -> float:
        return (self.box[2] - self.box[0] + self.box[3] - self.box[1]) / 2


@dataclass(frozen=True)
class SeenDie(Boxed):
    value: int
    red: bool
    box: Box
    confidence: float
    runner_up: int
    doubts: frozenset[Doubt] = frozenset()
    redness: float | None = None  # the log odds that its pips are red, judged by this die alone

    def __str__(self) -> str:
        return f"{self.value}{'r' * self.red}"


@dataclass(frozen=True)
class Reading:
    dice: tuple[SeenDie, ...]
    maybe_dice: tuple[SeenDie, ...] = ()  # left out of `dice`, but too like one to dismiss

    @property
    def doubts(self) -> frozenset[Doubt]:
        return frozenset(doubt for die in self.dice + self.maybe_dice for doubt in die.doubts)

    @property
    def sure(self) -> bool:
        return not self.doubts


class ThrowKind(StrEnum):
    THROWN = "thrown"
    MISSED = "missed"  # dice tumbled and were scooped up unread; `dice` is a glimpse, or empty
    TURNED_OVER = "turned_over"  # one die changed its value in place
    ASKED_FOR = "asked_for"  # "Read now", or a single photo


@dataclass(frozen=True)
class Throw(Reading):
    """Newly thrown dice, and what became of the throw before them."""

    t: float = 0.0
    kind: ThrowKind = ThrowKind.THROWN
    left_over: tuple[SeenDie, ...] = ()  # dice of the last throw still in view: left in place or slid aside
    last_untouched: bool = False  # every die of the last throw lies where it fell
    huddle: tuple[int, ...] = ()  # indices of `dice` that lie together apart from the rest, as kept dice do
    was: SeenDie | None = None  # what a die that was turned over showed before
    picture: bytes = b""  # a small JPEG of the throw
    picture_box: Box = (0.0, 0.0, 0.0, 0.0)  # the part of the frame that `picture` shows
