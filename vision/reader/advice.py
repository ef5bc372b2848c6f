"""What to change about a camera, in plain words."""

from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.messages import say
from vision.reader.crops import cut
from vision.reader.seen import Doubt, SeenDie

_DARK = 45  # the level of the brightest twentieth of the picture
_SMALL = 24  # pixels across a die
_SOFT = 0.13  # the steepest step between neighbouring pixels, as a share of the die's contrast
_SQUASHED = 1.45  # reached at about 45 degrees from overhead


def _grey(frame: Picture, x: float, y: float, width: float) -> Array:
    return cv2.cvtColor(cut(frame, x, y, width), cv2.COLOR_BGR2GRAY).astype(np.float32)


def _squash(frame: Picture, die: SeenDie) -> float:
    """Seen from low down, the top face's pips are flattened, so more of its edges run across than down."""
    top = _grey(frame, die.centre[0], die.centre[1] - 0.17 * die.width, 0.45 * die.width)
    across, down = (np.abs(cv2.Sobel(top, cv2.CV_32F, dx, 1 - dx)).mean() for dx in (0, 1))
    return float(across / (down + 1e-3))


def _sharpness(frame: Picture, die: SeenDie) -> float:
    grey = _grey(frame, *die.centre, die.width * 0.7)
    slope = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    return float(np.percentile(slope, 99) / (np.ptp(grey) + 1))


def advice_for(frame: Picture, dice: tuple[SeenDie, ...]) -> tuple[str, ...]:
    advice: list[str] = []
    if np.percentile(frame[::16, ::16].max(2), 95) < _DARK and all(die.doubts for die in dice):
        advice.append(say("It is too dark. Move a lamp nearer the table."))
    if not dice:
        return tuple(advice)
    if any(Doubt.NO_RED_LIGHT in die.doubts for die in dice):
        advice.append(say("This light cannot show red pips. For a Spicy game, use a whiter lamp."))
    if median(die.width for die in dice) < _SMALL:
        advice.append(say("The dice are too small. Move the camera closer."))
    elif median(_sharpness(frame, die) for die in dice) < _SOFT:
        advice.append(say("The dice are out of focus. Wipe the lens, or move the camera back a little."))
    if len(dice) > 2 and median(_squash(frame, die) for die in dice) > _SQUASHED:
        advice.append(say("The camera is low. Raise it, so that it looks down on the dice."))
    return tuple(advice)
