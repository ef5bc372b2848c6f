"""Small pictures in logarithms, in which a change of exposure adds the same to every pixel."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.capture.pictures import resized
from vision.reader.seen import SeenDie

SIDE = 256
MOVED = 0.13  # the least change that is not noise
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)  # the 24 tames the noise in shadows


def thumbnail(frame: Picture, scale: float) -> Array:
    return cv2.LUT(cv2.blur(resized(frame, scale), (2, 2)), _LOGARITHM)


def usual_colour(picture: Array) -> Array:
    usual: Array = np.median(picture[::6, ::6].reshape(-1, 3), axis=0)
    return usual


def difference(now: Array, before: Array) -> Array:
    """The change in each channel, less what the whole picture shares."""
    changes = cv2.subtract(now, before)
    return cv2.subtract(changes, np.array([*usual_colour(changes).tolist(), 0.0]))


def change(now: Array, before: Array) -> Array:
    blue, green, red = cv2.split(np.abs(difference(now, before)))
    return cv2.max(cv2.max(blue, green), red)


def square(side: float) -> Array:
    return np.ones((max(1, round(side)) | 1,) * 2, np.uint8)


def window(picture: Array, die: SeenDie, scale: float, margin: float) -> Array:
    """A view of the die's box, grown by `margin` widths on every side."""
    x0, y0, x1, y1 = (np.array(die.box) + np.array([-1, -1, 1, 1]) * margin * die.width) * scale
    top, left = min(max(0, int(y0)), picture.shape[0] - 1), min(max(0, int(x0)), picture.shape[1] - 1)
    return picture[top : max(top, int(y1)) + 1, left : max(left, int(x1)) + 1]


def share(mask: Array, die: SeenDie, scale: float, margin: float) -> float:
    return float(window(mask, die, scale, margin).mean())


def mask_of(picture: Array, dice: tuple[SeenDie, ...], scale: float, margin: float) -> Array:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for die in dice:
        window(mask, die, scale, margin)[:] = 1
    return mask


def contrast(picture: Array, part: Array, reach: float) -> float:
    """How far the part's mean colour is from that of what lies round it."""
    around = cv2.dilate(part, square(2 * reach)) - part
    return float(np.abs(np.subtract(cv2.mean(picture, part), cv2.mean(picture, around))).max())
