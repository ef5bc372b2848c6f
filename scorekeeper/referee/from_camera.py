"""A camera's throw as a sighting."""

from collections.abc import Collection, Sequence
from typing import Protocol

from scorekeeper.game.sighting import Box, SightedDie, Sighting
from scorekeeper.rules.dice import Die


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
