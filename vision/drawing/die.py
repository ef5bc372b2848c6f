"""Paints one die, and sets it on a table."""

import math
import string
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.boxes import Box
from vision.drawing.cube import HALF_VIEW, Surface, View, trace
from vision.drawing.paint import cast_shadow, filled, in_colour, lay, mix, noise, pick
from vision.drawing.styles import DiceStyle, Light

_MAP = 40  # pixels across one face's pip map
_STEPS = np.linspace(-1, 1, _MAP, dtype=np.float32)


@dataclass(frozen=True)
class Sprite:
    """A painted die, centred in a square."""

    value: int
    red: bool
    colour: Array  # multiplied by the first mask
    masks: Array  # channels: how much it hides, its outline, its top face, the top face's pips

    @property
    def edge(self) -> float:
        return float(self.colour.shape[0] / HALF_VIEW)

    def scaled(self, edge: float, degrees: float = 0.0, mirrored: bool = False) -> "Sprite":
        size = max(4, round(edge * HALF_VIEW))
        how = cv2.INTER_AREA if size < 0.7 * self.colour.shape[0] else cv2.INTER_LINEAR
        layers = [cv2.resize(layer, (size, size), interpolation=how) for layer in (self.colour, self.masks)]
        if degrees:
            turn = cv2.getRotationMatrix2D(((size - 1) / 2, (size - 1) / 2), degrees, 1)
            layers = [cv2.warpAffine(layer, turn, (size, size)) for layer in layers]
        if mirrored:
            layers = [cv2.flip(layer, 1) for layer in layers]
        return Sprite(self.value, self.red, layers[0], layers[1])

    def corner(self, x: float, y: float) -> tuple[int, int]:
        half = self.colour.shape[0] / 2
        return round(x - half), round(y - half)

    def box(self, x: float, y: float) -> Box:
        left, top = self.corner(x, y)
        x0, y0, width, height = cv2.boundingRect((self.masks[..., 1] > 0.4).astype(np.uint8))
        return left + x0, top + y0, left + x0 + width, top + y0 + height

    def shade(self, canvas: Array, x: float, y: float, light: Light) -> None:
        length = self.edge * min(1.1, 0.6 / math.tan(light.height))
        reach = (-length * math.cos(light.bearing), -length * math.sin(light.bearing))
        cast_shadow(canvas, self.masks[..., 0], *self.corner(x, y), reach, light.softness * self.edge, light.shadow)

    def set_on(self, canvas: Array, x: float, y: float) -> None:
        lay(canvas, self.colour, self.masks[..., 0], *self.corner(x, y))


def _pip_centres(value: int, style: DiceStyle) -> list[tuple[float, float]]:
    far, near, six = style.pip_spacing, style.two_spacing, style.six_columns
    corners = [(-far, -far), (far, far), (-far, far), (far, -far)]
    return [
        [(0.0, 0.0)],
        [(0.0, -1.35 * near), (0.0, 1.35 * near)] if style.straight_two else [(-near, -near), (near, near)],
        [*corners[:2], (0.0, 0.0)],
        corners,
        [*corners, (0.0, 0.0)],
        [(x, y) for x in (-six, six) for y in (-far, 0.0, far)],
    ][value - 1]


def _pip_map(rng: Generator, value: int, style: DiceStyle) -> Array:
    """The distance to the nearest pip over one face, in pip radii."""
    centres = np.array(_pip_centres(value, style), np.float32)[:, :, None, None]
    squared = (_STEPS[None, :] - centres[:, 0]) ** 2 + (_STEPS[:, None] - centres[:, 1]) ** 2
    radius = {1: style.ace_radius, 2: style.two_radius}.get(value, style.pip_radius)
    distance: Array = np.sqrt(squared.min(0)) / radius
    return np.rot90(distance, pick(rng, (0, 1)))


def _wrapped(surface: Surface, faces: list[Array]) -> Array:
    """Lays one map on each of the three faces in view."""
    x = (np.clip(surface.u, -1, 1) + 1) * (_MAP - 1) / 2 + (surface.axis * _MAP).astype(np.float32)
    return cv2.remap(np.hstack(faces), x, (np.clip(surface.v, -1, 1) + 1) * (_MAP - 1) / 2, cv2.INTER_LINEAR)


def _pip_distance(rng: Generator, surface: Surface, values: list[int], style: DiceStyle) -> Array:
    return _wrapped(surface, [_pip_map(rng, value, style) for value in values])


def _lettering(rng: Generator, surface: Surface, values: list[int]) -> Array:
    """Where a word is printed beside the pip of the 1."""
    word = "".join(pick(rng, string.ascii_uppercase) for _ in range(pick(rng, range(4, 9))))
    printed = np.zeros((28, 22 * len(word)), np.uint8)
    cv2.putText(printed, word, (2, 24), cv2.FONT_HERSHEY_SIMPLEX, 1, 255, pick(rng, (2, 3)))
    left, top, width, height = cv2.boundingRect(printed)
    tall = pick(rng, range(6, 11))
    line = cv2.resize(printed[top : top + height, left : left + width], (_MAP - 10, tall), None, 0, 0, cv2.INTER_AREA)
    face = np.zeros((_MAP, _MAP), np.float32)
    for row in (4, _MAP - 4 - tall)[: pick(rng, (1, 2))]:
        face[row : row + tall, 5:-5] = line / 255
    face = np.rot90(face, pick(rng, range(4)))
    return _wrapped(surface, [face * (value == 1) for value in values])


def _body(rng: Generator, surface: Surface, value: int, style: DiceStyle) -> Array:
    shape = surface.cover.shape
    body = filled(shape, style.body)
    if style.veins is not None:
        body = mix(body, style.veins, np.clip(0.4 + 0.6 * noise(rng, shape, *style.vein_scale), 0, 1))
    if style.clearness:
        # Light pools unevenly inside a clear die, and the pips beneath show through.
        body *= in_colour(np.clip(0.85 + 0.25 * noise(rng, shape, 7), 0.3, 1.3))
        beneath = np.clip(2.5 * (0.9 - _pip_distance(rng, surface, [7 - value] * 3, style)), 0, 1)
        bend: Array = cv2.getRotationMatrix2D((shape[0] / 2, shape[0] / 2), 0, rng.uniform(0.75, 0.95))
        bend[:, 2] += rng.normal(0, 0.04 * shape[0], 2)
        ghost = cv2.warpAffine(beneath * surface.cover, bend, shape) * (style.clearness * rng.uniform(0, 0.7))
        body = mix(body, (style.pips + style.body) / 2, ghost)
    return body


def _lit(albedo: Array, normal: Array, view: View, style: DiceStyle, light: Light) -> Array:
    unturned = View(view.tilt, 0, view.roll).rotation()
    lamp = unturned @ light.direction()
    halfway = lamp + np.array([0, 0, 1], np.float32)
    halfway /= np.linalg.norm(halfway) + 1e-6
    facing = np.maximum(np.tensordot(lamp, normal, 1), 0)
    sky = 0.8 + 0.2 * np.tensordot(unturned[:, 2], normal, 1)
    diffuse = light.ambient * sky + (1 - light.ambient) * facing / max(0.6, math.sin(light.height))
    spark = style.gloss * np.maximum(np.tensordot(halfway, normal, 1), 1e-3).clip(0.5) ** style.shine
    flat = np.abs(np.tensordot(view.rotation().T, normal, 1)).max(0) > 0.985
    spark = np.where(flat, np.minimum(spark, 0.12), spark)  # a whole face is never lost in the lamp's image
    return cv2.add(albedo * in_colour(diffuse), in_colour(spark))


def draw_die(
    rng: Generator, value: int, red: bool, style: DiceStyle, view: View, light: Light, edge: float = 48
) -> Sprite:
    size = round(edge * HALF_VIEW)
    surface = trace(view, style.edge_radius, style.ball_radius, size)
    shape = surface.cover.shape
    first = pick(rng, [side for side in range(1, 7) if side not in (value, 7 - value)])
    second = pick(rng, [side for side in range(1, 7) if side not in (value, 7 - value, first, 7 - first)])
    distance = _pip_distance(rng, surface, [first, second, value], style)
    pips = np.clip(0.5 + (1 - distance) * style.pip_radius * edge / 2, 0, 1) * surface.cover
    top = ((surface.axis == 2) * surface.cover).astype(np.float32)

    paint = pips * np.clip((distance - style.pip_hollow) * 6 + 0.5, 0, 1) if style.pip_hollow else pips
    if style.wear:
        paint = paint * np.clip(1 - style.wear * (0.8 + noise(rng, shape, 16)), 0.3, 1)
    ink = filled(shape, style.pips)
    if style.red is not None and (red or rng.random() < 0.35):
        ink = mix(ink, style.red, surface.axis == (2 if red else pick(rng, (0, 1))))
    body = _body(rng, surface, value, style) * light.strength
    if style.lettering is not None:
        body = mix(body, style.lettering, _lettering(rng, surface, [first, second, value]))
    albedo = mix(body, ink, paint)

    dent = np.maximum(1 - distance**2, 0) * (style.pip_depth * style.pip_radius * edge / 32)
    normal = surface.normal.copy()
    normal[0] += cv2.Sobel(dent, cv2.CV_32F, 1, 0)
    normal[1] += cv2.Sobel(dent, cv2.CV_32F, 0, 1)
    colour = _lit(albedo, normal / (np.linalg.norm(normal, axis=0) + 1e-6), view, style, light)
    if light.glare:
        sheen = np.clip(light.glare * (0.8 + 0.45 * noise(rng, shape, 3)), 0, 0.62)
        colour = mix(colour, np.ones(3, np.float32), sheen * top * (1 - pips * rng.random()))
    hides = surface.cover * (1 - 0.6 * style.clearness * (1 - pips))
    masks = cv2.merge([hides, surface.cover, top, top * pips])
    return Sprite(value, red and style.red is not None, np.minimum(colour, 1.15) * in_colour(hides), masks)
