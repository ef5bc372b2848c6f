"""A throw as a camera reported it, before it is judged."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from scorekeeper.dice import Dice, Die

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
    jpeg: bytes = b""  # the store moves this to a file, and sets `picture`
    picture: str = ""
    # Set as it waits and is asked about.
    number: int = 0
    time: float = 0.0
    first_batch: int = 0  # how many of the dice fell earlier than the rest
    settled: tuple[str, ...] = ()  # the kinds of question already answered
    turn: str = ""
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


class CameraDie(Protocol):
    @property
    def value(self) -> int: ...
    @property
    def red(self) -> bool: ...
    @property
    def box(self) -> Box: ...
    @property
    def confidence(self) -> float: ...
    @property
    def runner_up(self) -> int: ...
    @property
    def doubts(self) -> Collection[str]: ...


class CameraThrow(Protocol):
    @property
    def dice(self) -> Sequence[CameraDie]: ...
    @property
    def maybe_dice(self) -> Sequence[CameraDie]: ...
    @property
    def kind(self) -> str: ...
    @property
    def left_over(self) -> Sequence[CameraDie]: ...
    @property
    def last_untouched(self) -> bool: ...
    @property
    def huddle(self) -> Sequence[int]: ...
    @property
    def was(self) -> CameraDie | None: ...
    @property
    def picture(self) -> bytes: ...
    @property
    def picture_box(self) -> Box: ...


def sighting_of(throw: CameraThrow) -> Sighting:
    left, top, right, bottom = map(float, throw.picture_box)
    width, height = right - left or 1.0, bottom - top or 1.0

    def sighted(die: CameraDie) -> SightedDie:
        x0, y0, x1, y1 = map(float, die.box)
        return SightedDie(
            Die(int(die.value), bool(die.red)),
            ((x0 - left) / width, (y0 - top) / height, (x1 - left) / width, (y1 - top) / height),
            float(die.confidence),
            int(die.runner_up),
            value_in_doubt=any(doubt not in ("colour", "placed") for doubt in die.doubts),
            colour_in_doubt="colour" in die.doubts,
        )

    return Sighting(
        tuple(map(sighted, throw.dice)),
        tuple(map(sighted, throw.maybe_dice)),
        str(throw.kind),
        tuple(sighted(die).die for die in throw.left_over),
        bool(throw.last_untouched),
        tuple(map(int, throw.huddle)),
        any("placed" in die.doubts for die in throw.dice),
        sighted(throw.was).die if throw.was else None,
        throw.picture,
    )
