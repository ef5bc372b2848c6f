"""Draws a game being played: dice are thrown, kept and gathered by a hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from vision.arrays import Picture
from vision.drawing.paint import pick
from vision.drawing.stage import Placed, Point, Setting, Stage, kitchen


@dataclass(frozen=True)
class Act:
    dice: tuple[str, ...]
    keep: tuple[int, ...] = ()  # the dice kept before the rest are thrown; empty when all six are picked up
    hasty: bool = False  # scooped up at once, as a farkle is


@dataclass(frozen=True)
class Habits:
    kept_dice: Literal["left", "aside", "away"] = "aside"
    thinking: float = 2.0  # seconds that a throw is looked at
    mishaps: float = 0.0  # the chance, each throw, of two batches, a passing hand, a lamp switched or a nudge


class Film:
    """Yields (seconds, picture). Each act is taken only when the one before has been cleared away."""

    def __init__(
        self,
        acts: Iterable[Act],
        seed: int,
        setting: Setting | None = None,
        habits: Habits | None = None,
        rate: float = 15,
    ) -> None:
        self._acts, self._habits, self._rate = acts, habits or Habits(), rate
        self._rng = np.random.default_rng(seed)
        self._stage = Stage(self._rng, setting or kitchen(self._rng))
        self._tumbling = [self._stage.die(str(1 + n % 6), tumbling=True) for n in range(18)]
        self._kept: list[Placed] = []
        self._thrown: list[Placed] = []

    def __iter__(self) -> Iterator[tuple[float, Picture]]:
        for index, picture in enumerate(self._pictures()):
            yield index / self._rate, self._stage.with_grain(picture)

    def _pictures(self) -> Iterator[Picture]:
        yield from self._wait(0.8)
        for act in self._acts:
            mishap = self._rng.random() < self._habits.mishaps and pick(self._rng, ("batches", "hand", "lamp", "nudge"))
            first = int(self._rng.integers(1, len(act.dice))) if mishap == "batches" and len(act.dice) > 1 else 0
            if first:
                yield from self._throw(act.dice[:first])
                yield from self._wait(self._rng.uniform(0.5, 1.0))
            yield from self._throw(act.dice[first:])
            yield from self._wait(self._rng.uniform(0.25, 0.5) if act.hasty else self._habits.thinking)
            if mishap and not act.hasty:
                yield from self._disturb(mishap)
            yield from self._clear(act.keep)
            yield from self._wait(self._rng.uniform(0.5, 0.9))
        yield from self._wait(1.0)

    def _shot(self, moving: Iterable[Placed] = (), hand: Point | None = None) -> Picture:
        return self._stage.expose(self._stage.compose([*self._kept, *self._thrown, *moving], hand))

    def _steps(self, seconds: float) -> list[float]:
        count = max(1, round(seconds * self._rate))
        return [(step + 1) / count for step in range(count)]

    def _wait(self, seconds: float) -> Iterator[Picture]:
        yield from [self._shot()] * len(self._steps(seconds))

    def _throw(self, faces: tuple[str, ...]) -> Iterator[Picture]:
        rng, stage = self._rng, self._stage
        landed: list[Placed] = []
        for face in faces:
            taken = [die.at for die in self._kept + self._thrown + landed]
            landed.append(Placed(stage.die(face), stage.free_place(taken)))
        start = np.array([rng.uniform(0.4, 0.9) * stage.width, stage.height + stage.setting.edge])
        seconds = rng.uniform(0.4, 0.7)
        stops = rng.uniform(0.65, 1, len(faces))
        for step in self._steps(seconds):
            moving = []
            for die, stop in zip(landed, stops, strict=True):
                left, way = max(0.0, 1 - step / stop), start - die.at
                x, y = (die.at + way * left**2).tolist()
                dx, dy = (way * left / (stop * seconds) / 30).tolist()
                moving.append(Placed(pick(rng, self._tumbling), (x, y), (dx, dy)) if left > 0.08 else die)
            yield self._shot(moving)
        self._thrown += landed

    def _move_hand(self, start: Point, end: Point, seconds: float, pushing: Placed | None = None) -> Iterator[Picture]:
        for step in self._steps(seconds):
            x, y = start[0] + (end[0] - start[0]) * step, start[1] + (end[1] - start[1]) * step
            yield self._shot([replace(pushing, at=(x, y))] if pushing else [], (x, y))

    def _clear(self, keep: tuple[int, ...]) -> Iterator[Picture]:
        stage, habit = self._stage, self._habits.kept_dice
        rest = (stage.width * self._rng.uniform(0.4, 0.8), stage.height + 3 * stage.setting.edge)
        kept, hand = [self._thrown[index] for index in keep], rest
        for die in kept if habit == "aside" else ():
            place = (0.1 * stage.width, (1.3 + 1.55 * len(self._kept)) * stage.setting.edge)
            yield from self._move_hand(hand, die.at, 0.2)
            self._thrown = [other for other in self._thrown if other is not die]
            yield from self._move_hand(die.at, place, 0.25, pushing=die)
            self._kept.append(replace(die, at=place))
            hand = place
        if habit == "left":
            self._kept += kept
            self._thrown = [die for die in self._thrown if all(die is not other for other in kept)]
        if not keep:
            self._kept, self._thrown = [], self._thrown + self._kept
        self._thrown.sort(key=lambda die: die.at[0])
        while self._thrown:
            target = self._thrown[-1].at
            yield from self._move_hand(hand, target, 0.25 if hand == rest else 0.07)
            self._thrown.pop()
            hand = target
        yield from self._move_hand(hand, rest, 0.25)

    def _disturb(self, mishap: str) -> Iterator[Picture]:
        rng, stage = self._rng, self._stage
        if mishap == "hand":
            y = rng.uniform(0, 0.5) * stage.height
            yield from self._move_hand((-0.2 * stage.width, y), (1.2 * stage.width, y), rng.uniform(0.5, 1.5))
        elif mishap == "lamp":
            stage.brightness = 0.6 if stage.brightness == 1 else 1
        elif mishap == "nudge":
            dx, dy = (rng.uniform(-0.5, 0.5, 2) * stage.setting.edge).tolist()
            stage.nudge = (round(dx), round(dy))
        yield from self._wait(0.8)
