"""How people with these habits play a game, as a pose for each frame. Nothing is drawn here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.drawing.disturbances import disturbed
from vision.drawing.habits import Act, Habits, Quirk
from vision.drawing.movements import Movements
from vision.drawing.poses import DieAt, Point, Pose


class Play(Movements):
    """Each act is taken only when the one before has been cleared away, so any run of games can be played."""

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
        super().__init__(seed, size, edge, habits, rate, squash)
        self.rests: list[tuple[float, float]] = []  # when each throw so far lay in view, until it was touched
        self._acts, self._frames = acts, 0

    def __iter__(self) -> Iterator[Pose]:
        for pose in disturbed(self._poses(), self):
            yield pose
            self._frames += 1

    def _poses(self) -> Iterator[Pose]:
        rng = self.rng
        if Quirk.SPARE in self.habits.quirks:
            corner = self.on_side(int(rng.integers(4)), rng.uniform(1.5, 4), rng.uniform(-0.4, 0.4))
            self.spare = self.heap([self.any_face() for _ in range(int(rng.choice([1, 1, 1, 2, 3])))], corner, 1)
        yield from self.wait(0.8)
        for act in self._acts:
            yield from self.turn_to(act.side)
            yield from self._throw(act.dice)
            looked_at = rng.uniform(0.3, 0.5) if act.hasty else self.habits.thinking * rng.uniform(0.7, 1.3)
            self.rests.append((self._frames / self.rate, self._frames / self.rate + looked_at))
            yield from self.wait(looked_at)
            if not act.hasty:
                yield from self._think()
            yield from self._keep(act.keep) if act.keep else self._end_turn(act)
            yield from self.turn_to(act.next_side)
            yield from self._gather(everything=not act.keep)
            yield from self.leave() if Quirk.IN_VIEW not in self.habits.quirks else ()
            yield from self.wait(0.2 * self.habits.slowness, 1.0 * self.habits.slowness)
        yield from self.leave()
        yield from self.wait(1.0)

    def _happens(self, quirk: Quirk, chance: float | None = None) -> bool:
        return quirk in self.habits.quirks and self.rng.random() < (chance or self.habits.how_often)

    def _one_of(self, dice: Sequence[DieAt]) -> DieAt:
        return dice[int(self.rng.integers(len(dice)))]

    def _throw(self, faces: Sequence[str]) -> Iterator[Pose]:
        late, in_parts = 0, len(faces) > 1 and self.habits.throw != "slam"
        if in_parts and self._happens(Quirk.STRAY):
            late = 1
        elif in_parts and self._happens(Quirk.BATCHES):
            late = int(self.rng.integers(1, len(faces)))
        leans = in_parts and not late and self._happens(Quirk.LEANING, 0.2)
        yield from self._let_go(faces[: len(faces) - late], leans)
        if leans:
            yield from self.wait(0.6, 2)
            yield from self.reach(self.thrown[-1].at)
            self.lift(self.thrown[-1:])
            yield from self._let_go(faces[-1:])
        elif late:
            yield from self.wait(0.2, 3.0)
            yield from self._let_go(faces[-late:])

    def _let_go(self, faces: Sequence[str], leans: bool = False) -> Iterator[Pose]:
        habits, rng = self.habits, self.rng
        if habits.throw == "slam":
            yield from self._slam(faces)
            return
        start = self.on_side(self.side, -1, rng.uniform(-0.15, 0.15))
        if habits.throw == "outside":
            yield from self.leave()
            yield from self.wait(0.1, 0.6)
        else:
            start = self.on_side(self.side, habits.lets_go_at * rng.uniform(0.8, 1.2), rng.uniform(-0.15, 0.15))
            yield from self._shake(start)
        x, y = (start + (np.array(self.free_place()) - start) * rng.uniform(0.6, 1)).tolist()
        landed = self.heap(faces, (x, y), habits.scatter, 1.25)
        landed[-1] = replace(landed[-1], leaning=leans)
        knocked = []
        if self.kept and self._happens(Quirk.KNOCK):
            self.lift([kept := self._one_of(self.kept)])
            face = self.any_face() if rng.random() < 0.5 else kept.face
            knocked = [self.die(face, self.free_place(kept.at, 0.8, others=landed))]
            self.kept.append(kept)
        for number, pose in enumerate(self.fall(landed, start, rng.uniform(0.35, 0.9))):
            if knocked and number > 1:
                pose = replace(pose, dice=(*(die for die in pose.dice if die != kept), *knocked))
            yield pose
        if knocked:
            self.kept[-1:] = knocked
        self.thrown += landed
        if self._happens(Quirk.LINGER, 0.6):
            yield from self.reach(self._one_of(landed).at, 0.25)
            yield from self.wait(0.5, 4)
        yield from self.leave()

    def _shake(self, place: Point) -> Iterator[Pose]:
        cup = self.habits.throw == "cup"
        yield from self.reach(place, height=0.8, fist=True, cup=cup)
        for _ in range(int(self.rng.integers(1, 7)) * (4 if self._happens(Quirk.TOY) else 1)):
            x, y = self.rng.normal(place, 0.5 * self.edge).tolist()
            yield from self.reach((x, y), 0.14, height=0.8, fist=True, cup=cup)
        yield from self.reach(place, 0.1, height=0.7, cup=cup)

    def _slam(self, faces: Sequence[str]) -> Iterator[Pose]:
        yield from self.reach(self.on_side(self.side, 2), height=1, cup=True)
        middle = self.free_place(gap=3.0)
        yield from self.reach(middle, 0.4, cup=True)
        yield from self.wait(0.4, 0.9)
        self.thrown += self.heap(faces, middle)
        yield from self.leave()

    def _think(self) -> Iterator[Pose]:
        rng, thrown = self.rng, self.thrown
        if self._happens(Quirk.SORT):
            for place in rng.permutation(len(thrown))[:3]:
                thrown.insert(place, (yield from self.move(thrown[place], self.free_place(thrown[0].at, gap=1.15))))
        if self._happens(Quirk.HOVER):
            for die in thrown[:3]:
                yield from self.reach(die.at, 0.35, height=0.3)
            yield from self.wait(0.3, 3)
        if self._happens(Quirk.TOY):
            place = int(rng.integers(len(thrown)))
            for face in (self.any_face(), thrown[place].face):
                turned = yield from self.move(thrown[place], self.free_place(thrown[place].at, gap=0.1))
                thrown.insert(place, self.die(face, turned.at))
                yield from self.leave() if rng.random() < 0.7 else ()
                yield from self.wait(0.3, 1.5)
        if self._happens(Quirk.RETHINK):
            place = int(rng.integers(len(thrown)))
            self.kept.append((yield from self.move(thrown[place], self._in_the_row())))
            yield from self.leave()
            yield from self.wait(0.5, 1.5)
            thrown.insert(place, (yield from self.move(self.kept[-1], self.free_place())))
        for group, quirk, chance in ((self.kept, Quirk.TIDY, None), (self.spare, Quirk.SPARE, 0.06)):
            if group and self._happens(quirk, chance):
                die = self._one_of(group)
                group.append((yield from self.move(die, self.free_place(die.at, 1.5, 1.1))))
        if self._happens(Quirk.CLUTTER):
            mug = self.free_place(self.on_side(self.side, 2, rng.uniform(-0.45, 0.45)), gap=3.5)
            yield from self.reach(self.pose.mug) if self.pose.mug else ()
            self.pose = replace(self.pose, mug=None)
            yield from self.reach(mug, 0.5, cup=True)
            self.pose = replace(self.pose, mug=mug, arm=self.pose.arm and replace(self.pose.arm, cup=False))
        if self.pose.arm and rng.random() < 0.7:
            yield from self.leave()
            yield from self.wait(0.3, 0.9)
        if self._happens(Quirk.LAMP, 0.1):
            self.pose = replace(self.pose, brightness=0.6 if self.pose.brightness == 1 else 1)
            yield from self.wait(0.8)
        if self._happens(Quirk.NUDGE, 0.1):
            dx, dy = (rng.uniform(-0.5, 0.5, 2) * self.edge).tolist()
            self.pose = replace(self.pose, nudge=(round(dx), round(dy)))
            yield from self.wait(0.8)

    def _in_the_row(self) -> Point:
        first = self.on_side(round(self.side), self.habits.row_at, 0.33)
        return self.free_place(self.kept[-1].at if self.kept else first, 0.1, 1.05)

    def _keep(self, places: Sequence[int]) -> Iterator[Pose]:
        dice, way = [self.thrown[place] for place in places], self.habits.kept_dice
        if way == "left":
            self.lift(dice)
            self.kept += dice
        elif self.habits.handfuls and dice:
            yield from self._pick_up(dice)
            yield from self.reach(self._in_the_row() if way == "aside" else self.on_side(self.side, -4), fist=True)
            for die in dice if way == "aside" else ():
                self.kept.append(replace(die, at=self._in_the_row()))
        else:
            for die in dice:
                moved = yield from self.move(die, self._in_the_row() if way == "aside" else self.on_side(self.side, -4))
                self.kept += [moved] * (way == "aside")
        if way != "left" and self.rng.random() < 0.5:
            yield from self.leave()
            yield from self.wait(0.2, self.habits.slowness)

    def _end_turn(self, act: Act) -> Iterator[Pose]:
        if self._happens(Quirk.BANK_ASIDE, 0.8):
            yield from self._keep(act.scoring)
        pushed = self._happens(Quirk.PASS, 0.8)
        if act.next_side == act.side or not (pushed or self._happens(Quirk.HAND_OVER)):
            return
        place = self.on_side(act.next_side, self.rng.uniform(2.5, 6))
        yield from self._heap_up([*self.kept, *self.thrown], place, 0.25 if pushed else 1)

    def _heap_up(self, dice: Sequence[DieAt], place: Point, tipping: float) -> Iterator[Pose]:
        """Dice that may all tip over have been out of the picture, in the hand."""
        yield from self._pick_up(dice)
        if tipping == 1:
            yield from self.leave()
            yield from self.wait(0.2, 0.7)
        yield from self.reach(place, 0.4)
        self.thrown += self.heap([self.any_face() if self.rng.random() < tipping else die.face for die in dice], place)
        yield from self.leave()
        yield from self.wait(0.4, 2)

    def _pick_up(self, dice: Sequence[DieAt]) -> Iterator[Pose]:
        seconds = self.rng.uniform(0.07, 0.15) if self.habits.handfuls else self.rng.uniform(0.12, 0.4)
        for number, die in enumerate(sorted(dice, key=lambda die: die.at[0])):
            yield from self.reach(die.at, seconds if number else 0.3, fist=number % 2 == 1)
            self.lift([die])

    def _gather(self, *, everything: bool) -> Iterator[Pose]:
        if everything:
            self.kept, self.thrown = [], self.thrown + self.kept
        if len(self.thrown) > 1 and self._happens(Quirk.SWEEP):
            yield from self._heap_up(list(self.thrown), self.on_side(self.side, self.rng.uniform(2, 5)), 0.1)
        fumbles = len(self.thrown) > 1 and self._happens(Quirk.FUMBLE)
        yield from self._pick_up(list(self.thrown))
        if fumbles and self.pose.arm:
            start = self.pose.arm.hand
            dropped = self.die(self.any_face(), self.free_place(start, 2.5))
            yield from self.reach(start, 0.2, height=0.6, fist=True)
            yield from self.fall([dropped], start, 0.4)
            self.thrown.append(dropped)
            yield from self.leave() if self.rng.random() < 0.6 else ()
            yield from self.wait(0.2, 1.0)
            yield from self._pick_up([dropped])
