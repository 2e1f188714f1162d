"""The bundled drone's meshes, made to fit any rotors.

Its camera hangs under the hull with the lens just behind the origin, so a view from there is open.
Sizes are in units of half the distance between the two closest rotors.
"""

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats
from hyperray.core.rigid import pose_matrices
from hyperray.drone.shape import PROPELLER_RADIUS, size_of
from hyperray.scene.furniture.forms import Form, Outline, grid_faces, turned, unit
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.placing import UP_AXES, affine

_PROPELLER_PITCH = 0.95  # how far a blade would screw forward in one turn
_HULL_HEIGHT, _POD_HEIGHT, _PROPELLER_HEIGHT = 0.35, 0.42, 0.645

_SHELL = Material((0.78, 0.79, 0.8), roughness=0.4)
_TRIM = Material((0.035, 0.038, 0.045), roughness=0.5)
_ALLOY = Material((0.42, 0.43, 0.46), roughness=0.3)
_COPPER = Material((0.6, 0.2, 0.06), roughness=0.35)
_GLASS = Material((0.01, 0.025, 0.09), roughness=0.12)
_FRONT_BLADES = Material((0.9, 0.22, 0.02), roughness=0.35)
_FRONT_LAMP = Material((1.0, 0.06, 0.03), unlit=True)
_REAR_LAMP = Material((0.05, 0.9, 0.15), unlit=True)

# (radius, z) outlines, from the bottom up.
_POD = ((0, -0.075), (0.07, -0.07), (0.118, -0.04), (0.135, 0.01), (0.135, 0.06), (0, 0.06))
_LAMP = ((0, -0.1), (0.04, -0.09), (0.06, -0.068))
_WINDINGS = ((0.092, 0.06), (0.092, 0.09))
_BELL = ((0, 0.085), (0.11, 0.085), (0.11, 0.165), (0.085, 0.188), (0.025, 0.195), (0.025, 0.21))
_SPINNER = ((0, -0.025), (0.06, -0.025), (0.06, 0.02), (0.045, 0.05), (0.022, 0.07), (0, 0.075))
_GIMBAL = ((0.03, 0.05), (0.03, 0.125), (0.08, 0.125), (0.095, 0.2))
_BARREL = ((0.075, -0.09), (0.075, -0.012), (0.058, -0.012), (0.052, -0.03))
_LENS = ((0.054, -0.03), (0.032, -0.019), (0, -0.015))

# Along a blade: the share of its radius, the chord there, and how far the section is swept back.
_BLADE = np.array(
    [
        (0.04, 0.13, 0.24, 0.36, 0.52, 0.68, 0.82, 0.93, 0.985, 1.0),
        (0.06, 0.08, 0.15, 0.185, 0.175, 0.145, 0.112, 0.08, 0.045, 0.002),
        (0.0, 0.0, 0.008, 0.012, 0.008, 0.004, 0.008, 0.02, 0.034, 0.045),
    ]
)


def bodywork(
    rotors: Floats, axes: Floats, turns: Floats, rotor_radius: float
) -> tuple[list[Instance], list[Instance], Floats]:
    """The body's parts, each propeller about its own hub, and the hubs.

    `turns` is 1 for a rotor that turns counter-clockwise seen from above, else −1. A `rotor_radius`
    of 0 stands for the usual one.
    """
    size = float(size_of(rotors))
    places, grow = rotors / size, affine(size * np.eye(3))
    in_front = places[:, 0] > places[:, 0].mean() + 1e-6
    halfway = unit(np.column_stack([1 + 1e-12 + axes[:, 2], -axes[:, 1], axes[:, 0]]))
    tilts = pose_matrices(np.pad(halfway, ((0, 0), (3, 1))))[:, :3, :3]
    body = [*_hull(), *_camera(), _skid(1), _skid(-1)]
    for place, tilt, front in zip(places, tilts, in_front, strict=True):
        body += _arm(place, tilt, _FRONT_LAMP if front else _REAR_LAMP)
    blades = rotor_radius / PROPELLER_RADIUS or size
    propellers = [
        Instance(_propeller(turn, _FRONT_BLADES if front else _TRIM), affine(blades * tilt))
        for turn, tilt, front in zip(turns, tilts, in_front, strict=True)
    ]
    hubs = np.add(places, (0, 0, _PROPELLER_HEIGHT))
    hubs += (_PROPELLER_HEIGHT - _POD_HEIGHT) * (axes - (0, 0, 1))
    return [Instance(body, grow)], propellers, size * hubs


def _hull() -> list[Mesh]:
    shell = _pebble((0.56, 0.33, 0.175), 0.72, 24, 15)
    shell[..., 1] *= 1 - 0.3 * shell[..., 0]  # it narrows toward the nose
    shell[..., 2] *= 1 - 0.35 * shell[..., 0]
    visor = _pebble((0.12, 0.17, 0.05), 0.7, 14, 7)
    battery = _pebble((0.3, 0.17, 0.08), 0.4, 16, 9)
    return [
        _skin(np.add(shell, (-0.11, 0, _HULL_HEIGHT)), _SHELL),
        _skin(np.add(visor, (0.342, 0, _HULL_HEIGHT)), _GLASS),
        _skin(np.add(battery, (-0.27, 0, _HULL_HEIGHT + 0.135)), _TRIM),
    ]


def _camera() -> list[Mesh]:
    forward = UP_AXES["-x"][:3, :3]
    return [
        _skin(np.add(_pebble((0.105, 0.115, 0.09), 0.45, 16, 9), (-0.16, 0, 0)), _ALLOY),
        _lathed(_GIMBAL, _TRIM, (-0.16, 0, 0)),
        _mesh(turned(_BARREL, 16), _TRIM, forward),
        _mesh(turned(_LENS, 16), _GLASS, forward),
    ]


def _arm(rotor: Floats, tilt: Floats, lamp: Material) -> list[Mesh]:
    pod = np.add(rotor, (0, 0, _POD_HEIGHT))
    root = np.array([0.17 * np.sign(rotor[0]) - 0.1, 0.08 * np.sign(rotor[1]), _HULL_HEIGHT])
    along = np.linspace(0, 1, 6)[:, None]
    path = root + (pod - root) * along ** np.array([1, 1, 1.6])
    taper = (1 - along) ** 2.5
    motor = (_POD, _SHELL, 14), (_LAMP, lamp, 8), (_WINDINGS, _COPPER, 14), (_BELL, _ALLOY, 14)
    return [
        _tube(path, 0.066 + 0.11 * taper, 0.046 + 0.07 * taper, (0, 0, 1), _SHELL, 10),
        *(_mesh(turned(outline, sides), finish, tilt, pod) for outline, finish, sides in motor),
    ]


def _skid(side: int) -> Mesh:
    half = [(0.17, 0.3), (0.215, 0.08), (0.255, -0.13), (0.245, -0.19), (0.19, -0.22)]
    x, z = np.transpose([*half, *((-x, z) for x, z in half[::-1])])
    path = np.stack([x - 0.08, side * (0.2 + 0.3 * np.sqrt(0.33 - z)), z], axis=-1)
    return _tube(path, 0.028, 0.02, (0, 1, 0), _TRIM, 6)


def _propeller(turn: float, material: Material) -> list[Mesh]:
    """Two blades along ±X, whose higher edge leads."""
    share, chord, sweep = _BLADE[..., None]
    radius = share * PROPELLER_RADIUS
    twist = np.minimum(np.arctan2(_PROPELLER_PITCH, 2 * np.pi * radius), 0.6)
    around = _ring(6)
    ahead = chord * around[:, 0] / 2
    lift = chord * 0.06 * (1 - around[:, 0] ** 2) + around[:, 1] * (0.004 + 0.02 * (1 - share) ** 6)
    y = ahead * np.cos(twist) - lift * np.sin(twist) - sweep
    z = ahead * np.sin(twist) + lift * np.cos(twist)
    blade = np.stack(np.broadcast_arrays(radius, turn * y, z), axis=-1)[:, :: int(turn)]
    hub = _lathed(_SPINNER, _TRIM, (0, 0, 0), 10)
    return [_skin(blade, material), _skin(blade * (-1, -1, 1), material), hub]


def _ring(count: int) -> Floats:
    angles = np.arange(count) * (2 * np.pi / count)
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1).round(12)


def _pebble(radii: ArrayLike, roundness: float, segments: int, rings: int) -> Floats:
    """Rings of a superellipsoid about X: an ellipsoid at roundness 1, and a box near 0."""
    profile, around = (
        np.sign(circle) * np.abs(circle) ** roundness
        for circle in (_ring(2 * rings - 2)[rings - 1 :: -1], _ring(segments))
    )
    points = np.broadcast_arrays(profile[:, :1], *(profile[:, 1:] * side for side in around.T))
    return np.asarray(np.stack(points, axis=-1) * np.asarray(radii))


def _tube(
    path: Floats, wide: ArrayLike, high: ArrayLike, up: ArrayLike, material: Material, sides: int
) -> Mesh:
    tangents = unit(np.gradient(path, axis=0))
    left = unit(np.cross(np.asarray(up), tangents))
    axes = np.stack([left * np.asarray(wide), np.cross(tangents, left) * np.asarray(high)], axis=1)
    return _skin(path[:, None] + _ring(sides) @ axes, material)


def _skin(rings: Floats, material: Material) -> Mesh:
    """A smooth surface over (rings, points, 3) closed loops."""
    count, sides, _ = rings.shape
    seam = np.arange(count * sides).reshape(count, sides)[:, [*range(sides), 0]].ravel()
    points, welded = np.unique(rings.reshape(-1, 3) + 0.0, axis=0, return_inverse=True)
    faces = welded[seam[grid_faces(count, sides + 1)]]
    faces = faces[(faces != faces[:, [1, 2, 0]]).all(axis=1)]
    corners, normals = points[faces], np.zeros_like(points)
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    np.add.at(normals, faces, areas[:, None])
    return Mesh(points.astype("f4"), faces, material, normals=unit(normals).astype("f4"))


def _lathed(outline: Outline, material: Material, place: ArrayLike, segments: int = 14) -> Mesh:
    return _mesh(turned(outline, segments), material, np.eye(3), place)


def _mesh(form: Form, material: Material, turn: Floats, place: ArrayLike = 0.0) -> Mesh:
    points, normals = form.points @ turn.T + np.asarray(place), form.normals @ turn.T
    return Mesh(
        points.astype("f4"), form.faces.astype("u4"), material, normals=normals.astype("f4")
    )
