"""The places on a drawn table, and the movements of an arm and of dice that every habit is made of."""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from vision.drawing.habits import BOTTOM, Habits
from vision.drawing.poses import Arm, DieAt, Point, Pose


class Movements:
    def __init__(self, seed: int, size: tuple[int, int], edge: float, habits: Habits, rate: float, squash: float):
        """`squash` is how much the camera's tilt shortens the table from front to back."""
        self.habits, self.rate, self.edge, self.size = habits, rate, edge, np.array(size, float)
        self.rng = np.random.default_rng(seed)
        self.pose = Pose(())
        self.thrown: list[DieAt] = []
        self.kept: list[DieAt] = []
        self.spare: list[DieAt] = []
        self.side: float = BOTTOM
        self._squash, self._numbers = squash, count()

    def shot(self, moving: Iterable[DieAt] = ()) -> Pose:
        return replace(self.pose, dice=(*self.spare, *self.kept, *self.thrown, *moving))

    def steps(self, seconds: float) -> list[float]:
        frames = max(1, round(seconds * self.rate))
        return [(step + 1) / frames for step in range(frames)]

    def wait(self, least: float, most: float = 0) -> Iterator[Pose]:
        yield from [self.shot()] * len(self.steps(self.rng.uniform(least, max(least, most))))

    def on_side(self, side: float, inwards: float, along: float = 0.0) -> Point:
        """`inwards` is in die edges from that side of the picture, and `along` in side lengths from its seat."""
        (width, height), depth = self.size.tolist(), inwards * self.edge
        along += 0.5 + side - round(side)
        places = (
            (along * width, height - depth),
            (depth, along * height),
            (along * width, depth),
            (width - depth, along * height),
        )
        return places[round(side) % 4]

    def free_place(
        self, near: Point | None = None, spread: float = 0.2, gap: float = 1.42, others: Iterable[DieAt] = ()
    ) -> Point:
        """Anywhere in the middle of the table, or about `near`. `spread` and `gap` are in die edges."""
        taken = [(die.at, gap) for die in (*self.spare, *self.kept, *self.thrown, *others)]
        taken += [(self.pose.mug, 3.5)] if self.pose.mug else []
        margin = 1.3 * self.edge
        for tries in count():
            anywhere = self.rng.uniform(0.27, 0.73, 2) * self.size
            place = self.rng.normal(near, self.edge * (spread + tries / 60)) if near else anywhere
            x, y = place.tolist()
            room = self.edge / (1 + max(tries - 300, 0) / 300)
            is_free = all(math.hypot(x - at[0], (y - at[1]) / self._squash) > apart * room for at, apart in taken)
            if is_free and (place > margin).all() and (place < self.size - margin).all():
                break
        return x, y

    def heap(self, faces: Iterable[str], near: Point, spread: float = 0.2, gap: float = 1.15) -> list[DieAt]:
        dice: list[DieAt] = []
        for face in faces:
            dice.append(self.die(face, self.free_place(near, spread, gap, dice)))
        return dice

    def die(self, face: str, at: Point) -> DieAt:
        return DieAt(next(self._numbers), face, at)

    def any_face(self) -> str:
        return str(self.rng.integers(1, 7))

    def lift(self, dice: Iterable[DieAt]) -> None:
        for die in list(dice):
            next(group for group in (self.thrown, self.kept, self.spare) if die in group).remove(die)

    def reach(
        self,
        end: Point,
        seconds: float = 0.3,
        holding: Sequence[DieAt] = (),
        *,
        height: float = 0.0,
        fist: bool = False,
        cup: bool = False,
    ) -> Iterator[Pose]:
        shoulder = self.on_side(self.side, -12, self.rng.uniform(-0.15, 0.15))
        arm = self.pose.arm or Arm(shoulder, self.on_side(self.side, -4), height=0.5, owner=round(3 * self.side))
        for step in self.steps(seconds * self.habits.slowness):
            eased = step * step * (3 - 2 * step)
            dx, dy = (np.subtract(end, arm.hand) * eased).tolist()
            hand, raised = (arm.hand[0] + dx, arm.hand[1] + dy), arm.height + (height - arm.height) * eased
            self.pose = replace(self.pose, arm=replace(arm, hand=hand, cup=cup, height=raised, fist=fist))
            yield self.shot(replace(die, at=(die.at[0] + dx, die.at[1] + dy)) for die in holding)

    def leave(self) -> Iterator[Pose]:
        if arm := self.pose.arm:
            yield from self.reach(self.on_side(self.side, -6), 0.35, height=0.5, fist=arm.fist, cup=arm.cup)
            self.pose = replace(self.pose, arm=None)

    def turn_to(self, side: float) -> Iterator[Pose]:
        if side != self.side:
            yield from self.leave()
            self.side = side

    def move(self, die: DieAt, place: Point) -> Generator[Pose, None, DieAt]:
        """Slides a die or carries it, and gives it as it then lies, for the caller to put in one of the lists."""
        yield from self.reach(die.at, self.rng.uniform(0.2, 0.45))
        self.lift([die])
        yield from self.reach(place, self.rng.uniform(0.25, 0.5), [die], fist=self.rng.random() < 0.5)
        return replace(die, at=place)

    def fall(self, landed: Sequence[DieAt], start: Point, seconds: float) -> Iterator[Pose]:
        """Each drops, bounces twice and rolls to its place."""
        stops = self.rng.uniform(0.5, 1, len(landed))
        for step in self.steps(seconds):
            moving = []
            for die, stop in zip(landed, stops, strict=True):
                left, way = max(0.0, 1 - step / stop), np.subtract(start, die.at)
                (x, y), (dx, dy) = (die.at + way * left**2).tolist(), (2 * way * left / (stop * seconds)).tolist()
                height = 2 * left**2 * abs(math.cos(2.5 * math.pi * (1 - left)))
                moving.append(DieAt(-1, self.any_face(), (x, y), True, (dx, dy), height) if left > 0.08 else die)
            yield self.shot(moving)
