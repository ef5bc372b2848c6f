"""Made-up readings of a drawn game: what the reader and the thumbnail would report, faults included, with no pixels."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np

from vision.drawing.poses import CUP_RADIUS, HAND_RADIUS, Arm, DieAt, Point, Pose
from vision.reader.seen import SeenDie
from vision.tracking import numbers
from vision.tracking.change import Change
from vision.tracking.run_up import MOST_ODDS
from vision.tracking.sight import Hand, Sight
from vision.tracking.track import Track
from vision.tracking.tracker import Tracker

SIZE, EDGE, RATE = (848, 480), 33.0, 15
_WIDTH = 1.2 * EDGE  # of a die's box
_SHADOW = 0.3  # of a hand, beyond it, in die widths
# The reader's faults, as chances.
# A die lies so that it is in doubt in every frame, as 2 in 1,034 did in films. It is as often wrong as its margin says.
_HARD_TO_READ = 0.002
_UNREAD, _MISREAD = 0.03, 0.01  # in one frame
_MISREAD_BY_A_HAND, _READ_TUMBLING, _FINGERTIP = 0.25, 0.05, 0.02
# The run-up network's log odds: their means, and how they vary between tables, between movements and between dice.
_FELL, _FROM_A_CUP, _PUT_DOWN = 3.5, 2.0, -3.0
_BY_TABLE, _BY_MOVEMENT, _BY_DIE = 0.6, 1.2, 1.2


def _hand(arm: Arm) -> Hand | None:
    """With its shadow. None while it is outside the picture."""
    radius = EDGE * (CUP_RADIUS if arm.cup else HAND_RADIUS) + _SHADOW * _WIDTH
    if not (-radius < arm.hand[0] < SIZE[0] + radius and -radius < arm.hand[1] < SIZE[1] + radius):
        return None
    turns = np.linspace(0, math.tau, 12, endpoint=False)
    circle = radius * np.column_stack([np.cos(turns), np.sin(turns)])
    outline = cv2.convexHull(np.vstack([circle + arm.hand, circle + arm.shoulder]).astype(np.float32))
    points = (np.array(arm.hand) + np.subtract(arm.shoulder, arm.hand) * np.linspace(0, 1, 40)[:, None]).tolist()
    return Hand(outline, next(((x, y) for x, y in points if not (0 < x < SIZE[0] and 0 < y < SIZE[1])), None))


class MadeUpCamera:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._tracker = Tracker(self._tumbled)
        self._odds: dict[Point, float] = {}  # by the place of each die at rest
        self._usual, self._this_time = self._chance.gauss(0, _BY_TABLE), 0.0
        self._lies: dict[int, tuple[int, int, float, float]] = {}
        self._in_view_since: dict[DieAt, float] = {}
        self._last, self._moved_at = Pose(()), 0.0

    def see(self, t: float, pose: Pose) -> Change | None:
        if pose is not self._last:
            self._note_arrivals(pose)
            self._last, self._moved_at = pose, t
        if t - self._moved_at > numbers.LINGER and not self._tracker.busy:
            return self._tracker.remind(t)
        chance, hands = self._chance, tuple(filter(None, map(_hand, pose.arms)))

        def from_hands(die: DieAt) -> float:
            inside = (cv2.pointPolygonTest(hand.outline, die.at, measureDist=True) for hand in hands)
            return _SHADOW - max(inside, default=-math.inf) / _WIDTH

        clear = {die: apart for die in pose.dice if (apart := from_hands(die)) > 0}
        self._in_view_since = {die: self._in_view_since.get(die, t) for die in clear}
        finds = [
            replace(find, age=age)
            for die, apart in clear.items()
            if ((age := t - self._in_view_since[die]) or die.tumbling) and (find := self._find(die, apart, pose.nudge))
        ]
        rolling = tuple(die.at for die, apart in clear.items() if die.tumbling and apart > 1 and chance.random() < 0.7)
        if pose.arm and hands and chance.random() < _FINGERTIP:
            finds.append(self._seen(pose.arm.hand, chance.randint(1, 6), 1, margin=1, presence=chance.uniform(-3, 1)))
        return self._tracker.see(Sight(t, tuple(finds), hands, rolling, SIZE))

    def _note_arrivals(self, pose: Pose) -> None:
        if not (pose.arm or self._last.arm or any(die.tumbling for die in self._last.dice + pose.dice)):
            self._this_time = self._usual + self._chance.gauss(0, _BY_MOVEMENT)
        fell = any(die.tumbling for die in self._last.dice)
        mean = _FELL if fell else _FROM_A_CUP if pose.arm and pose.arm.cup else _PUT_DOWN
        self._odds = {
            die.at: self._odds.get(die.at) or self._chance.gauss(mean + self._this_time, _BY_DIE)
            for die in pose.dice
            if not die.tumbling
        }

    def _tumbled(self, track: Track) -> float:
        places = (at for at in self._odds if track.place.widths_from(np.add(at, self._last.nudge).tolist()) < 0.5)
        odds = next((self._odds[at] for at in places), self._chance.gauss(0, 2 * _BY_DIE))
        return min(max(odds, -MOST_ODDS), MOST_ODDS)

    def _find(self, die: DieAt, from_arm: float, nudge: tuple[int, int]) -> SeenDie | None:
        chance, at = self._chance, (die.at[0] + nudge[0], die.at[1] + nudge[1])
        if not (0 < at[0] < SIZE[0] and 0 < at[1] < SIZE[1]) or chance.random() < _UNREAD:
            return None
        if die.tumbling:
            seen = self._seen(at, int(die.face), chance.randint(1, 6), chance.uniform(-1, 3), chance.uniform(-2, 4))
            return seen if chance.random() < _READ_TUMBLING else None
        if die.number not in self._lies:
            value = int(die.face[0])
            other = chance.choice([each for each in range(1, 7) if each != value])
            margin = chance.uniform(0, 2) if chance.random() < _HARD_TO_READ else chance.uniform(5, 9)
            margin = chance.uniform(0, 4) if die.leaning else margin  # the reader doubts a die that stands on its edge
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
