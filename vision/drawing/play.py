"""Where dice, an arm and a cup are, frame by frame, as a game is played. Nothing is drawn here."""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from vision.drawing.habits import BOTTOM, LEFT, RIGHT, Act, Habits, Quirk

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


@dataclass(frozen=True)
class Arm:
    shoulder: Point  # outside the picture
    hand: Point
    cup: bool = False


@dataclass(frozen=True)
class Pose:
    dice: tuple[DieAt, ...]
    arm: Arm | None = None
    brightness: float = 1.0
    nudge: tuple[int, int] = (0, 0)


class Play:
    """Each act is taken only when the one before has been cleared away."""

    def __init__(
        self,
        acts: Iterable[Act],
        seed: int,
        size: tuple[int, int],
        edge: float,
        habits: Habits,
        rate: float,
        squash: float = 1.0,
    ) -> None:
        """`squash` is how much the camera's tilt shortens the table from front to back."""
        self._acts, self._habits, self._rate = acts, habits, rate
        self._size, self._edge, self._squash = np.array(size, float), edge, squash
        self._rng = np.random.default_rng(seed)
        self._numbers = count()
        self._pose = Pose(())
        self._kept: list[DieAt] = []
        self._thrown: list[DieAt] = []
        self._side = BOTTOM

    def __iter__(self) -> Iterator[Pose]:
        yield from self._wait(0.8)
        for act in self._acts:
            yield from self._turn_to(act.side)
            yield from self._throw(act)
            yield from self._wait(self._rng.uniform(0.3, 0.5) if act.hasty else self._habits.thinking)
            if not act.hasty:
                yield from self._think()
            yield from self._keep(act) if act.keep else self._end_turn(act)
            yield from self._turn_to(act.next_side)
            yield from self._gather(everything=not act.keep)
            yield from self._leave() if not self._happens(Quirk.IN_VIEW, 1.0) else ()
            yield from self._wait(self._rng.uniform(0.4, 0.9))
        yield from self._leave()
        yield from self._wait(1.0)

    # Frames

    def _happens(self, quirk: Quirk, chance: float | None = None) -> bool:
        return quirk in self._habits.quirks and self._rng.random() < (chance or self._habits.how_often)

    def _shot(self, moving: Iterable[DieAt] = ()) -> Pose:
        return replace(self._pose, dice=(*self._kept, *self._thrown, *moving))

    def _steps(self, seconds: float) -> list[float]:
        frames = max(1, round(seconds * self._rate))
        return [(step + 1) / frames for step in range(frames)]

    def _wait(self, seconds: float) -> Iterator[Pose]:
        yield from [self._shot()] * len(self._steps(seconds))

    # Places

    def _on_side(self, side: int, inwards: float, along: float = 0.5) -> Point:
        """`inwards` is in die edges from that side of the picture."""
        (width, height), depth = self._size.tolist(), inwards * self._edge
        places = (
            (along * width, height - depth),
            (depth, along * height),
            (along * width, depth),
            (width - depth, along * height),
        )
        return places[side]

    def _is_free(self, place: Point, others: Iterable[DieAt] = (), gap: float = 1.42) -> bool:
        dice = (*self._kept, *self._thrown, *others)
        return all(
            math.hypot(place[0] - die.at[0], (place[1] - die.at[1]) / self._squash) > gap * self._edge for die in dice
        )

    def _free_place(self, others: Iterable[DieAt] = (), near: Point | None = None, gap: float = 1.42) -> Point:
        """Anywhere in the middle of the table, or as close as can be to `near`."""
        others, low = list(others), np.maximum(self._size * (0.27, 0.2), 2 * self._edge)
        for tries in count():
            around = (
                np.clip(self._rng.normal(near, self._edge * (0.2 + tries / 60)), self._edge, self._size - self._edge)
                if near
                else None
            )
            x, y = (self._rng.uniform(low, self._size - low * (0.6, 1)) if around is None else around).tolist()
            if self._is_free((x, y), others, gap / (1 + max(tries - 300, 0) / 300)):
                break
        return x, y

    def _die(self, face: str, at: Point) -> DieAt:
        return DieAt(next(self._numbers), face, at)

    def _any_face(self) -> str:
        return str(self._rng.integers(1, 7))

    # The arm

    def _hand_to(self, place: Point, moving: Iterable[DieAt] = (), cup: bool = False) -> Pose:
        arm = self._pose.arm
        shoulder = arm.shoulder if arm else self._on_side(self._side, -9, self._rng.uniform(0.35, 0.65))
        self._pose = replace(self._pose, arm=Arm(shoulder, place, cup))
        return self._shot(moving)

    def _reach(
        self, end: Point, seconds: float = 0.3, holding: DieAt | None = None, cup: bool = False
    ) -> Iterator[Pose]:
        arm = self._pose.arm
        start = np.array(arm.hand if arm else self._on_side(self._side, -3))
        for step in self._steps(seconds):
            x, y = (start + (np.array(end) - start) * step * step * (3 - 2 * step)).tolist()
            yield self._hand_to((x, y), [replace(holding, at=(x, y))] if holding else (), cup)

    def _leave(self) -> Iterator[Pose]:
        if arm := self._pose.arm:
            yield from self._reach(self._on_side(self._side, -4), cup=arm.cup)
            self._pose = replace(self._pose, arm=None)

    def _turn_to(self, side: int) -> Iterator[Pose]:
        if side != self._side:
            yield from self._leave()
            self._side = side

    def _move(self, die: DieAt, place: Point, to: list[DieAt] | None) -> Generator[Pose, None, DieAt]:
        """Picks a die up or slides it, and leaves it in one of the two lists, or in none."""
        yield from self._reach(die.at, self._rng.uniform(0.2, 0.4))
        (self._thrown if die in self._thrown else self._kept).remove(die)
        yield from self._reach(place, self._rng.uniform(0.25, 0.45), holding=die)
        moved = replace(die, at=place)
        if to is not None:
            to.append(moved)
        return moved

    # Throwing

    def _throw(self, act: Act) -> Iterator[Pose]:
        faces, rng = act.dice, self._rng
        late = 0
        if len(faces) > 1 and self._habits.throw != "slam":
            late = 1 if self._happens(Quirk.STRAY) else int(rng.integers(1, len(faces))) * self._happens(Quirk.BATCHES)
        yield from self._let_go(faces[: len(faces) - late])
        if late:
            yield from self._wait(rng.uniform(0.5, 3.0))
            yield from self._let_go(faces[len(faces) - late :])

    def _let_go(self, faces: Sequence[str]) -> Iterator[Pose]:
        style, rng, landed = self._habits.throw, self._rng, list[DieAt]()
        if style == "slam":
            yield from self._reach(self._on_side(self._side, 2), cup=True)
            middle = self._free_place(gap=3.0)
            for face in faces:
                landed.append(self._die(face, self._free_place(landed, middle, 1.15)))
            yield from self._reach(middle, 0.4, cup=True)
            yield from self._wait(rng.uniform(0.4, 0.9))
            self._thrown += landed
            yield from self._leave()
            return
        for face in faces:
            landed.append(self._die(face, self._free_place(landed)))
        start = self._on_side(self._side, -1 if style == "outside" else rng.uniform(2, 4), rng.uniform(0.35, 0.65))
        if style == "outside":
            yield from self._leave()
        else:
            for _ in range(int(rng.integers(3, 7))):
                x, y = rng.normal(start, 0.5 * self._edge).tolist()
                yield from self._reach((x, y), 0.14, cup=style == "cup")
        yield from self._fall(landed, start, rng.uniform(0.4, 0.7))
        yield from self._leave()

    def _fall(self, landed: Sequence[DieAt], start: Point, seconds: float) -> Iterator[Pose]:
        """Each drops, bounces twice and rolls to its place."""
        stops = self._rng.uniform(0.65, 1, len(landed))
        for step in self._steps(seconds):
            moving = []
            for die, stop in zip(landed, stops, strict=True):
                left, way = max(0.0, 1 - step / stop), np.subtract(start, die.at)
                (x, y), (dx, dy) = (die.at + way * left**2).tolist(), (2 * way * left / (stop * seconds)).tolist()
                height = 2 * left**2 * abs(math.cos(2.5 * math.pi * (1 - left)))
                moving.append(DieAt(-1, self._any_face(), (x, y), True, (dx, dy), height) if left > 0.08 else die)
            yield self._shot(moving)
        self._thrown += landed

    # Between throws

    def _think(self) -> Iterator[Pose]:
        rng = self._rng
        if self._happens(Quirk.SORT):
            for place in rng.permutation(len(self._thrown))[:3]:
                die = self._thrown[place]
                yield from self._reach(die.at, 0.25)
                self._thrown.remove(die)
                to = self._free_place(near=self._thrown[0].at if self._thrown else None, gap=1.15)
                yield from self._reach(to, 0.3, holding=die)
                self._thrown.insert(place, replace(die, at=to))
        if self._happens(Quirk.HOVER):
            for die in self._thrown[:3]:
                yield from self._reach(die.at, 0.35)
            yield from self._wait(rng.uniform(0.3, 3))
        if self._happens(Quirk.RETHINK) and self._habits.kept_dice == "aside":
            place = int(rng.integers(len(self._thrown)))
            aside = yield from self._move(self._thrown[place], self._in_the_row(), self._kept)
            yield from self._leave()
            yield from self._wait(1.0)
            self._thrown.insert(place, (yield from self._move(aside, self._free_place(), None)))
        if self._pose.arm:
            yield from self._leave()
            yield from self._wait(0.6)
        if self._happens(Quirk.LAMP, 0.1):
            self._pose = replace(self._pose, brightness=0.6 if self._pose.brightness == 1 else 1)
            yield from self._wait(0.8)
        if self._happens(Quirk.NUDGE, 0.1):
            dx, dy = (rng.uniform(-0.5, 0.5, 2) * self._edge).tolist()
            self._pose = replace(self._pose, nudge=(round(dx), round(dy)))
            yield from self._wait(0.8)

    def _in_the_row(self) -> Point:
        side = RIGHT if self._side == RIGHT else LEFT
        places = (self._on_side(side, 1.8, 0.85 - 1.25 * place * self._edge / self._size[1]) for place in range(6))
        return next((place for place in places if self._is_free(place, gap=1.05)), None) or self._free_place()

    def _keep(self, act: Act) -> Iterator[Pose]:
        for die in [self._thrown[place] for place in act.keep]:
            if self._habits.kept_dice == "left":
                self._thrown.remove(die)
                self._kept.append(die)
            elif self._habits.kept_dice == "aside":
                yield from self._move(die, self._in_the_row(), self._kept)
            else:
                yield from self._move(die, self._on_side(self._side, -3), None)

    def _end_turn(self, act: Act) -> Iterator[Pose]:
        if self._happens(Quirk.BANK_ASIDE, 0.8):
            yield from self._keep(replace(act, keep=act.scoring))
        pushed = self._happens(Quirk.PASS, 0.8)
        if act.next_side == act.side or not (pushed or self._happens(Quirk.HAND_OVER)):
            return
        faces = [die.face for die in (*self._kept, *self._thrown)]
        yield from self._gather(everything=True)
        if not pushed:
            yield from self._leave()
            yield from self._wait(0.5)
        heap = self._on_side(act.next_side, 3.5)
        yield from self._reach(heap, 0.4)
        for face in faces if pushed else ["1"] * 6:
            tipped = not pushed or self._rng.random() < 0.25
            self._thrown.append(self._die(self._any_face() if tipped else face, self._free_place(near=heap, gap=1.15)))
        yield from self._leave()
        yield from self._wait(self._rng.uniform(0.6, 2))

    def _gather(self, *, everything: bool) -> Iterator[Pose]:
        if everything:
            self._kept, self._thrown = [], self._thrown + self._kept
        self._thrown.sort(key=lambda die: die.at[0])
        fumbles = self._happens(Quirk.FUMBLE) and len(self._thrown) > 1
        while self._thrown:
            place = self._thrown[-1].at
            yield from self._reach(place, 0.12 if self._pose.arm else 0.3)
            self._thrown.pop()
            if fumbles and not self._thrown:
                fumbles, dropped = False, self._die(self._any_face(), self._free_place(near=place, gap=2.5))
                yield from self._reach(self._on_side(self._side, 1), 0.2)
                yield from self._fall([dropped], place, 0.4)
                yield from self._wait(self._rng.uniform(0.3, 0.8))
