"""The geometry of a die: a rounded cube, ray-marched into per-pixel buffers."""

import math
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array

HALF_VIEW = 1.9  # the buffer's half width, in half edges: room for the long diagonal
_STEPS = 9


@dataclass(frozen=True)
class View:
    tilt: float  # radians from overhead
    yaw: float = 0.0  # the die's turn on the table
    roll: float = 0.0  # the direction of the tilt in the picture; at 0 the near side is at the bottom
    distance: float = 30.0  # in half edges
    stretch: float = 1.0  # a wide lens lengthens what is off its axis

    def rotation(self) -> Array:
        """Takes the die's axes to the camera's: x right, y down, z towards the camera."""
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        tilt = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
        return np.asarray(_turn(self.roll) @ tilt @ _turn(self.yaw), np.float32)


@dataclass(frozen=True)
class Surface:
    cover: Array
    normal: Array  # 3 x size x size, in the camera's axes
    point: Array  # 3 x size x size, in the die's axes
    axis: Array  # the axis of the face that each pixel shows; 2 is the top
    u: Array  # place on that face, from -1 to 1
    v: Array


def _turn(angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt(np.einsum("ij,ij->j", vectors, vectors))
    return length


def _rays(view: View, size: int) -> tuple[Array, Array]:
    steps = ((np.arange(size, dtype=np.float32) + 0.5) / size * 2 - 1) * HALF_VIEW
    screen = np.stack([np.tile(steps, size), np.repeat(steps, size), np.full(size * size, -view.distance, np.float32)])
    unstretch = _turn(view.roll) @ np.diag([1, 1 / view.stretch, 1]) @ _turn(-view.roll)
    to_die = view.rotation().T
    rays = (to_die @ unstretch).astype(np.float32) @ screen
    return to_die[:, 2:] * np.float32(view.distance), rays / _length(rays)


def trace(view: View, edge_radius: float, ball_radius: float, size: int) -> Surface:
    """A cube from -1 to 1 with rounded edges, its corners cut off by a ball."""
    eye, rays = _rays(view, size)
    inverse = 1 / np.where(np.abs(rays) < 1e-6, np.float32(1e-6), rays)
    enter = (-eye * inverse - np.abs(inverse)).max(0)
    leave = (-eye * inverse + np.abs(inverse)).min(0)
    pixel = 2 * HALF_VIEW / size
    hits = np.flatnonzero(enter < leave + pixel)
    rays = rays.take(hits, 1)
    point = eye + rays * enter[hits]

    def gaps(points: Array) -> tuple[Array, Array, Array]:
        bulge = points - np.clip(points, edge_radius - 1, 1 - edge_radius)
        return bulge, _length(bulge) - edge_radius, _length(points) - ball_radius

    marching = np.flatnonzero(np.maximum(*gaps(point)[1:]) > 1e-3)  # the rest met a flat face at once
    heads, ways = point.take(marching, 1), rays.take(marching, 1)
    for _ in range(_STEPS):
        bulge, from_box, from_ball = gaps(heads)
        nearing = np.einsum("ij,ij->j", np.where(from_ball > from_box, heads, bulge), ways) < 0
        heads += ways * (np.maximum(from_box, from_ball) * nearing)  # a ray that has passed the die stops there
    point[:, marching] = heads
    bulge, from_box, from_ball = gaps(point)
    gap = np.maximum(from_box, from_ball)
    on_ball = np.clip(0.5 + (from_ball - from_box) * 14, 0, 1)
    normal = bulge / (_length(bulge) + 1e-6) * (1 - on_ball) + point / _length(point) * on_ball
    normal /= _length(normal) + 1e-6
    axis = np.abs(point).argmax(0)

    def spread(values: Array) -> Array:
        whole = np.zeros((*values.shape[:-1], size * size), values.dtype)
        whole[..., hits] = values
        return whole.reshape(*values.shape[:-1], size, size)

    return Surface(
        cover=spread(np.clip(1 - gap / pixel, 0, 1)),
        normal=spread(view.rotation() @ normal),
        point=spread(point),
        axis=spread(axis),
        u=spread(np.where(axis == 0, point[1], point[0])),
        v=spread(np.where(axis == 2, point[1], point[2])),
    )
