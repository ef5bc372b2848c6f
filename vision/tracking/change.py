"""What the tracker reports: the table at rest, and the evidence of how it came to be so. It does not rule."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from vision.boxes import Box
from vision.reader.seen import Doubt, Reading, SeenDie
from vision.tracking import numbers


@dataclass(frozen=True)
class Change:
    t: float
    dice: tuple[SeenDie, ...] = ()  # all that lie on the table, and any that were snatched up as they stopped
    left: tuple[SeenDie, ...] = ()  # those that have left their places, and may be the new ones; `age` is for how long
    side: float | None = None  # the bearing, in radians, from which the new ones came
    clear_ago: float = 0.0  # how long before they came the picture last held no hand
    unseen: float = 0.0  # the longest gap in the frames since the change before, in seconds
    asked_for: bool = False  # "Read now" or a photo, which says nothing of how the dice came
    picture: bytes = b""  # a small JPEG
    picture_box: Box = (0.0, 0.0, 0.0, 0.0)  # the part of the frame that it shows

    @property
    def arrived(self) -> tuple[SeenDie, ...]:
        return tuple(die for die in self.dice if not die.stayed)


class ThrowKind(StrEnum):
    THROWN = "thrown"
    MISSED = "missed"  # dice tumbled and were scooped up before they rested
    TURNED_OVER = "turned_over"  # one die changed its value in place
    ASKED_FOR = "asked_for"


class Throw(NamedTuple):
    kind: ThrowKind
    reading: Reading


def likely_throw(change: Change) -> Throw | None:
    """For practice and for listing a video, where no game says what may come next."""
    arrived = [die for die in change.arrived if die.presence + max(die.tumbled, 0) / 2 > 0]
    if change.asked_for:
        return Throw(ThrowKind.ASKED_FOR, Reading(tuple(arrived), tuple(set(change.arrived) - set(arrived))))
    arrived = [replace(die, tumbled=min(die.tumbled, numbers.NEVER_LEFT)) if die.as_before else die for die in arrived]
    faces, strange = [die.value for die in change.left], []
    for die in sorted(arrived, key=lambda die: die.tumbled):
        if die.value in faces:
            faces.remove(die.value)
        else:
            strange.append(die)
    motion = sum(die.tumbled for die in arrived)
    # Handling seldom changes a face, and a throw seldom keeps them all.
    faces_say = numbers.FACE_CHANGED * len(strange) - numbers.FACE_KEPT * (len(arrived) - len(strange))
    away = all(die.age > change.clear_ago for die in change.left if not die.covered)
    if change.left and all(die.age < change.clear_ago for die in change.left):  # a hand has been at them all along
        away, faces_say = False, min(faces_say, 0)
    if not arrived or (motion + faces_say <= 0 and not (away and 2 * len(strange) >= len(arrived))):
        return None
    rolled = motion > 0
    recent = [die for die in arrived if die.age < 0.9 and die.hidden < numbers.HISTORY]
    dice = [die for die in arrived if not rolled or die in strange + recent or die.tumbled > -numbers.SURE / 2]
    doubts = {Doubt.UNSEEN} if change.unseen else set() if rolled else {Doubt.PLACED}
    dice = [
        replace(
            die,
            doubts=(die.doubts - ({Doubt.MAYBE_DIE} if die.presence + die.tumbled > numbers.SURE else set())) | doubts,
        )
        for die in dice
    ]
    kind = ThrowKind.MISSED if all(Doubt.GLIMPSED in die.doubts for die in dice) else ThrowKind.THROWN
    if len(dice) == 1 and not rolled and any(dice[0].widths_from(die.centre) < 1.2 for die in change.left):
        kind = ThrowKind.TURNED_OVER
    return Throw(kind, Reading(tuple(dice)))
