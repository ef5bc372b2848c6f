"""What is played in a drawn game, and how its players handle the dice."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from numpy.random import Generator

from vision.drawing.paint import pick

BOTTOM, LEFT, TOP, RIGHT = range(4)  # the sides of the picture


@dataclass(frozen=True)
class Act:
    dice: tuple[str, ...]
    keep: tuple[int, ...] = ()  # the dice kept before the rest are thrown; empty when all six are picked up
    hasty: bool = False  # scooped up at once, as a farkle is
    side: int = BOTTOM  # of the player who throws them
    next_side: int = BOTTOM  # and of the one who throws next
    scoring: tuple[int, ...] = ()  # the dice that are banked, if the turn ends so


class Quirk(StrEnum):
    PASS = "pass"  # after a turn, all six are pushed across in a heap, and some tip over
    HAND_OVER = "hand_over"  # or are gathered, taken out of the picture, and put down for the next player
    SORT = "sort"
    STRAY = "stray"  # a die rolls out of the picture, and is thrown again
    BATCHES = "batches"
    FUMBLE = "fumble"
    HOVER = "hover"
    RETHINK = "rethink"  # a die is set aside, and taken back
    BANK_ASIDE = "bank_aside"
    IN_VIEW = "in_view"  # the hand shakes the dice without leaving the picture
    LAMP = "lamp"
    NUDGE = "nudge"


@dataclass(frozen=True)
class Habits:
    kept_dice: Literal["left", "aside", "away"] = "aside"
    thinking: float = 2.0  # seconds that a throw is looked at
    throw: Literal["outside", "hand", "cup", "slam"] = "outside"
    quirks: frozenset[Quirk] = frozenset()
    how_often: float = 0.4  # each quirk shows, when it can


def random_habits(rng: Generator) -> Habits:
    quirks = frozenset(quirk for quirk in Quirk if rng.random() < 0.2)
    kept_dice: Any = pick(rng, ("left", "aside", "aside", "away"))
    throw: Any = pick(rng, ("outside", "hand", "hand", "cup", "slam"))
    return Habits(kept_dice, rng.uniform(0.7, 2.2), throw, quirks)
