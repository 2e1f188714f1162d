"""Independent views that show something, and a small move away from each."""

import math

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats, look_at, rotation_matrices
from hyperray.core.rigid import compose, multiply, quaternion_of
from hyperray.datasets.placing.aiming import PoseRanges
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import DOWN, UP, crosses_edge, directions
from hyperray.render.probe import Probe
from hyperray.scene import panorama

_CLEARANCE = 0.35
_PLACES_TRIED, _HEADINGS_TRIED = 1.5, 3  # for each view, and at each place
_FAN = (6, 4)
_DEPTH_WORTH = (0.4, 1.2, 3.0), (-1.0, 0.2, 0.5)  # by the distance, in metres
_WHIM = 0.05
# A camera looks down at about this height over the floor, this far ahead.
_SUBJECT_HEIGHT, _SUBJECT_DISTANCE = 0.7, 3.0
_PITCH_SPREAD, _ROLL_SPREAD = math.radians(7), math.radians(3)
_WIDEST_TO_CIRCLE = 20.0


def varied_views(
    space: FreeSpace,
    camera: Camera,
    mount: Floats,
    ranges: PoseRanges,
    count: int,
    stream: np.random.Generator,
) -> Floats:
    """Poses of bodies that carry `camera`. Those that face a near, bare wall are passed over."""
    if space.scene.taxonomy == panorama.TAXONOMY:
        heights = stream.uniform(*ranges.height or (panorama.TRIPOD_HEIGHT,) * 2, count)
        return np.hstack([np.outer(heights, UP), ranges.turns((-20, 20), count, stream)])
    if _is_circled(space):
        return _around(space, ranges, count, stream)
    places = ranges.places(space, math.ceil(_PLACES_TRIED * count), _CLEARANCE, stream)
    height = np.nan_to_num(space.probe.raycast(places, DOWN)["range"], posinf=_SUBJECT_HEIGHT)
    shape = len(places), _HEADINGS_TRIED
    distance = _SUBJECT_DISTANCE if not space.terrain else 15 + 1.2 * height
    pitches = np.arctan2(_SUBJECT_HEIGHT - height, distance).clip(-0.6, 0.2)[:, None]
    pitches = pitches + stream.normal(0, _PITCH_SPREAD, shape)
    if ranges.pitch:
        pitches = np.radians(stream.uniform(*ranges.pitch, shape))
    ahead = directions(stream.uniform(0, math.tau, shape), pitches)
    tried = _rolled(look_at(places[:, None], places[:, None] + ahead), ranges, stream)
    scores = _interest(space.probe, camera, compose(tried, mount)) + stream.normal(0, _WHIM, shape)
    kept = np.sort(np.argsort(-scores.max(axis=1), kind="stable")[:count])
    return np.asarray(tried[kept, scores[kept].argmax(axis=1)])


def moved(
    space: FreeSpace, poses: Floats, shift: Floats, degrees: float, stream: np.random.Generator
) -> Floats:
    """Each pose, up to `shift` metres and so many degrees away, on its own side of every wall."""
    ways, axes = stream.normal(size=(2, len(poses), 3))
    ways[:, 2] /= 2
    axes[:, :2] /= 2
    ways, axes = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (ways, axes))
    lengths, angles = stream.uniform(0.2, 1, (2, len(poses), 1))
    starts = poses[:, :3]
    room = space.probe.raycast(starts, ways)["range"][:, None] / 2
    steps = ways * np.minimum(shift * lengths, np.minimum(room, _radius(space)))
    needed = space.probe.clearance(starts, _CLEARANCE) / 2
    for _ in range(8):
        steps[space.probe.clearance(starts + steps, _CLEARANCE) < needed] /= 2
    turns = quaternion_of(axes * angles * math.radians(degrees))
    return np.hstack([starts + steps, multiply(poses[:, 3:], turns)])


def _is_circled(space: FreeSpace) -> bool:
    return (
        not (space.has_rooms or space.terrain)
        and np.ptp(space.box[:, :2], axis=0).max() <= _WIDEST_TO_CIRCLE
    )


def _radius(space: FreeSpace) -> float:
    return float(np.linalg.norm(np.ptp(space.box, axis=0))) / 2 or 1.0


def _around(
    space: FreeSpace, ranges: PoseRanges, count: int, stream: np.random.Generator
) -> Floats:
    centre, half = space.box.mean(axis=0), np.ptp(space.box, axis=0) / 2
    outward = directions(stream.uniform(0, math.tau, count), stream.uniform(0.1, 0.9, count))
    if ranges.pitch:
        pitches = np.radians(stream.uniform(*ranges.pitch, count))
        outward = directions(stream.uniform(0, math.tau, count), -pitches)
    places = centre + outward * _radius(space) * stream.uniform(1.1, 1.8, (count, 1))
    if ranges.height:
        places[:, 2] = space.box[0, 2] + stream.uniform(*ranges.height, count)
    targets = centre + half * stream.uniform(-0.2, 0.2, (count, 3))
    return _rolled(look_at(places, places - outward if ranges.pitch else targets), ranges, stream)


def _rolled(poses: Floats, ranges: PoseRanges, stream: np.random.Generator) -> Floats:
    rolls = stream.normal(0, _ROLL_SPREAD, (*poses.shape[:-1], 1))
    if ranges.roll:
        rolls = np.radians(stream.uniform(*ranges.roll, rolls.shape))
    poses[..., 3:] = multiply(poses[..., 3:], quaternion_of(rolls * (1, 0, 0)))
    return poses


def _interest(probe: Probe, camera: Camera, poses: Floats) -> Floats:
    """Higher for more objects, edges and depth, as a few of the camera's rays find them."""
    sides = zip((camera.width, camera.height), _FAN, strict=True)
    grid = np.meshgrid(*(np.floor((np.arange(n) + 0.5) * side / n) for side, n in sides))
    fan = camera.unproject(np.dstack(grid).reshape(-1, 2))
    fan = np.vstack([fan[np.isfinite(fan[:, 0])], (1, 0, 0), (1, 0, 0)])
    rays = fan @ rotation_matrices(poses[..., 3:]).swapaxes(-1, -2)
    hits = probe.raycast(poses[..., None, :3], rays)
    edges = crosses_edge(hits, {name: np.roll(hits[name], 1, axis=2) for name in hits})
    objects = np.diff(np.sort(hits["instance"], axis=2), axis=2) != 0
    depth = np.where(np.isfinite(hits["range"]), np.interp(hits["range"], *_DEPTH_WORTH), 0)
    return np.asarray(0.5 * edges.mean(axis=2) + objects.mean(axis=2) + depth.mean(axis=2))
