"""A drawn table under a fixed camera, on which stills and films are shot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture
from vision.drawing import hands, tables
from vision.drawing.cube import View
from vision.drawing.die import Sprite, draw_die
from vision.drawing.lens import smear, to_picture
from vision.drawing.paint import brightness, hsv, in_colour, pick
from vision.drawing.poses import CUP_RADIUS, Arm, Point
from vision.drawing.styles import DiceStyle, Light, random_light, random_style


@dataclass(frozen=True)
class Setting:
    table: Array
    style: DiceStyle
    light: Light
    tilt: float  # radians from overhead
    edge: float  # a die's edge in pixels
    skin: Array
    lamp: tuple[float, float, float] = (1.0, 1.0, 1.0)
    grain: float = 2.0
    field: float = 0.0  # radians that the lens takes in, from the top of the picture to the bottom
    hand_size: float = 1.0
    grip: float = 55  # how far from the fingertips' end of the hand's drawing a die is held
    shutter: float = 1 / 60


def kitchen(rng: Generator, size: tuple[int, int] = (800, 450)) -> Setting:
    """White dice on green felt, in good light."""
    table = tables.felt(rng, size[::-1], hsv(150, 0.62, 0.44))
    return Setting(table, DiceStyle(), Light(), math.radians(20), size[0] / 21, hsv(20, 0.38, 0.85))


def _playable(style: DiceStyle, table: Array) -> bool:
    """The pips show on the dice, red would show too, and the dice show on the table."""
    pips_show = abs(brightness(style.pips) - brightness(style.body)) > 0.45
    return pips_show and style.red is not None and bool(np.linalg.norm(style.body - table.mean((0, 1))) > 0.2)


def random_setting(rng: Generator, size: tuple[int, int]) -> Setting:
    """Any dice that people could play with, on any table, under any lamp."""
    kinds = (tables.felt, tables.felt, tables.wood, tables.wood, tables.stone, tables.checks)
    table = pick(rng, kinds)(rng, size[::-1])
    while not _playable(style := random_style(rng), table):
        pass
    dim = rng.random() < 0.2
    level, warmth = (
        (rng.uniform(0.3, 0.5), rng.uniform(0.2, 0.5)) if dim else (rng.uniform(0.5, 1.05), rng.uniform(0, 0.3))
    )
    return Setting(
        table=table,
        style=style,
        light=random_light(rng),
        tilt=math.radians(rng.uniform(40, 52) if rng.random() < 0.2 else rng.uniform(0, 35)),
        edge=size[0] / rng.uniform(21, 30),
        skin=hands.random_skin(rng),
        lamp=(level * (1 - warmth), level * (1 - warmth / 3), level),
        grain=rng.uniform(1, 4),
        field=math.radians(rng.uniform(20, 36)),
        hand_size=rng.uniform(0.9, 1.6),
        grip=rng.uniform(32, 62),
        shutter=1 / 25 if dim else 1 / 60,
    )


@dataclass(frozen=True)
class Placed:
    sprite: Sprite
    at: Point
    velocity: Point = (0.0, 0.0)  # pixels moved while the shutter is open


class Stage:
    def __init__(self, rng: Generator, setting: Setting) -> None:
        self.rng, self.setting = rng, setting
        self.height, self.width = setting.table.shape[:2]
        self.brightness = 1.0
        self.nudge = (0, 0)
        self.blur = 0.0  # in die edges
        self._hands: dict[tuple[int, bool], Array] = {}
        self._hands_seed = int(rng.integers(1 << 30))
        grain = rng.normal(0, setting.grain, (self.height + 32, self.width, 3)).round()
        self._lighter, self._darker = (np.maximum(each, 0).astype(np.uint8) for each in (grain, -grain))

    def die(self, face: str, tumbling: bool = False, at: Point | None = None) -> Sprite:
        """`face` is written like "4" or "4r". Given a place, it is seen from the camera's angle to that place."""
        rng, setting = self.rng, self.setting
        view, nearness = View(setting.tilt, rng.uniform(0, 2 * math.pi)), 1.0
        if tumbling:
            view = replace(view, tilt=rng.uniform(0.3, 0.9), roll=rng.uniform(0, 2 * math.pi))
        elif at:
            across, down = (np.subtract(at, (self.width / 2, self.height / 2)) * setting.field / self.height).tolist()
            drop = math.cos(setting.tilt) + down * math.sin(setting.tilt)
            tilt = math.acos(min(1, drop / math.hypot(across, down, 1)))
            view = replace(view, tilt=tilt, roll=math.atan2(across, math.tan(setting.tilt) - down))
            nearness = math.sqrt(drop / math.cos(setting.tilt))
        detail = max(44.0, setting.edge)
        sprite = draw_die(rng, int(face[0]), face.endswith("r"), setting.style, view, setting.light, detail)
        return sprite.scaled(setting.edge * nearness)

    def free_place(self, taken: Sequence[Point], left: float = 0.26, gap: float = 1.42) -> Point:
        """A spot at least `gap` edges, along the table, from every one taken."""
        edge, squash = self.setting.edge, math.cos(self.setting.tilt)
        while True:
            x = self.rng.uniform(left * self.width + edge, self.width - 2 * edge)
            y = self.rng.uniform(1.5 * edge, self.height - 1.5 * edge)
            if all(math.hypot(x - other[0], (y - other[1]) / squash) > gap * edge for other in taken):
                return x, y

    def compose(self, dice: Sequence[Placed], *arms: Arm, mug: Point | None = None) -> Array:
        canvas = self.setting.table.copy()
        for die in dice:
            die.sprite.shade(canvas, *die.at, self.setting.light)
        for die in sorted(dice, key=lambda die: die.at[1]):
            _blurred(die).set_on(canvas, *die.at)
        if mug:
            self._cup(canvas, mug, 0.8)
        for arm in arms:
            self._reach(canvas, arm)
        return canvas

    def _cup(self, canvas: Array, at: Point, size: float) -> None:
        for radius, colour in ((size, (0.12, 0.2, 0.36, 1)), (0.8 * size, (0.08, 0.13, 0.25, 1))):
            pixels = round(radius * CUP_RADIUS * self.setting.edge)
            cv2.circle(canvas, (round(at[0]), round(at[1])), pixels, colour, -1)

    def _hand(self, arm: Arm) -> Array:
        if (arm.owner, arm.fist) not in self._hands:
            skin = self.setting.skin * np.float32(1 - 0.12 * (arm.owner % 4))
            rng = np.random.default_rng([self._hands_seed, abs(arm.owner)])
            self._hands[arm.owner, arm.fist] = hands.draw_hand(rng, skin, 0.45 if arm.fist else 0.95)
        return self._hands[arm.owner, arm.fist]

    def _reach(self, canvas: Array, arm: Arm) -> None:
        setting, light, nearness = self.setting, self.setting.light, 1 + 0.3 * arm.height
        dx, dy = np.subtract(arm.shoulder, arm.hand).tolist()
        grip = hands.SIZE / 2, max(setting.grip, 55 * arm.fist)
        scale = 0.95 * setting.hand_size * nearness * setting.edge / hands.FINGER
        length = setting.edge * (0.5 + 2.5 * arm.height) * min(1.2, 1 / math.tan(light.height))
        # Only the part of the picture that the arm and its shadow can reach is worked on.
        ends, reach = np.array([arm.hand, np.add(arm.hand, (9 * dx, 9 * dy))]), hands.REACH * scale + length + 5
        corner = np.maximum(ends.min(0) - reach, 0).astype(int)
        right, bottom = np.maximum(ends.max(0) + reach, 0).astype(int)
        canvas = canvas[corner[1] : bottom, corner[0] : right]
        if not canvas.size:
            return
        size, (x, y) = canvas.shape[1::-1], (arm.hand - corner).tolist()
        place = cv2.getRotationMatrix2D(grip, math.degrees(math.atan2(dx, dy)), scale)
        place[:, 2] += np.subtract((x, y), grip)
        hand = cv2.warpAffine(self._hand(arm), place, size, borderMode=cv2.BORDER_REPLICATE)
        if arm.cup:
            self._cup(hand, (x, y), nearness)
        cover = cv2.extractChannel(hand, 3)
        shift = np.array([[1, 0, -length * math.cos(light.bearing)], [0, 1, -length * math.sin(light.bearing)]])
        shadow = cv2.blur(cv2.warpAffine(cover, shift, size, borderMode=cv2.BORDER_REPLICATE), (5, 5))
        canvas *= in_colour((1 - 0.8 * light.shadow * shadow) * (1 - cover))
        canvas += cv2.cvtColor(hand, cv2.COLOR_BGRA2BGR)

    def expose(self, canvas: Array) -> Picture:
        picture = to_picture(cv2.transform(canvas, np.diag(self.setting.lamp) * self.brightness))
        if any(self.nudge):
            shift = np.array([[1, 0, self.nudge[0]], [0, 1, self.nudge[1]]], np.float32)
            picture = cv2.warpAffine(picture, shift, (self.width, self.height), borderMode=cv2.BORDER_REFLECT)
        return cv2.GaussianBlur(picture, (0, 0), 0.55 + self.blur * self.setting.edge)

    def with_grain(self, picture: Picture) -> Picture:
        start = int(self.rng.integers(32))
        rows = slice(start, start + self.height)
        return cv2.subtract(cv2.add(picture, self._lighter[rows]), self._darker[rows])


def _blurred(die: Placed) -> Sprite:
    length = min(math.hypot(*die.velocity), 0.5 * die.sprite.edge)
    if length < 1.5:
        return die.sprite
    angle = math.atan2(die.velocity[1], die.velocity[0])
    sprite = die.sprite
    return replace(sprite, colour=smear(sprite.colour, length, angle), masks=smear(sprite.masks, length, angle))
