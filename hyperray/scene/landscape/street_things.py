"""Vehicles, lamps, poles, benches, fences and hedges. Each stands at the origin, along X."""

import functools
from typing import NamedTuple

import numpy as np

from hyperray.scene.furniture.finishes import plain, wood
from hyperray.scene.furniture.forms import CUBE
from hyperray.scene.landscape.chance import Chance
from hyperray.scene.landscape.masonry import Masonry, at_height, rectangle
from hyperray.scene.landscape.meshing import UP, blades, blend, painted_mesh, tone
from hyperray.scene.mesh import Mesh

Meshes = tuple[Mesh, ...]

PAINTS = ("e4e4e2", "e4e4e2", "a9adb2", "6a6e74", "202226", "9c2420", "27467c", "3c5a48", "d0a030")
PANEL = 5.0  # the length of a fence's or a hedge's
WIRES = np.array([(-0.8, 8.35), (0.8, 8.35), (0, 9.05)])  # across a pole, and up it

_GLASS, _RUBBER, _STEEL = plain("1d252d", 0.1), plain("1e1e20", 0.9), plain("8d9196", 0.4)


class _Body(NamedTuple):
    length: float
    width: float
    waist: float
    roof: float
    # Along it, as shares from the back: the cabin's two ends, at the waist and at the roof.
    cabin: tuple[float, float, float, float]
    wheel: float  # radius


BODIES = {
    "hatchback": _Body(4.0, 1.74, 0.92, 1.46, (0.02, 0.76, 0.12, 0.57), 0.31),
    "saloon": _Body(4.6, 1.8, 0.92, 1.42, (0.13, 0.74, 0.29, 0.58), 0.32),
    "estate": _Body(4.5, 1.86, 1.05, 1.66, (0.01, 0.74, 0.07, 0.6), 0.36),
    "van": _Body(5.3, 1.98, 1.25, 2.2, (0.62, 0.9, 0.62, 0.76), 0.35),
    "truck": _Body(7.2, 2.2, 1.55, 2.5, (0.76, 0.99, 0.76, 0.95), 0.45),
}


@functools.cache
def vehicle(kind: str, color: str) -> Meshes:
    kit, paint = Masonry(), plain(color, 0.3)
    length, width, waist, roof, cabin, wheel = BODIES[kind]
    x, y, floor = length / 2, width / 2, 0.75 * wheel
    back, front, roof_back, roof_front = length * (np.array(cabin) - 0.5)
    outline = [(0.1 - x, floor), (x - 0.1, floor), (x, 0.5 * waist), (x - 0.04, 0.78 * waist)]
    outline += [(min(front, x - 0.06), waist), (0.06 - x, waist), (-x, 0.55 * waist)]
    side = np.insert(outline, 1, y, axis=1)
    kit.solid(paint, side, side * (1, -1, 1))

    low = at_height(rectangle((front - back) / 2, y - 0.03, (front + back) / 2), waist)
    top = rectangle((roof_front - roof_back) / 2, y - 0.17, (roof_front + roof_back) / 2)
    high = at_height(top, roof)
    kit.solid(_GLASS, low, high)
    kit.slab(paint, top * (1, 1.04), roof - 0.02, roof + 0.04)
    for foot, head in zip(*((*r, r[:2].mean(0), r[2:].mean(0)) for r in (low, high)), strict=True):
        kit.rod(paint, 0.045, tuple(foot), tuple(head))
    if kind == "van":
        kit.box(paint, (0.06 - x, back), width - 0.04, (waist, roof + 0.08))
    if kind == "truck":
        kit.box(plain("dcdcd8"), (-x - 0.02, back - 0.12), width + 0.16, (1.05, 3.2))
    for sign in (-1, 1):
        lamp = sign * (y - 0.42), sign * (y - 0.06)
        kit.block(plain("f0eee0", 0.2), (x - 0.2, x), lamp, (0.62 * waist, 0.75 * waist))
        kit.block(plain("8c1410", 0.2), (-x, 0.2 - x), lamp, (0.68 * waist, 0.82 * waist))
        kit.block(_RUBBER, (sign * x * 0.9, sign * (x + 0.01)), width - 0.5, (floor, 0.45 * waist))
        for axle in (-0.6 * x, 0.62 * x):
            with kit.at((axle, sign * (y - 0.2), wheel), tilt=-90 * sign):
                kit.disc(_RUBBER, 2 * wheel, 0.22, (0, 0, 0), 10)
                kit.disc(_STEEL, 1.2 * wheel, 0.23, (0, 0, 0), 8)
    return kit.meshes()


@functools.cache
def street_lamp() -> Meshes:
    """Its arm reaches toward −Y."""
    kit = Masonry()
    kit.rod(_STEEL, 0.08, (0, 0, 0), (0, 0, 6), taper=0.6)
    kit.tube(_STEEL, 0.04, (0, 0, 5.9), (0, 0, 6.8), (0, -1.4, 6.9))
    kit.box(_STEEL, 0.28, (-2, -1.3), (6.84, 6.97))
    return kit.meshes()


@functools.cache
def pole() -> Meshes:
    kit, timber = Masonry(), wood("6a5844", upright=True)
    kit.rod(timber, 0.15, (0, 0, -0.2), (0, 0, 8.9), taper=0.65)
    kit.block(timber, 0.1, 1.9, (8.08, 8.2))
    for y, z in WIRES.tolist():
        kit.disc(plain("c8d0cc", 0.3), 0.1, 0.16, (0, y, z - 0.16), 4)
    return kit.meshes()


@functools.cache
def bench() -> Meshes:
    kit = Masonry()
    for step in range(3):
        kit.block(wood("8a6540"), 1.8, (0.15 * step - 0.22, 0.15 * step - 0.1), (0.42, 0.46))
        kit.block(wood("8a6540"), 1.8, (0.22, 0.26), (0.52 + 0.13 * step, 0.62 + 0.13 * step))
    for x in (-0.75, 0.7):
        kit.block(_RUBBER, (x, x + 0.05), (-0.2, 0.26), (0, 0.42))
        kit.block(_RUBBER, (x, x + 0.05), (0.26, 0.3), (0, 0.88))
    return kit.meshes()


@functools.cache
def fence(color: str) -> Meshes:
    kit, paint = Masonry(), plain(color, 0.8)
    for x in (np.arange(28) + 0.5) * (PANEL / 28) - PANEL / 2:
        kit.block(paint, (x - 0.05, x + 0.05), (-0.02, 0), (0, 1.05))
    for z in (0.25, 0.8):
        kit.block(paint, PANEL, (0, 0.04), (z, z + 0.08))
    return kit.meshes()


@functools.cache
def hedge(color: str) -> Meshes:
    chance, count, half = Chance(0, "hedge"), 1100, np.array([PANEL / 2, 0.32, 0.7])
    inside = chance.uniform(-1, 1, count, 3)
    skin = inside[:, 1:] / abs(inside[:, 1:]).max(axis=1, keepdims=True)
    stalks = np.column_stack([inside[:, 0], skin[:, 0], np.maximum(skin[:, 1], -0.8)])
    outward = stalks * (0, 1, 0.7)
    ways = 0.45 * outward + chance.directions(count)
    colors = blend(0.6 * tone(color), 1.35 * tone(color), chance.uniform(0, 1, count))
    stalks = stalks * half + half[2] * UP
    return (
        painted_mesh(CUBE.points * half + half[2] * UP, CUBE.faces, 0.5 * tone(color)),
        blades(stalks, stalks + 0.19 * ways, outward + 0.6 * chance.directions(count), 0.7, colors),
    )
