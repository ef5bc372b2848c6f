"""A hand and forearm, seen from above."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.drawing.paint import filled, hsv, in_colour, mix, noise

SIZE = 192
REACH = 75  # of the fingers and thumb, from the line along the arm that ends where a die is held
FINGER = 13  # a finger's width in the drawing, which is about a die's edge


def random_skin(rng: Generator) -> Array:
    return hsv(rng.uniform(8, 28), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.98))


def draw_hand(rng: Generator, skin: Array, curl: float | None = None) -> Array:
    """Fingers point up and the arm leaves by the bottom. Colour is multiplied by the fourth channel, the cover."""
    shape = (SIZE, SIZE)
    mask, creases, nails = (np.zeros(shape, np.uint8) for _ in range(3))
    cv2.ellipse(mask, (96, 92), (30, 34), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    cv2.line(mask, (96, 115), (98, SIZE + 30), (255,), 42, cv2.LINE_AA)
    splay, curl = rng.uniform(0.02, 0.25), curl or rng.uniform(0.45, 1)
    fingers = [((75 + 14 * n, 72), (n - 1.5) * splay, reach * curl) for n, reach in enumerate((50, 57, 53, 40))]
    for (x, y), angle, reach in [*fingers, ((74, 104), -rng.uniform(0.4, 1.1), 42)]:
        tip = (int(x + reach * math.sin(angle)), int(y - reach * math.cos(angle)))
        cv2.line(creases, (x, y), tip, (255,), FINGER + 2, cv2.LINE_AA)
        cv2.line(creases, (x, y + 6), tip, (0,), FINGER - 1, cv2.LINE_AA)
        cv2.line(mask, (x, y), tip, (255,), FINGER, cv2.LINE_AA)
        cv2.ellipse(nails, tip, (4, 5), math.degrees(angle), 0, 360, (255,), -1, cv2.LINE_AA)
    cover = mask.astype(np.float32) / 255
    roundness = 0.45 + 0.55 * cv2.GaussianBlur(cover * (1 - creases / np.float32(255)), (0, 0), 2.5)
    colour = filled(shape, skin) * in_colour(roundness * (1 + 0.05 * noise(rng, shape, 14)))
    varnish = hsv(rng.uniform(-30, 10), 0.85, rng.uniform(0.2, 0.9)) if rng.random() < 0.2 else skin * 0.6 + 0.35
    return np.dstack([mix(colour, varnish, nails / np.float32(255)) * in_colour(cover), cover])
