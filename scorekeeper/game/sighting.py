"""A throw as a camera reported it, before it is judged."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.dice import Dice, Die

Box = tuple[float, float, float, float]

THROWN, MISSED, TURNED_OVER, ASKED_FOR = ("thrown", "missed", "turned_over", "asked_for")


@dataclass(frozen=True)
class SightedDie:
    die: Die
    box: Box | None = None  # in fractions of the picture
    confidence: float = 1.0
    runner_up: int = 0
    value_in_doubt: bool = False
    colour_in_doubt: bool = False


@dataclass(frozen=True)
class Sighting:
    seen: tuple[SightedDie, ...]
    maybe: tuple[SightedDie, ...] = ()  # too like a die to dismiss
    kind: str = THROWN
    left_over: Dice = ()  # dice of the last throw still in view
    last_untouched: bool = False
    huddle: tuple[int, ...] = ()  # places in `seen` of dice that lie together, as kept dice do
    placed: bool = False  # the dice came out from under a hand, and were not seen to roll
    was: Die | None = None  # what a die that was turned over showed before
    jpeg: bytes = b""  # the service moves this to a file, and sets `picture`
    picture: str = ""
    # Set as it waits and is asked about.
    number: int = 0
    time: float = 0.0
    first_batch: int = 0  # how many of the dice fell earlier than the rest
    settled: tuple[str, ...] = ()  # the kinds of question already answered
    turn: Literal["", "new", "same"] = ""
    forced: bool = False
    out_of_turn: bool = False  # it came during a turn that was not played with real dice, or was entered by hand

    @property
    def dice(self) -> Dice:
        return tuple(each.die for each in self.seen)


@dataclass(frozen=True)
class Watch:
    """What is stored beside the log. The open question is worked out from the first waiting throw."""

    waiting: tuple[Sighting, ...] = ()
    sightings: int = 0
    last: Sighting | None = None  # the latest to be judged, which a second batch of dice may complete
    last_entry: int = 0  # the entry made of it, if one was
    answer_keys: tuple[str, ...] = ()  # of the latest answers that added nothing to the log, which holds other keys
