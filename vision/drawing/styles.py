"""What a set of dice is made of, and how it is lit."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.drawing.paint import any_colour, brightness, hsv, log_uniform


@dataclass(frozen=True)
class DiceStyle:
    """Lengths are in half edges. The defaults are a plain white set."""

    body: Array = field(default_factory=lambda: hsv(45, 0.05, 0.93))
    pips: Array = field(default_factory=lambda: hsv(0, 0, 0.07))
    red: Array | None = field(default_factory=lambda: hsv(357, 0.88, 0.78))  # None where red would not show
    edge_radius: float = 0.16
    ball_radius: float = 1.56
    pip_radius: float = 0.18
    pip_spacing: float = 0.49
    ace_radius: float = 0.2
    two_spacing: float = 0.49
    two_radius: float = 0.18
    six_columns: float = 0.46
    straight_two: bool = False  # the 2 lies along the face's middle, not its diagonal
    pip_depth: float = 0.5
    pip_hollow: float = 0.0  # the share of the radius that is left unpainted
    wear: float = 0.0
    gloss: float = 0.3
    shine: float = 30.0
    veins: Array | None = None
    vein_scale: tuple[float, float] = (5, 5)
    clearness: float = 0.0
    lettering: Array | None = None  # the colour of a maker's name on the 1


@dataclass(frozen=True)
class Light:
    bearing: float = -2.2  # where the lamp is, in radians round the picture
    height: float = 0.95  # radians above the table
    ambient: float = 0.6
    glare: float = 0.0
    shadow: float = 0.4
    softness: float = 0.1
    strength: float = 1.0  # well above 1, a pale die burns out and its faces run together

    def direction(self) -> Array:
        flat = math.cos(self.height)
        return np.array(
            [flat * math.cos(self.bearing), flat * math.sin(self.bearing), math.sin(self.height)], np.float32
        )


def random_light(rng: Generator) -> Light:
    return Light(
        bearing=rng.uniform(0, 2 * math.pi),
        height=rng.uniform(0.35, 1.5),
        ambient=rng.uniform(0.25, 0.95),
        glare=rng.uniform(0.05, 0.5) if rng.random() < 0.2 else 0.0,
        shadow=rng.uniform(0.05, 0.85),
        softness=log_uniform(rng, 0.02, 0.25),
    )


def _body(rng: Generator) -> tuple[Array, str]:
    kind = rng.random()
    if kind < 0.3:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.08), rng.uniform(0.8, 1)), "white"
    if kind < 0.4:
        return hsv(rng.uniform(35, 60), rng.uniform(0.1, 0.4), rng.uniform(0.75, 1)), "ivory"
    if kind < 0.5:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.04, 0.25)), "black"
    if kind < 0.57:
        return hsv(rng.uniform(20, 42), rng.uniform(0.3, 0.7), rng.uniform(0.35, 0.9)), "wood"
    if kind < 0.67:
        return hsv(rng.uniform(-15, 12), rng.uniform(0.7, 1), rng.uniform(0.4, 1)), "red"
    if kind < 0.77:
        return hsv(rng.uniform(18, 60), rng.uniform(0.6, 1), rng.uniform(0.7, 1)), "yellow"
    return hsv(rng.uniform(60, 345), rng.uniform(0.3, 1), rng.uniform(0.3, 1)), "coloured"


def _plain_pips(rng: Generator, body: Array) -> Array:
    """Any colour that shows on the body and that nobody would call red."""
    for _ in range(30):
        kind = rng.random()
        if kind < 0.08:  # black, washed out by the glare of a white die
            pips = hsv(rng.normal(35, 25), rng.uniform(0, 0.33), rng.uniform(0.2, 0.5))
        elif kind < 0.44:
            pips = hsv(rng.uniform(0, 360), rng.uniform(0, 0.35), rng.uniform(0.01, 0.22))
        elif kind < 0.76:
            pips = hsv(rng.uniform(0, 360), rng.uniform(0, 0.12), rng.uniform(0.8, 1))
        elif kind < 0.86:
            pips = hsv(rng.uniform(38, 85), rng.uniform(0.4, 0.9), rng.uniform(0.5, 1))
        elif kind < 0.89:
            pips = hsv(rng.uniform(28, 48), rng.uniform(0.3, 0.6), rng.uniform(0.1, 0.26))
        else:
            pips = hsv(rng.uniform(90, 265), rng.uniform(0.5, 1), rng.uniform(0.25, 0.8))
        if max(abs(brightness(pips) - brightness(body)), 0.6 * float(np.linalg.norm(pips - body)) - 0.08) > rng.uniform(
            0.2, 0.4
        ):
            return pips
    return hsv(0, 0, 0.03 if brightness(body) > 0.45 else 0.97)


def _red_pips(rng: Generator, body: Array) -> Array | None:
    red = hsv(rng.normal(-1, 6), rng.uniform(0.58, 1), rng.uniform(0.36, 1))
    if brightness(body) > 0.45 and rng.random() < 0.4:  # a marker's ink takes on the colour beneath it
        red *= 0.35 + 0.65 * body
        red[1] += rng.uniform(0, 0.14) * body[1]
        red *= max(1, 0.38 / red[2])
    shows = np.linalg.norm(red - body) > 0.42 and not (body[2] > 2.4 * body[1] and body[2] > max(0.3, 1.3 * body[0]))
    return red if shows else None


def random_style(rng: Generator) -> DiceStyle:
    body, kind = _body(rng)
    ball = rng.uniform(1.3, 1.55) if rng.random() < 0.55 else rng.uniform(1.55, 1.75)
    edge = log_uniform(rng, 0.04, 0.42)
    radius = rng.uniform(0.115, 0.23) if rng.random() < 0.85 else rng.uniform(0.23, 0.3)
    widest = min((math.sqrt(ball**2 - 1) - radius * 0.85) / math.sqrt(2), 1 - radius - 0.35 * edge, 0.62)
    spacing = rng.uniform(min(widest, max(0.36, 1.9 * radius)), widest)
    radius = min(radius, spacing / 1.95)
    close_two = rng.random() < 0.35
    two_radius = min(0.31, radius * rng.uniform(1, 1.5)) if close_two else radius
    veined = kind == "wood" or (kind != "white" and rng.random() < 0.22)
    grain = log_uniform(rng, 3, 30)
    tinted = kind in ("red", "yellow", "coloured")
    return DiceStyle(
        body=body,
        pips=_plain_pips(rng, body),
        red=_red_pips(rng, body),
        edge_radius=edge,
        ball_radius=ball,
        pip_radius=radius,
        pip_spacing=spacing,
        ace_radius=rng.uniform(0.25, 0.5) if rng.random() < 0.35 else radius,
        two_spacing=max(0.85 * two_radius, spacing * rng.uniform(0.32, 0.85)) if close_two else spacing,
        two_radius=two_radius,
        six_columns=max(1.15 * radius, spacing * min(1, rng.uniform(0.62, 1.3))),
        straight_two=close_two and rng.random() < 0.55,
        pip_depth=rng.uniform(0, 1.2),
        pip_hollow=rng.uniform(0.3, 0.6) if rng.random() < 0.04 else 0.0,
        wear=rng.uniform(0.1, 0.4) if rng.random() < 0.15 else 0.0,
        gloss=rng.uniform(0, 0.15) if kind == "wood" else rng.uniform(0, 1.1),
        shine=log_uniform(rng, 8, 120),
        veins=(body * 0.65 if kind == "wood" else body * 0.55 + any_colour(rng) * 0.45) if veined else None,
        vein_scale=(grain, 3) if kind == "wood" else (grain, grain),
        clearness=rng.uniform(0.15, 0.6) if rng.random() < (0.3 if tinted else 0.04) else 0.0,
    )
