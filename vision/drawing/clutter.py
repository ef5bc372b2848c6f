"""Things on a table that are not dice, most of them chosen to look like one."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.drawing.paint import any_colour, filled, hsv, in_colour, ink_for, log_uniform, mix, noise, pick
from vision.drawing.tables import illustration, jumble, stone, write

SIZE = 96
_MIDDLE = SIZE // 2
_WHITE = (255,)


class _Thing:
    """An outline, and the marks made on it."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.outline = np.zeros((SIZE, SIZE), np.uint8)
        self.marks = np.zeros((SIZE, SIZE), np.uint8)
        self.body = hsv(45, rng.uniform(0, 0.35), rng.uniform(0.7, 1)) if rng.random() < 0.45 else any_colour(rng)

    def slab(self, half_width: float, half_height: float, corner: float) -> None:
        radius = max(1, int(min(corner, half_width, half_height)))
        x, y = int(half_width) - radius, int(half_height) - radius
        near, far = (_MIDDLE - x, _MIDDLE - y), (_MIDDLE + x, _MIDDLE + y)
        cv2.rectangle(self.outline, near, far, _WHITE, -1)
        cv2.rectangle(self.outline, near, far, _WHITE, 2 * radius, cv2.LINE_AA)

    def disc(self, radius: float) -> None:
        cv2.circle(self.outline, (_MIDDLE, _MIDDLE), int(radius), _WHITE, -1, cv2.LINE_AA)

    def dot(self, x: float, y: float, radius: float, width: int = -1) -> None:
        cv2.circle(self.marks, (int(_MIDDLE + x), int(_MIDDLE + y)), max(1, int(radius)), _WHITE, width, cv2.LINE_AA)

    def label(self, text: str, height: float, y: float = 0) -> None:
        font, weight = pick(self.rng, (0, 2, 3, 4)), pick(self.rng, (1, 2, 3))
        (width, tall), _ = cv2.getTextSize(text, font, height / 24, weight)
        place = (_MIDDLE - width // 2, int(_MIDDLE + tall / 2 + y))
        cv2.putText(self.marks, text, place, font, height / 24, _WHITE, weight, cv2.LINE_AA)


def _coin(thing: _Thing, rng: Generator) -> None:
    thing.body = hsv(rng.uniform(15, 55), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9))
    thing.disc(36)
    relief = np.clip(noise(rng, (SIZE, SIZE), rng.uniform(8, 25)) * 120, 0, 170)
    thing.marks[:] = relief.astype(np.uint8)
    thing.dot(0, 0, 32, 2)


def _button(thing: _Thing, rng: Generator) -> None:
    thing.disc(36)
    apart, holes = rng.uniform(7, 12), pick(rng, (2, 4, 4))
    for hole in range(holes):
        angle = 2 * math.pi * hole / holes
        thing.dot(apart * math.cos(angle), apart * math.sin(angle), rng.uniform(2.5, 4.5))
    thing.dot(0, 0, rng.uniform(22, 31), pick(rng, (1, 2)))


def _token(thing: _Thing, rng: Generator) -> None:
    thing.disc(36)
    thing.label(str(int(rng.integers(0, 21))), rng.uniform(20, 42), rng.uniform(-8, 0))
    dots = pick(rng, range(6))
    for dot in range(dots):
        thing.dot((dot - (dots - 1) / 2) * 7, 21, 2)


def _key(thing: _Thing, rng: Generator) -> None:
    thing.slab(rng.uniform(26, 32), rng.uniform(26, 32), rng.uniform(2, 14))
    if rng.random() < 0.8:
        thing.label(pick(rng, "ABCDEFGHJKLMNPRSTUVWXYZ2345789#%&+="), rng.uniform(16, 46), rng.uniform(-6, 6))


def _cup(thing: _Thing, rng: Generator) -> None:
    thing.disc(38)
    for _ in range(pick(rng, (1, 2, 3))):
        thing.dot(rng.normal(0, 2), rng.normal(0, 2), rng.uniform(22, 35), pick(rng, (-1, 2, 5)))


def _chip(thing: _Thing, rng: Generator) -> None:
    thing.disc(37)
    spots, radius = pick(rng, (6, 8, 8, 12)), rng.uniform(4, 8)
    for spot in range(spots):
        thing.dot(35 * math.cos(2 * math.pi * spot / spots), 35 * math.sin(2 * math.pi * spot / spots), radius)
    thing.dot(0, 0, 22, 2)


def _gadget(thing: _Thing, rng: Generator) -> None:
    """A plug, a memory stick, a cap or a phone."""
    thing.slab(rng.uniform(22, 42), rng.uniform(8, 24), rng.uniform(1, 14))
    for _ in range(pick(rng, (1, 2, 3, 5))):
        x, y = int(rng.uniform(14, 70)), int(rng.uniform(30, 58))
        far = (x + int(log_uniform(rng, 2, 35)), y + int(log_uniform(rng, 2, 22)))
        cv2.rectangle(thing.marks, (x, y), far, _WHITE, pick(rng, (-1, -1, 1)))
    if rng.random() < 0.4:
        write(rng, thing.marks, 18, 54, rng.uniform(7, 14), 7)


def _pen(thing: _Thing, rng: Generator) -> None:
    thing.slab(46, rng.uniform(3, 8), 5)
    start = int(rng.uniform(0, 80))
    thing.marks[:, start : start + int(rng.uniform(3, 25))] = 255


def _lights(thing: _Thing, rng: Generator) -> None:
    """Rows of lamps, holes or beads, with no body of their own."""
    columns, radius = pick(rng, (1, 2, 3, 5, 7, 9)), pick(rng, (2, 3, 4))
    rows = pick(rng, (1, 1, 2, 4)) if columns > 3 else 1
    for row in range(rows):
        for column in range(columns):
            thing.dot((column - (columns - 1) / 2) * 10, (row - (rows - 1) / 2) * 11, radius)
    if columns > 3 and rng.random() < 0.4:
        thing.slab(45, rows * 6 + 3, 3)
    else:
        thing.outline[:] = cv2.GaussianBlur(thing.marks, (0, 0), rng.uniform(0.5, 2))
        thing.marks[:] = 0


def _lump(thing: _Thing, rng: Generator) -> None:
    """A crumb, a sweet or a crumpled wrapper."""
    corners = rng.normal(_MIDDLE, 17, (pick(rng, (6, 10, 20)), 2)).clip(6, SIZE - 6).astype(np.int32)
    cv2.fillConvexPoly(thing.outline, cv2.convexHull(corners), _WHITE, cv2.LINE_AA)
    blotches = (noise(rng, (SIZE, SIZE), rng.uniform(5, 18), rng.uniform(5, 18)) - rng.uniform(0, 1.5)) * 300
    thing.marks[:] = blotches.clip(0, 255).astype(np.uint8)


def _print(thing: _Thing, rng: Generator) -> None:
    """A logo or dense lettering, printed on whatever is beneath."""
    for _ in range(pick(rng, (1, 2, 3))):
        write(rng, thing.outline, rng.uniform(8, 35), rng.uniform(45, 80), rng.uniform(20, 55), 2)
    if rng.random() < 0.4:
        cv2.rectangle(thing.outline, (18, 18), (78, 78), _WHITE, pick(rng, (2, 4, 7)))


def _emblem(thing: _Thing, rng: Generator) -> None:
    """Strokes and blots on a tile: an icon, a stamp or a character of another script."""
    thing.slab(rng.uniform(24, 33), rng.uniform(24, 33), rng.uniform(1, 30))
    square = rng.random() < 0.5
    for _ in range(pick(rng, (2, 4, 7, 10))):
        x, y, to_x, to_y = rng.integers(26, 70, 4).tolist()
        end = pick(rng, ((x, to_y), (to_x, y))) if square else (to_x, to_y)
        cv2.line(thing.marks, (x, y), end, _WHITE, pick(rng, (1, 2, 4, 6)), cv2.LINE_AA)
    if rng.random() < 0.3:
        thing.outline, thing.marks = thing.marks, np.zeros_like(thing.marks)


def _tag(thing: _Thing, rng: Generator) -> None:
    """A sticker, tag or printed plaque, whose small print blurs into something like pips."""
    thing.body = hsv(rng.uniform(20, 60), rng.uniform(0, 0.3), rng.uniform(0.65, 1))
    thing.slab(rng.uniform(24, 33), rng.uniform(24, 33), rng.uniform(1, 16))
    for y in rng.permutation([36, 54, 72])[: pick(rng, (1, 2, 2, 3))]:
        write(rng, thing.marks, rng.uniform(22, 44), y, rng.uniform(11, 22), pick(rng, (1, 2, 3, 4)))
    if rng.random() < 0.5:
        icon = rng.normal(rng.uniform(38, 58, 2), 9, (7, 2)).astype(np.int32)
        cv2.fillPoly(thing.marks, [icon], (int(rng.uniform(120, 255)),), cv2.LINE_AA)


def _picture(thing: _Thing, rng: Generator) -> None:
    """A card or tile; its picture is added when it is painted."""
    thing.slab(rng.uniform(22, 33), rng.uniform(26, 33), rng.uniform(2, 25))


_KINDS: tuple[Callable[[_Thing, Generator], None], ...] = (
    *(_coin, _button, _token, _token, _key, _key, _cup, _chip),
    *(
        _gadget,
        _gadget,
        _pen,
        _lights,
        _lights,
        _lump,
        _lump,
        _print,
        _emblem,
        _emblem,
        _tag,
        _tag,
        _tag,
        _picture,
        _picture,
    ),
)


def random_thing(rng: Generator) -> Array:
    """Colour, multiplied by cover, with the cover as a fourth channel."""
    thing, kind = _Thing(rng), pick(rng, _KINDS)
    kind(thing, rng)
    cover = thing.outline.astype(np.float32) / 255
    colour = filled(cover.shape, thing.body)
    if kind is _picture:
        colour = pick(rng, (jumble, stone, illustration, illustration))(rng, (SIZE, SIZE))
    elif rng.random() < 0.3:  # a darker part beside it, which is easily taken for a die's side
        part = np.zeros_like(thing.outline)
        centre, axes = rng.integers(34, 62, 2).tolist(), (int(rng.uniform(26, 36)), int(rng.uniform(12, 30)))
        cv2.ellipse(part, centre, axes, rng.uniform(0, 180), 0, 360, _WHITE, -1, cv2.LINE_AA)
        colour = mix(illustration(rng, (SIZE, SIZE)) * rng.uniform(0.4, 0.9), colour, cover)
        cover = np.maximum(cover, part / np.float32(255))
    colour = mix(colour, ink_for(rng, thing.body), thing.marks.astype(np.float32) / 255)
    slope = cv2.Sobel(cv2.GaussianBlur(cover, (0, 0), log_uniform(rng, 1, 9)), cv2.CV_32F, 0, 1)
    colour *= in_colour(1 + slope / (np.abs(slope).max() + 1e-6) * rng.uniform(0, 0.5))
    if rng.random() < 0.3:
        colour += in_colour(np.clip(noise(rng, cover.shape, rng.uniform(5, 14)) - 1.3, 0, 0.4) * 2)
    return np.dstack([np.minimum(colour, 1.1) * in_colour(cover), cover])
