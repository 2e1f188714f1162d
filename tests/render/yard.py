"""A yard under an even sky, in which light is noisy and a texture is fine."""

import functools

import numpy as np

import hyperray as hr
from hyperray import shapes

CAMERA = hr.Camera(48, 32, 70)
POSES = hr.look_at([(-2.5, 0.4, 1.6), (-2, -1.5, 1.2), (0.5, 2.5, 2)], (0, 0, 0.3))


@functools.cache
def yard():
    """A tiled floor, two walls and a table, under a sky and a low sun."""
    squares = (np.indices((24, 24)).sum(axis=0) % 2 * 110 + 120).astype(np.uint8)
    tiles = hr.Texture(np.dstack([squares] * 3), filter="nearest")
    floor = shapes.plane(6, hr.Material((1, 1, 1), color_texture=tiles, specular=0))
    matte = hr.Material((0.7, 0.6, 0.5), specular=0)
    boxes = [((0.2, 6, 2), (2, 0, 1)), ((4, 0.2, 2), (0, -2, 1)), ((1, 1, 0.1), (0, 0, 0.6))]
    things = [hr.Instance(shapes.box(size, matte), np.array(place)) for size, place in boxes]
    sun = hr.Light("directional", direction=(0.5, -0.3, -0.8), intensity=1.5, radius=0.1)
    return hr.Scene([hr.Instance(floor), *things], lights=[sun], background=(0.5, 0.6, 0.8))


def error(found, expected):
    """The root mean square."""
    return np.sqrt(np.mean(np.square(np.asarray(found, float) - expected)))
