"""What is played in a drawn game, and how its players handle the dice."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from numpy.random import Generator

from vision.drawing.paint import log_uniform, pick

BOTTOM, LEFT, TOP, RIGHT = range(4)  # the sides of the picture


@dataclass(frozen=True)
class Act:
    dice: tuple[str, ...]
    keep: tuple[int, ...] = ()  # the dice kept before the rest are thrown; empty when all six are picked up
    hasty: bool = False  # scooped up at once, as a farkle is
    side: float = BOTTOM  # of the player who throws them; a fraction is a seat along that side
    next_side: float = BOTTOM  # and of the one who throws next
    scoring: tuple[int, ...] = ()  # the dice that are banked, if the turn ends so


class Quirk(StrEnum):
    PASS = "pass"  # after a turn, all six are pushed across in a heap, and some tip over
    HAND_OVER = "hand_over"  # or are gathered, taken out of the picture, and put down for the next player
    SWEEP = "sweep"  # dice are pushed together before they are picked up
    SORT = "sort"
    TIDY = "tidy"  # kept dice are moved again
    STRAY = "stray"  # a die rolls out of the picture, and is thrown again
    LEANING = "leaning"  # a die comes to rest on its edge, and is thrown again
    BATCHES = "batches"
    FUMBLE = "fumble"
    HOVER = "hover"
    LINGER = "linger"  # the hand that threw comes down over some of the dice
    KNOCK = "knock"  # a throw runs into a kept die, and may turn it
    TOY = "toy"  # a die is turned over and back, or the dice are shaken for a long time
    RETHINK = "rethink"  # a die is set aside, and taken back
    BANK_ASIDE = "bank_aside"
    IN_VIEW = "in_view"  # the hand shakes the dice without leaving the picture
    SPARE = "spare"  # dice that are no part of the game lie in view
    BUSY = "busy"  # other people's hands come into the picture
    CLUTTER = "clutter"  # a mug is put down, and moved
    LAMP = "lamp"
    NUDGE = "nudge"
    WOBBLE = "wobble"  # the camera shakes with the table, and its focus hunts


@dataclass(frozen=True)
class Habits:
    """Lengths are in die edges."""

    kept_dice: Literal["left", "aside", "away"] = "aside"
    thinking: float = 2.0  # seconds that a throw is looked at
    throw: Literal["outside", "hand", "cup", "slam"] = "outside"
    quirks: frozenset[Quirk] = frozenset()
    how_often: float = 0.4  # each quirk shows, when it can
    slowness: float = 1.0  # of every movement and pause
    lets_go_at: float = 3.0  # how far into the picture
    scatter: float = 4.0  # of a throw
    row_at: float = 1.8  # how far into the picture kept dice are set aside
    handfuls: bool = False  # dice are moved several at a time


def random_habits(rng: Generator) -> Habits:
    share = rng.uniform(0.03, 0.25)
    kept_dice: Any = pick(rng, ("left", "aside", "aside", "aside", "away"))
    throw: Any = pick(rng, ("outside", "hand", "hand", "hand", "cup", "slam"))
    return Habits(
        kept_dice,
        rng.uniform(0.6, 2.2),
        throw,
        frozenset(quirk for quirk in Quirk if rng.random() < share),
        rng.uniform(0.25, 0.6),
        log_uniform(rng, 0.55, 1.4),
        rng.uniform(2, 8),
        rng.uniform(1.3, 4),
        rng.uniform(1.5, 3.5),
        rng.random() < 0.35,
    )
