"""Labelled training scenes: drawn and real dice, among clutter, through a poor camera."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.boxes import Box
from vision.drawing import clutter, hands
from vision.drawing.die import Sprite
from vision.drawing.lens import photograph
from vision.drawing.paint import cast_shadow, lay, log_uniform, overlap, pick
from vision.drawing.tables import random_table
from vision.reader.seen import Boxed
from vision.training.photos import Photo, window
from vision.training.props import DiceSet, Stock, random_set

_REAL_SHARE = 0.22
_TABLE = 256
_TOO_BLURRED = 0.052  # of a die's width


@dataclass
class Truth(Boxed):
    box: Box
    value: int  # 0 when nobody knows
    red: bool | None
    real: bool
    cocked: bool = False
    faded: bool = False  # its pips are red, but the camera has left little of that
    covered: float = 0.0  # the share of the top face that is hidden
    blur: float = 0.0  # in die widths
    top: tuple[Array, int, int] | None = None  # masks of the top face and its pips, and their corner in the scene
    contrast: float = math.inf  # how well the pips stand out in the finished picture; 1 is barely

    @property
    def recognisable(self) -> bool:
        """Calling a featureless blob a die would teach the networks to see dice in clutter."""
        return self.contrast > 1 and self.covered < 0.5 and self.blur < _TOO_BLURRED * 1.5

    @property
    def unclear(self) -> bool | None:
        """Whether a careful person would refuse to read it, or None for the cases in between."""
        if self.cocked or self.covered > 0.22 or self.blur > _TOO_BLURRED * 1.15:
            return True
        return None if self.covered > 0.06 or self.blur > _TOO_BLURRED * 0.8 else False


@dataclass
class Scene:
    canvas: Array
    marks: Array  # channels: top faces, and their pips, of the drawn dice
    dice: list[Truth] = field(default_factory=list)
    real: bool = False
    picture: Picture = field(default_factory=lambda: np.empty(0))


def _judge_pips(picture: Picture, die: Truth) -> None:
    """Notes what the camera has left of a drawn die's pips."""
    windows = die.top and overlap(picture, *die.top)
    if not (die.top and windows) or die.covered:
        return
    patch, masks = picture[windows[0]], die.top[0][windows[1]]
    pips, face = masks[..., 1] > 0.5, masks[..., 0] - masks[..., 1] > 0.9
    if not (pips.any() and face.any()):
        die.red = None
        return
    body, spread = (each.ravel() for each in cv2.meanStdDev(patch, mask=face.astype(np.uint8)))
    ink = np.array(cv2.mean(patch, pips.astype(np.uint8))[:3])
    die.contrast = float(np.linalg.norm(body - ink) / (10 + 0.5 * np.linalg.norm(spread)))
    redness = (ink[2] + 6) / (ink[1] + 6) / max(0.9, min(1.3, (body[2] + 6) / (body[1] + 6)))
    die.faded = bool(die.red and redness < 1.12)


class Scenes:
    def __init__(self, rng: Generator, photos: list[Photo], size: int, uses: float) -> None:
        self._rng, self._photos, self._size = rng, photos, size
        # Crowded photos teach more, but must not drown the rest.
        self._photo_odds = np.cumsum([math.sqrt(len(photo.values) + 1) for photo in photos])
        self._sets = Stock(rng, random_set, 400, uses)
        self._tables = Stock(rng, lambda rng: random_table(rng, (_TABLE, _TABLE)), 300, 14)
        self._things = Stock(rng, clutter.random_thing, 600, 10)
        self._hands = Stock(rng, lambda rng: hands.draw_hand(rng, hands.random_skin(rng)), 60, 20)

    def draw(self, die_width: float) -> Scene:
        rng = self._rng
        kind = rng.random()
        if self._photos and kind < _REAL_SHARE:
            scene = self._from_photo(die_width, on_a_die=True)
        else:
            on_photo = self._photos and kind > 0.88
            scene = self._from_photo(log_uniform(rng, 14, 140), on_a_die=False) if on_photo else self._bare_table()
            self._add_clutter(scene, die_width)
            if rng.random() < 0.88:
                self._add_dice(scene, die_width)
        if rng.random() < (0.03 if scene.real else 0.14):
            self._add_hand(scene, die_width)
        blur = die_width * (rng.uniform(0.025, 0.09) if rng.random() < 0.1 else rng.uniform(-0.005, 0.025))
        blur *= 0.5 if scene.real else 1  # a photo has been through one camera already
        scene.picture = photograph(rng, scene.canvas, blur, brightest=1.05 if scene.real else 1.35)
        for die in scene.dice:
            die.blur = blur / die.width
            _judge_pips(scene.picture, die)
        return scene

    def _blank(self, canvas: Array) -> Scene:
        return Scene(canvas, np.zeros((self._size, self._size, 2), np.float32))

    def _bare_table(self) -> Scene:
        rng = self._rng
        turn: Array = cv2.getRotationMatrix2D((_TABLE / 2, _TABLE / 2), rng.uniform(0, 360), log_uniform(rng, 0.7, 1.8))
        turn[:, 2] += rng.uniform(-30, 30, 2) + (self._size - _TABLE) / 2
        table = cv2.warpAffine(self._tables.take(), turn, (self._size, self._size), borderMode=cv2.BORDER_REFLECT)
        return self._blank(table)

    def _from_photo(self, die_width: float, on_a_die: bool) -> Scene:
        rng = self._rng
        photo = self._photos[int(np.searchsorted(self._photo_odds, rng.random() * self._photo_odds[-1]))]
        picture, boxes = window(rng, photo, self._size, die_width, on_a_die)
        canvas: Array = picture.astype(np.float32) / 255
        red = False if photo.no_red else None
        if rng.random() < 0.45:
            negative = rng.random() < 0.15
            colours = np.eye(3)[rng.permutation(3)]
            canvas = cv2.transform(canvas, np.column_stack([-colours, np.ones(3)]) if negative else colours)
            red = None
        scene = self._blank(canvas)
        scene.real = True
        for (x0, y0, x1, y1), value in zip(boxes.tolist(), photo.values, strict=True):
            if x1 > 0 and y1 > 0 and x0 < self._size and y0 < self._size:
                scene.dice.append(Truth((x0, y0, x1, y1), value, red, real=True))
        return scene

    def _clear_of_photo_dice(self, scene: Scene, x: float, y: float, width: float) -> bool:
        return all(math.dist((x, y), die.centre) > 0.6 * (width + die.width) for die in scene.dice if die.real)

    def _add_clutter(self, scene: Scene, die_width: float) -> None:
        rng = self._rng
        for _ in range(pick(rng, (0, 0, 1, 2, 3, 5))):
            size = int(min(170, max(10, die_width * log_uniform(rng, 0.8, 3))))
            x, y = rng.uniform(0, self._size, 2)
            if not self._clear_of_photo_dice(scene, x, y, size):
                continue
            thing = cv2.resize(self._things.take(), (size, size), interpolation=cv2.INTER_AREA)
            turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
            turn[1] *= min(1, rng.uniform(0.55, 1.5))
            thing = cv2.warpAffine(thing, turn, (size, size))
            left, top = int(x - size / 2), int(y - size / 2)
            if rng.random() < 0.6:
                reach = (rng.normal(0, size * 0.07), rng.normal(0, size * 0.07))
                cast_shadow(scene.canvas, thing[..., 3], left, top, reach, size * 0.03, rng.uniform(0.2, 0.7))
            lay(scene.canvas, thing[..., :3], thing[..., 3], left, top)

    def _places(self, scene: Scene, edge: float, dice: DiceSet) -> list[tuple[float, float]]:
        """Spots on the table, often touching, from the farthest to the nearest."""
        rng, squash = self._rng, math.cos(dice.view.tilt)
        huddled = rng.random() < 0.5
        nearest = edge * (1.45 if dice.cocked else rng.uniform(1.03, 1.25))
        places: list[tuple[float, float]] = []
        for _ in range(pick(rng, (2, 4, 6, 8, 10))):
            x, y = rng.uniform(0.06, 0.94) * self._size, rng.uniform(0.06, 0.94) * self._size / squash
            if huddled and places:
                (x, y), angle = pick(rng, places), pick(rng, range(4)) * math.pi / 2 + rng.normal(0, 0.35)
                x, y = x + nearest * 1.01 * math.cos(angle), y + nearest * 1.01 * math.sin(angle)
            apart = all(math.dist((x, y), place) >= nearest for place in places)
            inside = 0 < x < self._size and 0 < y * squash < self._size
            if apart and inside and self._clear_of_photo_dice(scene, x, y * squash, edge * 1.5):
                places.append((x, y))
        return sorted(((x, y * squash) for x, y in places), key=lambda place: place[1])

    def _add_dice(self, scene: Scene, die_width: float) -> None:
        rng, first = self._rng, self._sets.take()
        edge = die_width / 1.3
        roll = rng.uniform(0, 360) if first.turns_freely else rng.normal(0, 9)
        mixed = first.turns_freely and rng.random() < 0.3
        placed: list[tuple[Sprite, float, float, bool]] = []
        for index, (x, y) in enumerate(self._places(scene, edge, first)):
            other = self._sets.take() if mixed and index else first
            dice = other if other.turns_freely else first
            turn = roll + rng.normal(0, 25 if dice.view.tilt < 0.3 and index > 2 else 3)
            sprite = dice.sprites[index % 3].scaled(edge * rng.uniform(0.95, 1.05), turn, rng.random() < 0.5)
            placed.append((sprite, x, y, dice.cocked))
            sprite.shade(scene.canvas, x, y, first.light)
        for sprite, x, y, cocked in placed:
            sprite.set_on(scene.canvas, x, y)
            left, top = sprite.corner(x, y)
            self._hide(scene, sprite.masks[..., 1], left, top, counts=False)
            if windows := overlap(scene.marks, sprite.masks, left, top):
                scene.marks[windows[0]] += sprite.masks[windows[1]][..., 2:]
            face = (sprite.masks[..., 2:], left, top)
            scene.dice.append(Truth(sprite.box(x, y), sprite.value, sprite.red, False, cocked, top=face))

    def _add_hand(self, scene: Scene, die_width: float) -> None:
        rng = self._rng
        scale = die_width / hands.FINGER * rng.uniform(0.55, 1)
        aim = np.array(pick(rng, scene.dice).centre if scene.dice else (self._size / 2,) * 2)
        fingertips = (hands.SIZE / 2, 28.0)
        turn: Array = cv2.getRotationMatrix2D(fingertips, rng.uniform(0, 360), scale)
        turn[:, 2] += aim + rng.normal(0, die_width * 0.7, 2) - fingertips
        hand = cv2.warpAffine(self._hands.take(), turn, (self._size, self._size))
        cover = np.ascontiguousarray(hand[..., 3])
        reach = (rng.normal(0, die_width * 0.2), rng.normal(0, die_width * 0.2))
        cast_shadow(scene.canvas, cover, 0, 0, reach, min(5, die_width * 0.1), rng.uniform(0.1, 0.5))
        lay(scene.canvas, hand[..., :3], cover, 0, 0)
        self._hide(scene, cover, 0, 0, counts=True)

    def _hide(self, scene: Scene, cover: Array, left: int, top: int, counts: bool) -> None:
        if windows := overlap(scene.marks, cover, left, top):
            scene.marks[windows[0]] *= 1 - cover[windows[1]][..., None]
        for die in scene.dice if counts else ():
            x0, y0, x1, y1 = map(int, die.box)
            masks, x0, y0 = die.top or (np.ones((y1 - y0 + 1, x1 - x0 + 1, 1), np.float32), x0, y0)
            face = masks[..., 0]
            if windows := overlap(cover, face, x0, y0):
                die.covered = float((cover[windows[0]] * face[windows[1]]).sum() / (face.sum() + 1e-6))
