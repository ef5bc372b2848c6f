"""Finds hands in a thumbnail, by how it differs from one of the table."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.thumbnails import contrast, difference, square

_OTHER_HUE = 0.14
_BRIGHTER, _DARKER = 0.22, -0.8  # a shadow darkens a little and keeps the hue
_HAND_AREA = 5  # in dice
_SAME_STUFF = 0.08


def hands_in(now: Array, table: Array, dice: Array, die: float) -> Array:
    """A mask of large things that are not the table, a shadow or `dice`, and that reach in from the edge."""
    blue, green, red = cv2.split(difference(now, table))
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    new: Array = ((most - least > _OTHER_HUE) | (least > _BRIGHTER) | (most < _DARKER)).astype(np.uint8)
    new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, square(3))
    new[dice > 0] = 0
    new = cv2.morphologyEx(new, cv2.MORPH_OPEN, square(min(0.35 * die, 7)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(new)
    x, y, across, down, area = stats.T
    at_edge = (x == 0) | (y == 0) | (x + across == new.shape[1]) | (y + down == new.shape[0])
    is_hand = at_edge & (area > min(_HAND_AREA * die**2, new.size / 25))
    is_hand[0] = False
    hands: Array = is_hand.astype(np.uint8)[labels]
    return hands


def without_ghosts(hands: Array, now: Array, table: Array, die: float) -> Array:
    """Leaves out the place where something used to be, and a pattern that only shifted with the camera."""
    changes = difference(now, table)
    count, labels = cv2.connectedComponents(hands)
    real = np.zeros_like(hands)
    for part in ((labels == label).astype(np.uint8) for label in range(1, count)):
        shifted = np.abs(cv2.mean(changes, part)).max() < _SAME_STUFF
        if not shifted and contrast(now, part, die) > 0.6 * contrast(table, part, die):
            real |= part
    return real
