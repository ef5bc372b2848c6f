"""A slowly changing stock of drawn things, since drawing one costs more than placing it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from numpy.random import Generator

from vision.drawing.cube import View
from vision.drawing.die import Sprite, draw_die
from vision.drawing.paint import brightness, log_uniform, pick
from vision.drawing.styles import DiceStyle, Light, random_light, random_style

T = TypeVar("T")
_ANY_ROLL_BELOW = math.radians(34)  # past this, the top face is known only by being uppermost in the picture


class Stock(Generic[T]):
    """Hands out each thing about `uses` times."""

    def __init__(self, rng: Generator, make: Callable[[Generator], T], size: int, uses: float) -> None:
        self._rng, self._make, self._size, self._uses = rng, make, size, uses
        self._things: list[T] = []

    def take(self) -> T:
        if len(self._things) < self._size // 8 or self._rng.random() * self._uses < 1:
            self._things.append(self._make(self._rng))
            del self._things[: -self._size]
            return self._things[-1]
        return pick(self._rng, self._things)


@dataclass(frozen=True)
class DiceSet:
    """A few dice of one style, under one light and from one side."""

    sprites: list[Sprite]
    view: View
    light: Light
    cocked: bool

    @property
    def turns_freely(self) -> bool:
        return self.view.tilt < _ANY_ROLL_BELOW


def _style(rng: Generator) -> DiceStyle:
    """Marbled and clear dice are the hardest to read, so they get more than their share."""
    style = random_style(rng)
    return style if style.veins is not None or style.clearness or rng.random() < 0.5 else random_style(rng)


def random_set(rng: Generator) -> DiceSet:
    style, light = _style(rng), random_light(rng)
    if style.ace_radius < 0.3 and rng.random() < 0.12:
        style = replace(style, lettering=pick(rng, (style.pips, style.pips if style.red is None else style.red)))
    if brightness(style.body) > 0.75 and brightness(style.pips) < 0.25 and rng.random() < 0.25:
        light = replace(light, strength=rng.uniform(1.3, 2.6), ambient=max(light.ambient, 0.6))
    if style.clearness and rng.random() < 0.25:  # a long, sharp shadow, in which the pips show
        light = replace(light, height=rng.uniform(0.35, 0.8), shadow=rng.uniform(0.5, 0.85), softness=0.03)
    tilt = math.radians(rng.uniform(0, 22) if rng.random() < 0.4 else rng.uniform(15, 56))
    wide_lens = tilt < _ANY_ROLL_BELOW and rng.random() < 0.4
    view = View(tilt, distance=log_uniform(rng, 7, 60), stretch=1 + (1 / math.cos(tilt) - 1) * wide_lens * 0.7)
    cocked = rng.random() < 0.02
    if cocked:  # two faces side by side, and neither on top
        view = View(math.radians(rng.uniform(39, 45)), roll=math.pi / 2)
    in_line = cocked or rng.random() < 0.15
    yaw = 0.0 if cocked or rng.random() < 0.5 else rng.uniform(0, math.pi / 2)
    sprites = []
    for _ in range(3):
        turned = replace(view, yaw=yaw + rng.normal(0, 0.06) if in_line else rng.uniform(0, 2 * math.pi))
        sprites.append(draw_die(rng, pick(rng, range(1, 7)), rng.random() < 0.3, style, turned, light, 44))
    return DiceSet(sprites, view, light, cocked)
