"""Surfaces to throw dice on."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.drawing.paint import any_colour, filled, hsv, in_colour, ink_for, log_uniform, mix, noise, pick

Shape = tuple[int, int]
_LETTERS = "0123456789ABCDEFGHKMOPQRSXabdegiopst.:,;%#@&*+=  "


def write(rng: Generator, mask: Array, x: float, y: float, height: float, length: int) -> None:
    """Random print, on an 8-bit mask."""
    text = "".join(pick(rng, _LETTERS) for _ in range(length))
    weight = max(1, round(height * rng.uniform(0.04, 0.2)))
    cv2.putText(mask, text, (int(x), int(y)), pick(rng, (0, 2, 3, 6)), height / 24, (255,), weight, cv2.LINE_AA)


def _inked(table: Array, ink: Array, mask: Array) -> Array:
    return mix(table, ink, mask.astype(np.float32) / 255)


def felt(rng: Generator, shape: Shape, colour: Array | None = None) -> Array:
    nap = noise(rng, shape, shape[1] / rng.uniform(1, 4), shape[0] / rng.uniform(1, 4)) * rng.uniform(0, 0.12)
    colour = any_colour(rng) if colour is None else colour
    return filled(shape, colour) * in_colour(1 + nap + noise(rng, shape, 5) * rng.uniform(0, 0.06))


def wood(rng: Generator, shape: Shape) -> Array:
    rings = np.sin(noise(rng, shape, 3, rng.uniform(4, 14)) * rng.uniform(2, 12)) * rng.uniform(0.02, 0.14)
    grain = noise(rng, shape, rng.uniform(4, 30), shape[0] / rng.uniform(1, 4)) * rng.uniform(0.02, 0.12)
    colour = hsv(rng.uniform(12, 42), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.92))
    table = filled(shape, colour) * in_colour(1 + rings + grain)
    for _ in range(pick(rng, (0, 0, 2, 5))):
        knot = (int(rng.uniform(0, shape[1])), int(rng.uniform(0, shape[0])))
        axes = (int(rng.uniform(2, 10)), int(rng.uniform(2, 6)))
        cv2.ellipse(table, knot, axes, 0, 0, 360, (colour * rng.uniform(0.2, 0.7)).tolist(), -1)
    return table


def stone(rng: Generator, shape: Shape) -> Array:
    table = felt(rng, shape)
    for _ in range(3):
        grains = log_uniform(rng, 6, 90)
        flecks = noise(rng, shape, grains * shape[1] / 256, grains * shape[0] / 256) - rng.uniform(0.3, 1.6)
        table = mix(table, any_colour(rng), np.clip(flecks * rng.uniform(0.5, 4), 0, rng.uniform(0.3, 1)))
    return table


def checks(rng: Generator, shape: Shape) -> Array:
    period, width = log_uniform(rng, 6, 70), rng.uniform(0.08, 0.55)
    rows, columns = ((np.arange(length) / period % 1 < width).astype(np.float32) for length in shape)
    down, across = rows[:, None], columns[None, :]
    pattern = pick(rng, ((down + across) / 2, np.maximum(down, across), np.abs(down - across), down + 0 * across))
    return mix(felt(rng, shape), any_colour(rng), cv2.GaussianBlur(pattern, (0, 0), 0.7))


def polka_dots(rng: Generator, shape: Shape) -> Array:
    period = int(log_uniform(rng, 7, 50))
    radius, stagger = max(1, int(period * rng.uniform(0.1, 0.38))), pick(rng, (0, period // 2))
    mask = np.zeros(shape, np.uint8)
    for row, y in enumerate(range(0, shape[0] + period, period)):
        for x in range(row % 2 * stagger, shape[1] + period, period):
            cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    cloth = any_colour(rng)
    return _inked(felt(rng, shape, cloth), ink_for(rng, cloth), mask)


def printed_sheet(rng: Generator, shape: Shape) -> Array:
    paper = hsv(50, rng.uniform(0, 0.15), rng.uniform(0.7, 1)) if rng.random() < 0.6 else any_colour(rng)
    height = log_uniform(rng, 7, 50)
    mask = np.zeros(shape, np.uint8)
    ruled = rng.random() < 0.5
    for y in np.arange(height, shape[0] + height, height * 1.6):
        write(rng, mask, rng.uniform(-20, 60), y, height, int(rng.uniform(0.4, 1.6) * shape[1] / height))
        if ruled:
            mask[int(y + height / 3) : int(y + height / 3) + 1] = 255
    if ruled:
        mask[:, :: int(height * rng.uniform(1.6, 5))] = 255
    return _inked(felt(rng, shape, paper), ink_for(rng, paper), mask)


def jumble(rng: Generator, shape: Shape) -> Array:
    """Overlapping shapes of every size, which share the statistics of a cluttered room."""
    palette = [any_colour(rng) for _ in range(pick(rng, (2, 3, 5, 12)))]
    table = np.full((*shape, 3), palette[0] * 255).astype(np.uint8)
    for size in sorted((log_uniform(rng, 2, 90) for _ in range(pick(rng, (15, 60, 200)))), reverse=True):
        colour = (pick(rng, palette) * rng.uniform(170, 255)).tolist()
        x, y = rng.uniform(0, shape[1]), rng.uniform(0, shape[0])
        kind = rng.random()
        if kind < 0.45:
            axes = (int(size), int(size * rng.uniform(0.3, 1)))
            width = pick(rng, (-1, -1, 1, 3))
            cv2.ellipse(table, (int(x), int(y)), axes, rng.uniform(0, 180), 0, 360, colour, width, cv2.LINE_AA)
        elif kind < 0.75:
            corners = cv2.boxPoints(((x, y), (2 * size, size * rng.uniform(0.1, 2)), rng.uniform(0, 180)))
            cv2.fillConvexPoly(table, corners.astype(np.int32), colour, cv2.LINE_AA)
        else:
            cv2.fillPoly(table, [(rng.normal(0, size, (5, 2)) + np.array([x, y])).astype(np.int32)], colour, 16)
    return table.astype(np.float32) / 255 * in_colour(1 + 0.12 * noise(rng, shape, log_uniform(rng, 4, 60)))


def tray(rng: Generator, shape: Shape) -> Array:
    mask = np.zeros(shape, np.uint8)
    centre = (int(rng.uniform(0.3, 0.7) * shape[1]), int(rng.uniform(0.3, 0.7) * shape[0]))
    radius = int(rng.uniform(0.35, 0.6) * max(shape))
    cv2.circle(mask, centre, radius, (255,), -1, cv2.LINE_AA)
    table = _inked(wood(rng, shape), felt(rng, shape), mask)
    for step in range(3):
        mask[:] = 0
        cv2.circle(mask, centre, radius + 5 * step, (255,), int(rng.uniform(2, 12)), cv2.LINE_AA)
        table = _inked(table, any_colour(rng), mask)
    return table


def illustration(rng: Generator, shape: Shape) -> Array:
    """Fine printed artwork in related colours."""
    detail = jumble(rng, (160, 160)) if rng.random() < 0.7 else stone(rng, (160, 160))
    side = int(log_uniform(rng, 35, 130))
    detail = cv2.resize(detail, (side, side), interpolation=cv2.INTER_AREA)
    art = cv2.copyMakeBorder(detail, 0, max(0, shape[0] - side), 0, max(0, shape[1] - side), cv2.BORDER_REFLECT)
    tint = rng.uniform(0, 0.6)
    return cv2.addWeighted(art[: shape[0], : shape[1]], 1 - tint, filled(shape, any_colour(rng)), tint, 0)


def game_board(rng: Generator, shape: Shape) -> Array:
    """Illustrated tiles, with small framed emblems and numbered discs."""
    table, arts = felt(rng, shape), [illustration(rng, shape) for _ in range(4)]
    pale = hsv(45, rng.uniform(0, 0.4), rng.uniform(0.7, 1))
    masks, borders, discs, print_ = np.zeros((4, *shape), np.uint8), *np.zeros((3, *shape), np.uint8)
    for size in sorted((log_uniform(rng, 7, 60) for _ in range(45)), reverse=True):
        centre, sides = rng.random(2) * shape[::-1], pick(rng, (4, 4, 5, 6, 14))
        angles = np.arange(sides) * 2 * np.pi / sides + rng.uniform(0, 6.3)
        corners = (centre + size * np.column_stack([np.cos(angles), np.sin(angles)])).astype(np.int32)
        for mask in (*masks, borders, discs, print_):
            cv2.fillConvexPoly(mask, corners, (0,))
        if size < 18 and rng.random() < 0.5:
            cv2.fillConvexPoly(discs, corners, (255,), cv2.LINE_AA)
            write(rng, print_, centre[0] - size / 2, centre[1] + size / 3, size * 0.9, pick(rng, (1, 2)))
        else:
            cv2.fillConvexPoly(pick(rng, list(masks)), corners, (255,), cv2.LINE_AA)
            cv2.polylines(borders, [corners], True, (255,), pick(rng, (1, 1, 2, 4)), cv2.LINE_AA)
    for art, mask in zip(arts, masks, strict=True):
        table = _inked(table, art, mask)
    table = _inked(_inked(table, pick(rng, (pale, any_colour(rng))), borders), pale, discs)
    return _inked(table, ink_for(rng, pale), print_)


def keyboard(rng: Generator, shape: Shape) -> Array:
    pitch = int(log_uniform(rng, 18, 60))
    keys, letters = np.zeros((2, *shape), np.uint8)
    gap, row = max(1, int(pitch * rng.uniform(0.05, 0.14))), int(pitch * rng.uniform(0.65, 1))
    for y in range(int(rng.uniform(0, 0.5) * shape[0]), shape[0], row):
        for x in range(-int(rng.uniform(0, pitch)), shape[1], pitch):
            cv2.rectangle(keys, (x + gap, y + gap), (x + pitch - gap, y + row - gap), (255,), -1)
            for _ in range(pick(rng, (1, 1, 2))):
                left, base = x + pitch * rng.uniform(0.2, 0.5), y + row * rng.uniform(0.4, 0.8)
                write(rng, letters, left, base, pitch * rng.uniform(0.18, 0.35), 1)
    colour = hsv(0, 0, pick(rng, (0.08, 0.15, 0.9)))
    glow = hsv(rng.uniform(0, 360), 0.9, 1) if rng.random() < 0.3 else None
    table = _inked(felt(rng, shape), colour, cv2.GaussianBlur(keys, (0, 0), 0.8))
    return _inked(table, ink_for(rng, colour) if glow is None else glow, letters)


def glints(rng: Generator, shape: Shape) -> Array:
    """Specks, crumbs, strings of lamps and patches of sun, on a plain table."""
    table = pick(rng, (felt, wood))(rng, shape)
    for radius in (1, log_uniform(rng, 1.5, 5), log_uniform(rng, 3, 18)):
        mask = np.zeros(shape, np.uint8)
        for _ in range(int(log_uniform(rng, 3, 60) / radius**0.7) + 1):
            start, step = rng.random(2) * shape[::-1], rng.normal(0, 3 * radius + 2, 2)
            for index in range(pick(rng, (1, 1, 1, 2, 6, 12))):
                x, y = (start + step * index).astype(int).tolist()
                axes = (round(radius), round(radius * rng.uniform(0.6, 1)))
                cv2.ellipse(mask, (x, y), axes, 30, 0, 360, (255,), -1, cv2.LINE_AA)
        ink = hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), pick(rng, (1.1, 1.1, 0.05)))
        table = _inked(table, ink, cv2.GaussianBlur(mask, (0, 0), 0.4 + radius * rng.uniform(0, 0.4)))
    return table


_KINDS: tuple[Callable[[Generator, Shape], Array], ...] = (
    *(felt, felt, felt, felt, wood, wood, wood),
    *(stone, stone, checks, checks, polka_dots, printed_sheet, printed_sheet, jumble, jumble, tray),
    *(illustration, game_board, game_board, game_board, keyboard, glints, glints),
)


def random_table(rng: Generator, shape: Shape) -> Array:
    return pick(rng, _KINDS)(rng, shape)
