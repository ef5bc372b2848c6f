"""What the camera saw, as plain data."""

import math
from dataclasses import dataclass
from enum import StrEnum

from vision.boxes import Box


class Doubt(StrEnum):
    VALUE = "value"  # cocked, blurred, partly covered or too close to call
    COLOUR = "colour"
    NO_RED_LIGHT = "no_red_light"  # the lamp is so blue or green that red would not show
    SMALL = "small"
    CUT_OFF = "cut_off"
    MAYBE_DIE = "maybe_die"  # something that may or may not be a die
    PLACED = "placed"  # it came out from under a hand, and was not seen to roll
    GLIMPSED = "glimpsed"  # it was picked up before it could be read at rest
    UNSEEN = "unseen"  # frames are missing from the time when it came


class Boxed:
    box: Box

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def width(self) -> float:
        return (self.box[2] - self.box[0] + self.box[3] - self.box[1]) / 2

    def widths_from(self, point: tuple[float, float]) -> float:
        return math.dist(self.centre, point) / self.width


@dataclass(frozen=True)
class SeenDie(Boxed):
    """A die in one picture or, with the tracker's fields, as all the frames since it came to rest show it."""

    value: int
    red: bool
    box: Box
    confidence: float
    runner_up: int
    doubts: frozenset[Doubt] = frozenset()
    # The evidence behind those, each as log odds.
    redness: float = -9.0
    presence: float = 9.0  # that it is a die at all
    margin: float = 9.0  # of its value over the runner-up
    # The tracker's.
    track: int = 0
    stayed: bool = False  # it lay here at the change before
    covered: bool = False  # it is out of sight, under a hand
    tumbled: float = 0.0  # the log odds, by the moments before it stopped, that it was thrown and not put here
    hidden: float = 0.0  # seconds for which it may have lain here before it could be seen
    age: float = 0.0  # seconds for which it has lain here
    seen_for: float = 0.0  # of those, the seconds until it was last seen
    clearance: float = 9.0  # from the nearest hand, in its own widths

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
