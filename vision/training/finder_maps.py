"""What the finder should say of a scene."""

import numpy as np

from vision.arrays import Array
from vision.reader.finds import STRIDE, USUAL_WIDTH
from vision.training.scenes import Scene


def targets(scene: Scene) -> Array:
    """Maps of heat, offset (2), size (2), how much the heat counts, and how much the box counts."""
    side = len(scene.picture)
    cells = np.arange(side // STRIDE, dtype=np.float32) + 0.5
    maps = np.zeros((7, len(cells), len(cells)), np.float32)
    maps[5] = 1
    for die in scene.dice:
        dx, dy = die.centre[0] / STRIDE - cells[None, :], die.centre[1] / STRIDE - cells[:, None]
        spread = max(0.6, die.width / STRIDE * (0.15 if die.real else 0.12))
        bump = np.exp(-(dx**2 + dy**2) / (2 * spread**2))
        inside = all(0 <= along < side for along in die.centre)
        if die.covered > 0.9:
            continue
        if not (inside and die.value and 8 <= die.width <= 84 and die.recognisable):
            maps[5][bump > 0.03] = 0
            continue
        bump /= bump.max()
        near = (bump > 0.35) & (bump > maps[0])
        maps[0] = np.maximum(maps[0], bump)
        across, down = np.log(np.maximum([die.box[2] - die.box[0], die.box[3] - die.box[1]], 2) / USUAL_WIDTH)
        for channel, value in zip((1, 2, 3, 4), (dx, dy, across, down), strict=True):
            maps[channel] = np.where(near, value, maps[channel])
        # People draw boxes loosely, so sizes are learnt mostly from drawn dice.
        maps[6][near] = bump[near] / bump[near].sum() * (0.25 if die.real else 1)
    return maps
