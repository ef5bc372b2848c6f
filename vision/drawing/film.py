"""Draws a game being played."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from vision.arrays import Picture
from vision.drawing.die import Sprite
from vision.drawing.habits import Act, Habits
from vision.drawing.paint import pick
from vision.drawing.play import Play
from vision.drawing.poses import DieAt, Pose
from vision.drawing.stage import Placed, Setting, Stage, kitchen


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
        self._rng, self._rate = np.random.default_rng(seed), rate
        self._stage = stage = Stage(self._rng, setting or kitchen(self._rng))
        size, squash = (stage.width, stage.height), math.cos(stage.setting.tilt)
        self.play = Play(acts, seed, size, stage.setting.edge, habits or Habits(), rate, squash)
        self._tumbling = [stage.die(str(1 + n % 6), tumbling=True) for n in range(18)]
        self._sprites: dict[int, Sprite] = {}

    def __iter__(self) -> Iterator[tuple[float, Picture]]:
        last, picture = None, np.empty(0)
        for index, pose in enumerate(self.play):
            if pose is not last:
                last, picture = pose, self._drawn(pose)
            yield index / self._rate, self._stage.with_grain(picture)

    def _sprite(self, die: DieAt) -> Sprite:
        return self._sprites.get(die.number) or self._stage.die(die.face, die.leaning, die.at)

    def _drawn(self, pose: Pose) -> Picture:
        stage, setting, placed = self._stage, self._stage.setting, []
        lying = {die.number: self._sprite(die) for die in pose.dice if not die.tumbling}
        in_hand = [(number, sprite) for number, sprite in self._sprites.items() if number not in lying]
        self._sprites = dict(in_hand[-6:]) | lying
        for die in pose.dice:
            sprite = pick(self._rng, self._tumbling) if die.tumbling else self._sprite(die)
            at = die.at[0], die.at[1] - die.height * setting.edge * math.sin(setting.tilt)
            placed.append(Placed(sprite, at, (die.velocity[0] * setting.shutter, die.velocity[1] * setting.shutter)))
        stage.brightness, stage.nudge, stage.blur = pose.brightness, pose.nudge, pose.blur
        return stage.expose(stage.compose(placed, *pose.arms, mug=pose.mug))
