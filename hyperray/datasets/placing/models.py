"""What placing needs to know of a model: its box, its outline, and how it comes to rest."""

import dataclasses
import functools
import math
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError, SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import quaternion_of, rotate
from hyperray.core.streams import random_stream
from hyperray.datasets.placing.entries import ObjectEntry, Span
from hyperray.datasets.storage.manifest import Json
from hyperray.drone.airframe_files import airframe_names
from hyperray.drone.model import drone_asset
from hyperray.planning.surroundings import AROUND
from hyperray.scene import shapes
from hyperray.scene.asset import Asset
from hyperray.scene.asset_files import load_asset
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance
from hyperray.scene.reading import EmptySceneWarning

if TYPE_CHECKING:
    from scipy.spatial import ConvexHull

DISTRACTOR = "distractor"
# The spacing of the columns over which an object is tested against the scene, in its sizes.
COLUMN = 0.1

# In metres: the sizes that are believed, and the one that any other is scaled to.
_PLAUSIBLE = {"indoors": (0.02, 2.0, 0.6), "outdoors": (0.02, 6.0, 1.2)}
_SURFACE_POINTS, _OUTLINE_POINTS = 8, 256
_MOST_POSES = 64
_STEEPEST = math.radians(15)
_TETRAHEDRON = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])


class StablePose(NamedTuple):
    """Lengths are in sizes, and from the middle of the box."""

    turn: Floats  # the quaternion that puts it on a level floor
    chance: float  # of ending in it after a drop
    bottom: float
    height: float
    columns: Floats  # (N, 2) places that cover its footprint
    steepest: float  # radians; the slope on which it still stands


class PlacedModel:
    """Its `size` is the longest side of its box, in metres."""

    def __init__(self, entry: ObjectEntry) -> None:
        self.entry = entry
        self.name = entry.model.name if isinstance(entry.model, Asset) else Path(entry.model).stem
        self.meshes = [mesh for mesh in _asset(entry).rest_meshes if len(mesh.faces)]
        triangles = np.concatenate(
            [np.empty((0, 3, 3)), *(mesh.vertices[mesh.faces] for mesh in self.meshes)]
        )
        sides = triangles[:, 1:] - triangles[:, :1]
        areas = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1)
        if not areas.any():
            raise SceneError(f"{entry.model} has no triangles, so it cannot be placed")
        self.asset = Asset([Instance(self.meshes)])  # type: ignore[list-item]
        low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
        self.centre, self.sides = (low + high) / 2, high - low
        self.size = float(self.sides.max())
        corners = np.concatenate([mesh.vertices[np.unique(mesh.faces)] for mesh in self.meshes])
        self._corners = (corners - self.centre) / self.size
        self.radius = float(np.linalg.norm(self._corners, axis=1).max())  # in sizes
        picked = random_stream(0, "surface").choice(
            triangles, _SURFACE_POINTS, p=areas / areas.sum()
        )
        self.surface = (picked.mean(axis=1) - self.centre) / self.size
        ways = random_stream(0, "outline").normal(size=(3, _OUTLINE_POINTS))
        self.outline = corners[np.unique([(corners @ way).argmax() for way in ways.T])].astype(
            float
        )

    def sizes(self, setting: str) -> Span:
        """`setting` is indoors or outdoors."""
        least, most, usual = _PLAUSIBLE[setting]
        size = self.size if least <= self.size <= most else usual
        return self.entry.size or (size, size)

    def description(self) -> Json:
        """For a manifest. It names no path, so that a dataset can be finished elsewhere."""
        keys = {
            item.name: getattr(self.entry, item.name) for item in dataclasses.fields(self.entry)
        }
        del keys["label"]
        facts = {"model": self.asset.digest, "sides": self.sides.round(9).tolist()}
        return {"class": self.entry.label} | keys | facts

    @property
    def diameter(self) -> float:
        """The greatest distance between two of its points, in metres."""
        from scipy.spatial.distance import cdist

        corners = (hull := self._hull()).points[hull.vertices]
        parts = np.array_split(corners, -(-len(corners) // 256))
        return self.size * max(float(cdist(part, corners).max()) for part in parts)

    def _hull(self) -> "ConvexHull":
        from scipy.spatial import ConvexHull

        # The speck gives a flat model a volume.
        return ConvexHull(np.vstack([self._corners, self._corners.mean(0) + 1e-4 * _TETRAHEDRON]))

    @functools.cached_property
    def stable_poses(self) -> list[StablePose]:
        """The first is the nearest to how it was modelled. Its hull is taken to be solid."""
        hull = self._hull()
        corners, faces = hull.points[hull.vertices], hull.points[hull.simplices]
        volumes = abs(np.linalg.det(faces - corners.mean(axis=0)))
        mass = np.average(faces.sum(axis=1) + corners.mean(axis=0), 0, volumes) / 4
        downs = hull.equations[:, :3]
        ends = _toppled(faces - mass, downs, hull.neighbors)
        chances = np.bincount(ends, _solid_angles(faces - mass), len(faces))
        stable = np.unique(ends)
        upright = stable[downs[stable, 2].argmin()]
        likeliest = stable[np.argsort(-chances[stable], kind="stable")][:_MOST_POSES]
        return [
            _stable_pose(corners, mass, downs[face], chances[face])
            for face in dict.fromkeys([upright, *likeliest])
        ]


def distractors(count: Any) -> list[PlacedModel]:
    """Plain shapes of any colour, of which a frame has about `count` in all."""
    if not (count and count[1]):
        return []
    paint = Material((0.5, 0.5, 0.5), roughness=0.6)
    meshes = (
        shapes.box((1, 0.6, 0.4), paint),
        shapes.sphere(0.5, paint),
        shapes.cylinder(0.2, 1, paint),
    )
    return [
        PlacedModel(
            ObjectEntry(
                Asset([mesh], name=name),  # type: ignore[list-item]
                DISTRACTOR,
                count=((count[0] + part) // 3, (count[1] + part) // 3),
                size=(0.1, 0.6),
                tint=1.0,
                flying=0.3,
                tilt=180.0,
                distractor=True,
            )
        )
        for part, name, mesh in zip((2, 1, 0), ("box", "ball", "rod"), meshes, strict=True)
    ]


def _asset(entry: ObjectEntry) -> Asset:
    if not (entry.is_drone or isinstance(entry.model, Asset)):
        file = Path(entry.model)
        if not (file.suffix or ":" in file.name or os.path.lexists(file)):
            one_of("built-in drone", file.name, airframe_names())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", EmptySceneWarning)  # that is an error here
            return load_asset(entry.model, scale=entry.scale, up=entry.up)
    if entry.scale != 1 or entry.up:
        raise InputError(f"scale and up describe a model's file; give {entry.label} a size")
    return entry.model if isinstance(entry.model, Asset) else drone_asset(entry.model)


def _toppled(faces: Floats, downs: Floats, neighbours: np.ndarray) -> np.ndarray:
    """The face on which the hull ends, from each. Faces are about the centre of mass."""
    # A corner's weight is negative if the mass hangs over the edge opposite to it.
    weights = np.einsum("ijk,ik->ij", np.cross(faces[:, [1, 2, 0]], faces[:, [2, 0, 1]]), downs)
    weights *= np.sign(weights.sum(axis=1, keepdims=True))
    rows = np.arange(len(faces))
    ends = np.where(weights.min(axis=1) < -1e-12, neighbours[rows, weights.argmin(axis=1)], rows)
    for _ in range(len(faces).bit_length()):
        ends = ends[ends]
    return ends


def _solid_angles(faces: Floats) -> Floats:
    """By the formula of Van Oosterom and Strackee."""
    rays = faces / np.linalg.norm(faces, axis=2, keepdims=True)
    cosines = np.einsum("ijk,ijk->i", rays, rays[:, [1, 2, 0]])
    return np.asarray(2 * np.arctan2(abs(np.linalg.det(rays)), 1 + cosines))


def _stable_pose(corners: Floats, mass: Floats, down: Floats, chance: float) -> StablePose:
    turn = upward_turns(-down)
    turn[1:] *= -1
    corners, mass = rotate(turn, corners), rotate(turn, mass)
    bottom, top = corners[:, 2].min(), corners[:, 2].max()
    support = ((corners[corners[:, 2] < bottom + 1e-3] - mass) @ AROUND.T).max(axis=0).min()
    tipping = math.atan2(support, mass[2] - bottom)
    low, high = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)
    axes = (
        np.linspace(*ends, math.ceil((ends[1] - ends[0]) / COLUMN) + 1)
        for ends in zip(low, high, strict=True)
    )
    grid = np.dstack(np.meshgrid(*axes)).reshape(-1, 2)
    outline = (corners @ AROUND.T).max(axis=0)
    columns = grid[(grid @ AROUND[:, :2].T < outline + COLUMN / math.sqrt(2)).all(axis=1)]
    return StablePose(
        turn, chance, bottom, top - bottom, columns, np.clip(tipping / 2, 0.01, _STEEPEST)
    )


def upward_turns(ups: Floats) -> Floats:
    """The quaternions that take +Z to (..., 3) unit vectors by the shortest way."""
    headings = np.arctan2(ups[..., 1], ups[..., 0])
    axes = np.stack([-np.sin(headings), np.cos(headings), 0 * headings], axis=-1)
    return quaternion_of(axes * np.arctan2(np.hypot(ups[..., :1], ups[..., 1:2]), ups[..., 2:]))
