"""Where dice, arms and other things are in one frame of a drawn game. Places are in pixels."""

from dataclasses import dataclass

Point = tuple[float, float]

HAND_RADIUS, CUP_RADIUS = 2.2, 2.7  # in die edges


@dataclass(frozen=True)
class DieAt:
    number: int  # changes whenever the die turns over
    face: str
    at: Point
    tumbling: bool = False
    velocity: Point = (0.0, 0.0)  # pixels a second
    height: float = 0.0  # in die edges
    leaning: bool = False


@dataclass(frozen=True)
class Arm:
    shoulder: Point  # outside the picture
    hand: Point
    cup: bool = False
    height: float = 0.0  # from 0, on the table, to 1
    fist: bool = False
    owner: int = 0


@dataclass(frozen=True)
class Pose:
    dice: tuple[DieAt, ...]
    arm: Arm | None = None  # of the player who has the dice
    other_arm: Arm | None = None
    mug: Point | None = None
    brightness: float = 1.0
    nudge: tuple[int, int] = (0, 0)
    blur: float = 0.0  # in die edges

    @property
    def arms(self) -> list[Arm]:
        return [arm for arm in (self.other_arm, self.arm) if arm]
