"""One moment of all drones, as tasks see it."""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperray.core.arrays import Array
from hyperray.core.errors import InputError
from hyperray.drone.surroundings import Contact


def turned(vectors: Array, angle: Array) -> Array:
    """(N, ..., 3) vectors, turned about the vertical by (N,) angles."""
    angle = angle.reshape(-1, *(1,) * (vectors.ndim - 2))
    cos, sin, x, y = np.cos(angle), np.sin(angle), vectors[..., 0], vectors[..., 1]
    return np.stack([cos * x - sin * y, sin * x + cos * y, vectors[..., 2]], axis=-1)


def yaw_quaternion(angle: Array) -> Array:
    zeros = np.zeros_like(angle)
    return np.stack([np.cos(angle / 2), zeros, zeros, np.sin(angle / 2)], axis=-1)


def yaw_of(poses: Array) -> Array:
    w, x, y, z = (poses[:, column] for column in range(3, 7))
    angle: Array = np.arctan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))
    return angle


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi


def in_scene(points: Array, origin: Array, heading: Array) -> Array:
    """(N, ..., 3) points or (N, ..., 7) poses, from N episodes' frames to their scenes'."""
    between = (1,) * (points.ndim - 2)
    placed: Array = turned(points[..., :3], heading) + origin.reshape(-1, *between, 3)
    if points.shape[-1] == 3:
        return placed
    half, own = heading.reshape(-1, *between, 1) / 2, points[..., 3:]
    turn = np.cos(half) * own + np.sin(half) * (np.flip(own, -1) * (-1, -1, 1, 1))
    return np.concatenate([placed, turn], axis=-1)


@dataclass
class Now:
    """The N drones at one moment, which a task's methods receive. A world's agents are neighbours.

    Vectors are in the episode's frame: its origin is the spawn point, and +X the spawn heading.
    `now[name]` is a value of the task's plan, and assigning to it keeps that for the episode.

    Attributes:
        state: (N, 13 + rotors), as `Multirotor.state`.
        action: (N, actions), the action that led here, or zero at the start.
        steps: (N,) steps since the episode began.
        dt: The seconds in one step of the environment.
    """

    state: Array
    action: Array
    steps: Array
    dt: float
    episode: Mapping[str, Array]
    contacts: Array | None = None  # the rows of `contact`
    queries: Any = None  # what answers `raycast` and `clearance`

    def __getitem__(self, name: str) -> Array:
        return self.episode[name]

    def __setitem__(self, name: str, values: Array) -> None:
        self.episode[name][...] = values

    @property
    def time(self) -> Array:
        """(N,) seconds since the episode began."""
        return self.steps * self.dt

    @property
    def position(self) -> Array:
        """(N, 3), in metres."""
        return self.state[:, :3]

    @property
    def quaternion(self) -> Array:
        """(N, 4): (w, x, y, z), from the body to the episode's frame."""
        return self.state[:, 3:7]

    @property
    def velocity(self) -> Array:
        """(N, 3), in m/s."""
        return self.state[:, 7:10]

    @property
    def rates(self) -> Array:
        """(N, 3) angular velocities in the body frame, in rad/s."""
        return self.state[:, 10:13]

    @property
    def station(self) -> Array:
        """(N, 3): the place around which each drone starts; the origin, if it flies alone."""
        return self.episode["station"]

    @functools.cached_property
    def contact(self) -> Contact:
        """What each drone touched during the last step. It needs the option `contact`."""
        if self.contacts is None:
            raise InputError("now.contact needs an environment with contact=True")
        return Contact.of(self.contacts)

    @functools.cached_property
    def yaw(self) -> Array:
        """(N,) headings in radians, from +X toward +Y."""
        return yaw_of(self.state)

    def to_body(self, vectors: Array) -> Array:
        """Vectors along the body's axes.

        Args:
            vectors: (N, 3), in the episode's frame.
        """
        twice = 2 * np.cross(vectors, self.state[:, 4:7])
        along: Array = vectors + self.state[:, 3:4] * twice + np.cross(twice, self.state[:, 4:7])
        return along

    def raycast(self, starts: Array, directions: Array, reach: Array | float = math.inf) -> Array:
        """(N, ...) metres to the scene or the task's objects; infinite if none is within `reach`.

        Args:
            starts: (N, ..., 3) points in metres.
            directions: (N, ..., 3) vectors.
            reach: How far to look, in metres.
        """
        ranges: Array = self.queries.raycast(self, starts, directions, reach)
        return ranges

    def clearance(self, points: Array, reach: Array | float = math.inf) -> Array:
        """(N, ...) metres to the nearest of the scene and the task's objects, or else `reach`.

        Args:
            points: (N, ..., 3), in metres.
            reach: How far to look, in metres.
        """
        distances: Array = self.queries.clearance(self, points, reach)
        return distances

    def to_scene(self, points: Array) -> Array:
        """Points or poses in the scene's frame.

        Args:
            points: (N, ..., 3) points or (N, ..., 7) poses, in the episode's frame.
        """
        return in_scene(points, self.episode["origin"], self.episode["heading"])
