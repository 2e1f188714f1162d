"""Small scenes, and the closed forms of their light."""

import numpy as np

import hyperray as hr
from hyperray import shapes
from tests.conformance.reference import unit

WHITE, BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)
UP = np.array([0.0, 0, 1])
ALBEDO = np.array([0.8, 0.5, 0.3])
# Points of the floor.
SPOTS = np.array([(0, 0, 0), (0.7, 0.2, 0), (-0.3, 1.1, 0), (-1.6, -0.8, 0)])


def matte(color=ALBEDO, **options):
    return hr.Material(tuple(color), specular=0, **options)


def lamp(radiance=WHITE, **options):
    return matte(BLACK, emissive=tuple(radiance), **options)


def tile(material, position=(0, 0, 0), size=1.0):
    return hr.Instance(shapes.plane(size, material), position)


def floor(size=8.0):
    return tile(matte(), size=size)


def toward(points, directions=-UP, distance=0.05):
    """Poses that look at points along directions, from close by."""
    points = np.asarray(points, np.float64)
    return hr.look_at(points - distance * unit(np.asarray(directions, np.float64)), points)


def slanted(degrees):
    """Downward directions, at these angles from the vertical."""
    angles = np.radians(degrees)
    return np.stack([np.sin(angles), 0 * angles, -np.cos(angles)], axis=-1)


def corners_of(instance):
    """Of a tile, in order."""
    return instance.meshes[0].vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]


def form_factor(points, corners, normal=UP):
    """(N, 1), by Lambert's formula, for a polygon that is wholly above the horizon."""
    rays = unit(np.asarray(corners, np.float64) - np.asarray(points)[:, None])
    following = np.roll(rays, -1, axis=1)
    angles = np.arccos((rays * following).sum(axis=-1))
    return (
        abs((angles * (unit(np.cross(rays, following)) @ normal)).sum(axis=1))[:, None] / 2 / np.pi
    )


def irradiance(points, position, normal=UP):
    """(N, 1), from a point of unit intensity."""
    offsets = np.subtract(position, points)
    return ((offsets @ normal).clip(0) / np.linalg.norm(offsets, axis=-1) ** 3)[:, None]


def sky_directions(height, width):
    """Of an equirectangular picture's texels, with +X in the middle and +Z on top."""
    polar = (np.arange(height)[:, None] + 0.5) * np.pi / height
    azimuth = np.pi - (np.arange(width) + 0.5) * 2 * np.pi / width
    level = np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth)
    return np.stack(np.broadcast_arrays(*level, np.cos(polar)), axis=-1)


def walls(material, size=(3, 3, 2), thickness=0.1):
    """A closed room with its floor at z = 0, of slabs that overlap."""
    size, slabs = np.array(size, np.float64), []
    for axis in np.vstack([np.eye(3), -np.eye(3)]):
        slab = shapes.box(np.where(axis, thickness, size + 2 * thickness), material)
        slabs.append(hr.Instance(slab, axis * (size + thickness) / 2 + UP * size / 2))
    return slabs


def three_groups():
    """A floor whose light is red from the sun, green from the sky and blue from lamps.

    Returns the scene, and the radiance of SPOTS. The panel hides some of the sky, but no sun.
    """
    panel = tile(lamp((0, 0, 3)), (0, 0, 2))
    sun = hr.Light("directional", direction=(1, -1, -1), color=(2, 0, 0))
    bulb = hr.Light("point", position=(1, 1, 1.5), color=(0, 0, 2))
    scene = hr.Scene([floor(5), panel], lights=[sun, bulb], background=(0, 0.7, 0))
    share = form_factor(SPOTS, corners_of(panel))
    lamps = 3 * share + 2 * irradiance(SPOTS, bulb.position) / np.pi
    return scene, ALBEDO * np.hstack([0 * share + 2 / 3**0.5 / np.pi, 0.7 * (1 - share), lamps])
