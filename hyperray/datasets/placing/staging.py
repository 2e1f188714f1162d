"""Arranges a recipe's objects in a scene, by drawing many candidates and keeping those that fit."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import multiply, quaternion_of, rotate
from hyperray.core.streams import random_stream
from hyperray.datasets.placing import aiming
from hyperray.datasets.placing.aiming import PoseRanges, log_uniform
from hyperray.datasets.placing.models import PlacedModel, upward_turns
from hyperray.datasets.placing.placements import Placements
from hyperray.datasets.placing.resting import rested
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import Flags, directions
from hyperray.render.objects import EMPTY
from hyperray.scene import panorama

_ANCHORS = 512
# A frame keeps its size, pixel and distance for some rounds, or near targets would always win.
_ROUNDS, _PATIENCE = 60, 2
_ROUNDS_IN_VIEW = 6
_CANDIDATES, _VIEWS_TRIED = 512, 12
_PITCHES = {False: (-60.0, 0.0), True: (-35.0, 25.0)}  # by whether the target flies
_CAMERA_GAP = 0.05
_USUAL_SPEEDS = (0.3, 1.0)
_LEAST_ORBIT = 0.3


class Stage:
    """One scene, and the models to place in it. `setting` is indoors or outdoors."""

    def __init__(
        self,
        space: FreeSpace,
        models: Sequence[PlacedModel],
        setting: str,
        camera: Camera,
        ranges: PoseRanges,
    ) -> None:
        self._space, self._models, self._camera, self._ranges = space, models, camera, ranges
        self._sizes = [model.sizes(setting) for model in models]
        self._radii = np.array([model.radius for model in models])
        self._is_panorama = space.scene.taxonomy == panorama.TAXONOMY

    def views(
        self, count: int, empty: float, stream: np.random.Generator
    ) -> tuple[Floats, Placements]:
        """Cameras, each aimed at one of its objects. The share `empty` then loses its targets."""
        wanted = self._drawn_models(count, stream)
        is_target = np.array([*(not model.entry.distractor for model in self._models), False])
        # A random target goes first. A frame that has none is aimed at one that is then removed.
        ranks = np.where(is_target[wanted], -1.0, wanted == EMPTY) + stream.random(wanted.shape)
        wanted = np.take_along_axis(wanted, ranks.argsort(axis=1), axis=1)
        is_empty = ~is_target[wanted[:, 0]] | (stream.permutation(count) < round(empty * count))
        leads = np.where(is_target[wanted[:, 0]], wanted[:, 0], is_target.argmax())
        rest = np.where(is_target[wanted[:, :1]], np.roll(wanted, -1, axis=1), wanted)
        rest[is_target[wanted[:, 0]], -1] = EMPTY
        rest[is_empty[:, None] & is_target[rest]] = EMPTY
        rest = rest[:, (rest != EMPTY).any(axis=0)]

        placed, cameras = Placements.vacant(count, 1 + wanted.shape[1]), np.empty((count, 7))
        for number in np.unique(leads):
            rows = np.flatnonzero(leads == number)
            cameras[rows], poses, sizes = self.aimed_at(number, len(rows), stream)
            placed.poses[rows, 0], placed.sizes[rows, 0] = poses, sizes
        placed.models[:, 0] = np.where(is_empty, EMPTY, leads)
        for column, models in enumerate(rest.T, 1):
            self._add_in_view(placed, column, models, cameras, cameras[:, None, :3], stream)
        return cameras, self._tinted(placed, stream)

    def along(self, path: Floats, sets: int, stream: np.random.Generator) -> Placements:
        """Objects for a whole sequence, as one frame. Each set is in view in its part of `path`."""
        wanted = self._drawn_models(sets, stream)
        placed = Placements.vacant(1, wanted.size)
        for column in np.flatnonzero(wanted.ravel() != EMPTY).tolist():
            part = path[len(path) * (column // wanted.shape[1]) // sets :][: -(-len(path) // sets)]
            model = wanted.reshape(-1, 1)[column]
            self._add_in_view(placed, column, model, part, path[None, :, :3], stream, moving=True)
        return self._tinted(placed, stream)

    def gaps(self, cameras: Floats, placed: Placements) -> Floats:
        """How far each camera can move before it may touch one of its objects."""
        gaps = np.linalg.norm(placed.hubs() - cameras[:, None, :3], axis=2) - self._reaches(placed)
        return np.asarray(np.where(placed.models == EMPTY, np.inf, gaps).min(axis=1))

    def scaled(self) -> dict[str, float]:
        """The size here, in metres, of each model whose own was implausible, by its number."""
        pairs = enumerate(zip(self._models, self._sizes, strict=True))
        return {
            str(n): size
            for n, (model, (size, _)) in pairs
            if not model.entry.size and size != model.size
        }

    def aimed_at(
        self, number: int, count: int, stream: np.random.Generator
    ) -> tuple[Floats, Floats, Floats]:
        """Cameras, and the pose and size of the model that each sees."""
        model, space = self._models[number], self._space
        cameras, poses = np.full((2, count, 7), np.nan)
        found_sizes, flies = np.ones(count), stream.random(count) < model.entry.flying_share
        for attempt in range(_ROUNDS):
            pending = np.flatnonzero(np.isnan(cameras[:, 0]))
            if not len(pending):
                return cameras, poses, found_sizes
            if attempt % _PATIENCE == 0:
                sizes = log_uniform(self._sizes[number], count, stream)
                distances = self._distances(model, sizes, stream)
                rays = aiming.pixel_rays(self._camera, count, stream)
            owners = pending.repeat(max(4, _CANDIDATES // len(pending)))
            spots = self._spots(flies[owners], sizes[owners], stream)
            tried = self._posed(model, spots, sizes[owners], flies[owners], stream)
            rows = _leading(owners, np.isfinite(tried[:, 0]), 3 + attempt).repeat(_VIEWS_TRIED)
            owners, tried = owners[rows], tried[rows]
            turns = np.where(
                flies[owners, None],
                *(self._ranges.turns(_PITCHES[each], len(rows), stream) for each in (True, False)),
            )
            reach = distances[owners]
            if self._ranges.height:
                reach = self._reach_from_height(
                    model, tried, sizes[owners], rotate(turns, rays[owners]), stream
                )
            rows = np.isfinite(reach)
            owners, tried = owners[rows], tried[rows]
            views = aiming.aimed(turns[rows], rays[owners], tried[:, :3], reach[rows])
            if self._is_panorama:
                tried[:, :2] -= views[:, :2]
                views[:, :2] = 0
            points = tried[:, None, :3] + sizes[owners, None, None] * rotate(
                tried[:, None, 3:], model.surface
            )
            rows = aiming.good_views(space, self._ranges, views[:, :3], points)
            if (
                self._is_panorama and not self._ranges.height
            ):  # from low down, its ground is blurred
                rows = rows[views[rows, 2] > np.minimum(0.5 * sizes[owners[rows]], 0.8)]
            rows = rows[aiming.firsts_in_free_space(space, views[rows, :3], owners[rows])]
            done = owners[rows]
            cameras[done], poses[done], found_sizes[done] = views[rows], tried[rows], sizes[done]
            if attempt == _ROUNDS // 3 and len(pending) == count and not len(done):
                break
        found = np.flatnonzero(np.isfinite(cameras[:, 0]))
        if not len(found):
            low, high = self._sizes[number]
            raise SceneError(
                f"{space.scene.name or 'the scene'} has no room for {model.entry.label} at a size "
                f"of {low:.3g}{f' to {high:.3g}' * (high > low)} m, where the camera can see it; "
                "try a smaller size, another distance or height, or let it fly"
            )
        rows = np.where(np.isfinite(cameras[:, 0]), np.arange(count), stream.choice(found, count))
        return cameras[rows], poses[rows], found_sizes[rows]

    def _reach_from_height(
        self,
        model: PlacedModel,
        poses: Floats,
        sizes: Floats,
        ways: Floats,
        stream: np.random.Generator,
    ) -> Floats:
        """How far back along `ways` the camera is at a drawn height; NaN if too near or too far."""
        assert self._ranges.height
        heights = stream.uniform(*self._ranges.height, len(poses))
        reach = (aiming.heights_of(self._space, poses[:, :3]) - heights) / ways[:, 2]
        usual = 0, np.maximum(aiming.furthest(self._camera, sizes), 3 * heights)
        nearest, furthest = model.entry.distance or usual
        fits = (reach >= np.maximum(nearest, 1.1 * model.radius * sizes)) & (reach <= furthest)
        return np.where(fits, reach, np.nan)

    def _add_in_view(
        self,
        placed: Placements,
        column: int,
        models: np.ndarray,
        cameras: Floats,
        paths: Floats,
        stream: np.random.Generator,
        moving: bool = False,
    ) -> None:
        """Fill a column with `models`, where there is room clear of each frame's path of places."""
        for number in np.unique(models[models != EMPTY]):
            model = self._models[number]
            all_fly = stream.random(len(models)) < model.entry.flying_share
            for _ in range(_ROUNDS_IN_VIEW):
                pending = np.flatnonzero((models == number) & (placed.models[:, column] == EMPTY))
                if not len(pending):
                    break
                owners = pending.repeat(max(8, _CANDIDATES // 4 // len(pending)))
                eyes = stream.choice(cameras, len(owners)) if moving else cameras[owners]
                tried = self._in_view(number, eyes, all_fly[owners], moving, stream)
                rows = np.flatnonzero(np.isfinite(tried.poses[:, 0, 0]))
                rows = rows[
                    self._are_apart(
                        tried.rows(rows), placed.rows(owners[rows]), paths[owners[rows]]
                    )
                ]
                rows = rows[np.unique(owners[rows], return_index=True)[1]]
                for array, values in zip(placed, tried, strict=True):
                    array[owners[rows], column] = values[rows, 0]

    def _in_view(
        self, number: int, cameras: Floats, flies: Flags, moving: bool, stream: np.random.Generator
    ) -> Placements:
        """A candidate along a ray of each camera, with a pose of NaN if it does not fit."""
        model, count, probe = self._models[number], len(cameras), self._space.probe
        tried = Placements.vacant(count, 1)
        sizes = log_uniform(self._sizes[number], count, stream)
        ways = rotate(cameras[:, 3:], aiming.pixel_rays(self._camera, count, stream))
        hits, wished = probe.raycast(cameras[:, :3], ways), self._distances(model, sizes, stream)
        reach = np.where(flies, wished, hits["range"])
        nearest, furthest = model.entry.distance or (0, aiming.furthest(self._camera, sizes))
        fits = np.where(
            flies,
            wished < hits["range"],
            (hits["normal"][:, 2] > 0.9) & (reach >= nearest) & (reach <= furthest),
        )
        spots = cameras[:, :3] + ways * np.where(fits, reach, np.nan)[:, None]
        tried.models[:], tried.sizes[:, 0] = number, sizes
        tried.poses[:, 0] = self._posed(model, spots, sizes, flies, stream)
        if moving:
            speeds = flies * stream.uniform(*model.entry.speed or _USUAL_SPEEDS, count)
            orbits = np.maximum(model.radius * sizes, _LEAST_ORBIT) * stream.uniform(1, 3, count)
            tried.orbits[:, 0] = orbits * (speeds > 0)
            tried.rates[:, 0] = speeds / orbits * stream.choice([-1, 1], count)
            rows = np.flatnonzero(np.isfinite(tried.poses[:, 0, 0]) & (speeds > 0))
            needed = self._reaches(tried)[rows, 0]
            tried.poses[rows[probe.clearance(tried.hubs()[rows, 0], 1.01 * needed) < needed]] = (
                np.nan
            )
        return tried

    def _are_apart(self, tried: Placements, others: Placements, paths: Floats) -> Flags:
        hubs, reaches = tried.hubs(), self._reaches(tried)
        gaps = np.linalg.norm(others.hubs() - hubs, axis=2) - self._reaches(others) - reaches
        passes = np.linalg.norm(paths - hubs, axis=2) - reaches
        is_apart = ((gaps > 0) | (others.models == EMPTY)).all(axis=1)
        return np.asarray(is_apart & (passes > _CAMERA_GAP).all(axis=1))

    def _reaches(self, placed: Placements) -> Floats:
        """The radius about its hub within which each stays."""
        return np.asarray(self._radii[placed.models] * placed.sizes + placed.orbits)

    def _posed(
        self,
        model: PlacedModel,
        spots: Floats,
        sizes: Floats,
        flies: Flags,
        stream: np.random.Generator,
    ) -> Floats:
        """At spots in the air or on a surface. NaN where a spot is, or where it does not fit."""
        poses, probe = np.full((len(spots), 7), np.nan), self._space.probe
        rests, flies = (np.isfinite(spots[:, 0]) & each for each in (~flies, flies))
        if rests.any():
            poses[rests] = rested(probe, model, spots[rests], sizes[rests], stream)
        needed = 1.02 * model.radius * sizes[flies]
        flies[flies] = probe.clearance(spots[flies], 1.01 * needed) >= needed
        count = np.count_nonzero(flies)
        rises = np.arcsin(stream.uniform(math.cos(math.radians(model.entry.tilt)), 1, count))
        tilts = upward_turns(directions(stream.uniform(0, math.tau, count), rises))
        headings = quaternion_of(np.outer(stream.uniform(0, math.tau, count), (0, 0, 1)))
        poses[flies] = np.hstack([spots[flies], multiply(headings, tilts)])
        return poses

    def _spots(self, flies: Flags, sizes: Floats, stream: np.random.Generator) -> Floats:
        """Points in the air, or on the surfaces that are seen from there; NaN for none."""
        count = len(flies)
        if self._is_panorama:
            return np.outer(flies * (0.7 * sizes + stream.uniform(0, 2, count)), (0, 0, 1))
        starts = stream.choice(self._anchors, count)
        dips = np.where(
            flies, np.arcsin(stream.uniform(-1, 1, count)), -stream.uniform(0.5, 1.5, count)
        )
        ways = directions(stream.uniform(0, math.tau, count), dips)
        hits = self._space.probe.raycast(starts, ways)
        landed = np.where(hits["normal"][:, 2] > 0.9, hits["range"], np.nan)
        reach = np.where(flies, np.minimum(hits["range"] / 2, stream.random(count)), landed)
        return np.asarray(starts + ways * reach[:, None])

    @functools.cached_property
    def _anchors(self) -> Floats:
        return self._space.sample(_ANCHORS, 0.1, random_stream(0, "anchors"))

    def _distances(self, model: PlacedModel, sizes: Floats, stream: np.random.Generator) -> Floats:
        if model.entry.distance:
            wished = log_uniform(model.entry.distance, len(sizes), stream)
        else:
            wished = aiming.usual_distances(self._camera, sizes, stream)
        return np.asarray(np.maximum(wished, 1.1 * model.radius * sizes))

    def _drawn_models(self, frames: int, stream: np.random.Generator) -> np.ndarray:
        """(frames, the most objects of one), with EMPTY for those that a frame lacks."""
        least, most = np.transpose([model.entry.count for model in self._models])
        counts = stream.integers(least, most + 1, (frames, len(most)))
        if not most.any():
            return np.full((frames, 1), EMPTY)
        models = np.arange(len(most)).repeat(most)
        ranks = np.arange(len(models)) - (most.cumsum() - most)[models]
        return np.where(ranks < counts[:, models], models, EMPTY)

    def _tinted(self, placed: Placements, stream: np.random.Generator) -> Placements:
        tints = np.array([model.entry.tint for model in self._models])[placed.models, None]
        return placed._replace(colors=1 + tints * stream.uniform(-1, 1, placed.colors.shape))


def _leading(owners: np.ndarray, is_good: Flags, count: int) -> np.ndarray:
    """The rows of the first `count` good candidates of each owner. Owners are in order."""
    rows = np.flatnonzero(is_good)
    return rows[np.arange(len(rows)) - np.searchsorted(owners[rows], owners[rows]) < count]
