"""The face network's view of a die, cut the same way in training and in use."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

CROP = 48
MARGIN = 1.3  # a crop's side, in die widths
LEAST_SPREAD = 4  # keeps the noise in a blank crop small
FINDER_GAIN, FINDER_OFFSET = 1 / 64, 1.8
_DIE = slice(6, CROP - 6, 2)
_RED_ENOUGH, _LEAST_RED = 0.85, 0.25  # of the strongest channel
_MOST_BALANCE = 3.0


def cut(picture: Array, x: float, y: float, width: float, pixels: int = CROP) -> Array:
    """The square round a die centred at (x, y); more `pixels` show more round it. The picture's edge is repeated."""
    side = width * MARGIN * pixels / CROP
    oversample = min(4, max(1, round(side / pixels + 0.2)))  # averaging keeps fine patterns from turning into dots
    size = pixels * oversample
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
    return crop if oversample == 1 else cv2.resize(crop, (pixels, pixels), interpolation=cv2.INTER_AREA)


def face_input(crops: Array) -> Array:
    """Each crop by its own mean and spread, so that exposure does not matter and hue still does."""
    values = crops.astype(np.float32)
    values -= values.mean(axis=(1, 2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + LEAST_SPREAD
    return values.transpose(0, 3, 1, 2)


def finder_input(pictures: Picture) -> Array:
    return (pictures.astype(np.float32) * np.float32(FINDER_GAIN) - np.float32(FINDER_OFFSET)).transpose(0, 3, 1, 2)


def _white_of(pixels: Array) -> Array:
    """The lamp's colour, with its strongest channel at 1, by the most that these pixels give back in each."""
    values = np.sort(pixels.reshape(-1, 3), axis=0)
    brightest = values[len(values) * 97 // 100].astype(np.float32) + 1
    white: Array = brightest / brightest.max()
    return white


def balanced(crop: Array) -> Array | None:
    """The crop with the die's own body, or its pips, made white. None where the light has red enough as it is."""
    white = _white_of(crop[_DIE, _DIE])
    return None if white[2] > _RED_ENOUGH else crop * np.minimum(1 / white, _MOST_BALANCE)


def shows_red(picture: Picture, x: float, y: float, width: float) -> bool:
    """Whether there is any red light to see by, on this die or elsewhere."""
    places = cut(picture, x, y, width)[_DIE, _DIE], picture[::16, ::16]
    return any(_white_of(pixels)[2] > _LEAST_RED for pixels in places)
