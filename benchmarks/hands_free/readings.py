"""Made-up readings of a drawn game: what the reader and the thumbnail would report, faults included, with no pixels."""

import math
import random
from typing import Any

import numpy as np

from vision.drawing.play import CUP_RADIUS, HAND_RADIUS, Arm, DieAt, Point, Pose
from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.change import Change
from vision.tracking.sight import Sight
from vision.tracking.tracker import Tracker

SIZE, EDGE, RATE = (848, 480), 33.0, 15
_WIDTH = 1.2 * EDGE  # of a die's box
_CELL = 16
# The reader's faults, as chances.
# A die lies so that it is in doubt in every frame, as 2 in 1,034 did in films. It is as often wrong as its margin says.
_HARD_TO_READ = 0.002
_UNREAD, _MISREAD = 0.03, 0.01  # in one frame
_MISREAD_BY_A_HAND, _READ_TUMBLING, _FINGERTIP = 0.25, 0.5, 0.02


def _from_arm(arm: Arm, x: Any, y: Any) -> Any:
    """How far points are from the arm's edge."""
    (x0, y0), (dx, dy) = arm.hand, (arm.shoulder[0] - arm.hand[0], arm.shoulder[1] - arm.hand[1])
    along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)
    along = along * (along > 0)
    return ((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2) ** 0.5 - EDGE * (
        CUP_RADIUS if arm.cup else HAND_RADIUS
    )


def _entry(arm: Arm) -> Point | None:
    points = (np.array(arm.hand) + np.subtract(arm.shoulder, arm.hand) * np.linspace(0, 1, 40)[:, None]).tolist()
    return next(((x, y) for x, y in points if not (0 < x < SIZE[0] and 0 < y < SIZE[1])), None)


class MadeUpCamera:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._tracker = Tracker()
        self._lies: dict[int, tuple[int, int, float, float]] = {}
        self._y, self._x = np.mgrid[_CELL // 2 : SIZE[1] : _CELL, _CELL // 2 : SIZE[0] : _CELL]
        self._changed_at = np.full(self._x.shape, -np.inf)
        self._last, self._moved_at = Pose(()), 0.0

    def see(self, t: float, pose: Pose) -> Change | None:
        if pose is not self._last:
            self._note_changes(t, pose)
        if t - self._moved_at > numbers.LINGER and not self._tracker.busy:
            return self._tracker.remind(t)
        arm = pose.arm
        if arm and not (_from_arm(arm, self._x, self._y) < 0).any():
            arm = None
        clear = [(die, _from_arm(arm, *die.at) / _WIDTH if arm else math.inf) for die in pose.dice]
        finds = [find for die, apart in clear if (find := self._find(die, apart, pose.nudge))]
        rolling = tuple(die.at for die, apart in clear if die.tumbling and apart > 1 and self._chance.random() < 0.7)
        if arm and self._chance.random() < _FINGERTIP:
            finds.append(
                self._seen(arm.hand, self._chance.randint(1, 6), 1, margin=1, presence=self._chance.uniform(-3, 1))
            )
        if arm and self._chance.random() < 0.1:
            rolling += (arm.hand,)

        def clearance(point: Point) -> float:
            assert arm
            return max(float(_from_arm(arm, *point)) - 0.3 * _WIDTH, 0)  # its shadow reaches further

        sight = Sight(
            t,
            tuple(finds),
            clearance if arm else None,
            _entry(arm) if arm else None,
            rolling,
            self._place_changed_at,
            SIZE,
        )
        return self._tracker.see(sight)

    def _note_changes(self, t: float, pose: Pose) -> None:
        last, self._last, self._moved_at = self._last, pose, t
        if pose.arm != last.arm:
            for arm in filter(None, (pose.arm, last.arm)):
                self._changed_at[_from_arm(arm, self._x, self._y) < EDGE] = t
        for die in set(pose.dice) ^ set(last.dice):
            self._changed_at[np.hypot(self._x - die.at[0], self._y - die.at[1]) < EDGE] = t
        if pose.nudge != last.nudge:
            self._changed_at[:] = t

    def _place_changed_at(self, die: SeenDie) -> float:
        x, y = np.subtract(die.centre, self._last.nudge).tolist()
        return float(
            self._changed_at[
                min(max(int(y / _CELL), 0), len(self._y) - 1), min(max(int(x / _CELL), 0), self._x.shape[1] - 1)
            ]
        )

    def _find(self, die: DieAt, from_arm: float, nudge: tuple[int, int]) -> SeenDie | None:
        chance, at = self._chance, (die.at[0] + nudge[0], die.at[1] + nudge[1])
        if from_arm < 0 or not (0 < at[0] < SIZE[0] and 0 < at[1] < SIZE[1]) or chance.random() < _UNREAD:
            return None
        if die.tumbling:
            seen = self._seen(at, int(die.face), chance.randint(1, 6), chance.uniform(-1, 3), chance.uniform(-2, 4))
            return seen if chance.random() < _READ_TUMBLING else None
        if die.number not in self._lies:
            value = int(die.face[0])
            other = chance.choice([each for each in range(1, 7) if each != value])
            margin = chance.uniform(0, 2) if chance.random() < _HARD_TO_READ else chance.uniform(5, 9)
            wrong = margin < 2 and chance.random() < 1 / (1 + math.exp(margin))
            redness = chance.uniform(5, 9) * (1 if "r" in die.face else -1)
            self._lies[die.number] = (other, value, margin, redness) if wrong else (value, other, margin, redness)
        value, other, margin, redness = self._lies[die.number]
        if chance.random() < (_MISREAD_BY_A_HAND if from_arm < 0.5 else _MISREAD):
            return self._seen(at, other, value, chance.uniform(0, 3), chance.uniform(-1, 4), redness)
        return self._seen(at, value, other, margin, chance.uniform(4, 8), redness)

    def _seen(
        self, at: Point, value: int, runner_up: int, margin: float, presence: float, redness: float = -6
    ) -> SeenDie:
        x, y = (along + self._chance.gauss(0, 0.5) for along in at)
        box = x - _WIDTH / 2, y - _WIDTH / 2, x + _WIDTH / 2, y + _WIDTH / 2
        runner_up = runner_up if runner_up != value else value % 6 + 1
        return SeenDie(value, redness > 0, box, 0.9, runner_up, frozenset(), redness, presence, margin)
