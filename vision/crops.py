"""The face network's view of a die, cut the same way in training and in use."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

CROP = 48
MARGIN = 1.3  # a crop's side, in die widths


def cut(picture: Array, x: float, y: float, width: float) -> Array:
    """The square round a die centred at (x, y). Beyond the picture its edge is repeated."""
    side = width * MARGIN
    oversample = min(4, max(1, round(side / CROP + 0.2)))  # averaging keeps fine patterns from turning into dots
    size = CROP * oversample
    step = side / size
    start = step / 2 - side / 2 - 0.5
    to_picture = np.array([[step, 0, x + start], [0, step, y + start]])
    crop = cv2.warpAffine(
        picture,
        to_picture,
        (size, size),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return crop if oversample == 1 else cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)


def face_input(crops: Array) -> Array:
    """Each crop by its own mean and spread, so that exposure does not matter and hue still does."""
    values = crops.astype(np.float32)
    values -= values.mean(axis=(1, 2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + 4
    return values.transpose(0, 3, 1, 2)


def finder_input(pictures: Picture) -> Array:
    return (pictures.astype(np.float32) * np.float32(1 / 64) - np.float32(1.8)).transpose(0, 3, 1, 2)
