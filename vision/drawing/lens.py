"""What a lamp, a lens and a sensor do to a scene."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.drawing.paint import in_colour, log_uniform, noise


def to_picture(scene: Array) -> Picture:
    return cv2.convertScaleAbs(cv2.max(scene, 0.0), alpha=255)


def smear(scene: Array, length: float, angle: float, ghosting: float = 0) -> Array:
    """Motion blur. A shaking hand dwells at the ends of its swing, and `ghosting` doubles the image likewise."""
    half = max(1, round(length / 2))
    kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
    for along in np.linspace(-length / 2, length / 2, 4 * half + 1):
        kernel[half + round(along * math.sin(angle)), half + round(along * math.cos(angle))] += (
            1 + ghosting * (2 * along / length) ** 4
        )
    return cv2.filter2D(scene, -1, kernel / kernel.sum())


def _uneven_light(rng: Generator, scene: Array) -> Array:
    light = 1 + noise(rng, scene.shape, 3) * rng.uniform(0, 0.15)
    if rng.random() < 0.25:
        light *= 1 - rng.uniform(0.2, 0.65) * np.clip(noise(rng, scene.shape, 3) * log_uniform(rng, 1, 12), 0, 1)
    return scene * in_colour(light)


def _exposed(rng: Generator, scene: Array, brightest: float) -> Array:
    warmth = rng.uniform(0.1, 0.5) if rng.random() < 0.2 else rng.normal(0, 0.11)
    gains = np.exp(np.array([-1.2 * warmth, rng.normal(0, 0.04) - 0.1 * abs(warmth), 0.45 * warmth]))
    exposure = log_uniform(rng, 0.25, 0.75) if rng.random() < 0.3 else log_uniform(rng, 0.72, brightest)
    vivid = rng.uniform(0.75, 1.25)
    colours = np.diag(gains * exposure) @ (vivid * np.eye(3) + (1 - vivid) / 3)
    haze = np.full((3, 1), exposure * (rng.uniform(0, 0.2) if rng.random() < 0.25 else 0))
    return cv2.transform(scene, np.hstack([colours, haze]))


def photograph(rng: Generator, scene: Array, blur: float, brightest: float) -> Picture:
    """The scene through a camera of any quality. `blur` is the spread of a point, in pixels."""
    scene = _exposed(rng, _uneven_light(rng, scene), brightest)
    if blur > 0.7 and rng.random() < 0.55:
        scene = smear(scene, blur * 4.2, rng.uniform(0, math.pi), max(0, rng.uniform(-3, 6)))
    elif blur > 0.35:
        scene = cv2.GaussianBlur(scene, (0, 0), blur)
    if rng.random() < 0.25:
        sharpening = rng.uniform(0.3, 1.3)
        scene = cv2.addWeighted(scene, 1 + sharpening, cv2.GaussianBlur(scene, (0, 0), 1.3), -sharpening, 0)
    if rng.random() < 0.5:
        scene += (rng.random(scene.shape, np.float32) - 0.5) * log_uniform(rng, 0.01, 0.13)
    curve = (np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.3) * 255).astype(np.uint8)
    picture: Picture = cv2.LUT(to_picture(scene), curve)
    if rng.random() < 0.5:
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(35, 95))])
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
