"""What the tracker reports: the table at rest, and the evidence of how it came to be so. It does not rule."""

from dataclasses import dataclass

from vision.boxes import Box
from vision.reader.seen import SeenDie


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
