"""What goes on at a drawn table whatever the players do: other people's hands, and a camera that shakes."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

import numpy as np

from vision.drawing.habits import Quirk
from vision.drawing.movements import Movements
from vision.drawing.poses import Arm, Pose


def _other_arms(table: Movements) -> Iterator[Arm | None]:
    rng = table.rng
    while True:
        yield from repeat(None, len(table.steps(rng.uniform(0.3, 5))))
        side, along = int(rng.integers(4)), rng.uniform(-0.4, 0.4)
        inwards, rests = rng.uniform(-0.5, 3), rng.uniform(0.1, 2) * (1 + 4 * (rng.random() < 0.2))
        way_in = [-5 + (inwards + 5) * math.sin(step * math.pi / 2) for step in table.steps(rng.uniform(0.3, 0.8))]
        fidget = rng.uniform(0, 0.3) * np.sin(np.array(table.steps(rests)) * rests * 9) * (rng.random() < 0.5)
        for depth in (*way_in, *(inwards + fidget).tolist(), *reversed(way_in)):
            yield Arm(table.on_side(side, -14, along), table.on_side(side, depth, along), owner=1 + 3 * side)


def _shakes(table: Movements) -> Iterator[tuple[tuple[int, int], float]]:
    """A shift in pixels, and a blur in die edges."""
    rng = table.rng
    while True:
        yield from repeat(((0, 0), 0.0), len(table.steps(rng.uniform(1, 6))))
        shake, hunt = rng.uniform(0.02, 0.12) * table.edge, rng.uniform(0.03, 0.15) * (rng.random() < 0.5)
        for step in table.steps(rng.uniform(0.4, 1.2)):
            dx, dy = rng.normal(0, shake * (1 - step), 2).tolist()
            yield (round(dx), round(dy)), hunt * math.sin(step * math.pi)


def disturbed(poses: Iterator[Pose], table: Movements) -> Iterator[Pose]:
    quirks = table.habits.quirks
    arms = _other_arms(table) if Quirk.BUSY in quirks else repeat(None)
    shakes = _shakes(table) if Quirk.WOBBLE in quirks else repeat(((0, 0), 0.0))
    for pose, arm, ((dx, dy), blur) in zip(poses, arms, shakes, strict=False):
        nudge = pose.nudge[0] + dx, pose.nudge[1] + dy
        yield replace(pose, other_arm=arm, nudge=nudge, blur=blur) if arm or dx or dy or blur else pose
