"""What the windows look out on: a terrace, a lawn, a fence, hedges and trees."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import Finish, linear, plain, textured
from hyperray.scene.furniture.forms import Form, turned, unit
from hyperray.scene.furniture.kit import BALL, CORNERS, Point, divide, jitter, on_grid, rotation
from hyperray.scene.furniture.v2.forms import ripple
from hyperray.scene.furniture.v2.kit import FineKit
from hyperray.scene.light import Light
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.names import GARDEN_PREFIX
from hyperray.scene.placing import affine
from hyperray.scene.procthor.classes import CLASS_IDS
from hyperray.scene.procthor.house import House
from hyperray.scene.textures.canvas import noise, scatter, smooth, to_image

GROUND_LEVEL = -0.12

# Metres from the house. Paving next to it keeps the lawn from turning the ceilings green.
_TERRACE, _LAWN = 2.4, 6.0
_BOUNDARY_HEIGHT = 1.85
_LEAVES = (("3f6230", "587f38", "223a20"), ("5c7d33", "7c9a41", "2f4721"))


def garden(house: House, seed: int, sun: Light | None) -> Iterator[Instance]:
    corners = np.array([corner for room in house.rooms for corner in room.corners])
    low, high = corners.min(axis=0), corners.max(axis=0)
    middle, (w, d) = (low + high) / 2, (high - low + 2 * _LAWN).tolist()
    count = itertools.count()

    def put(name: str, meshes: tuple[Mesh, ...], place: Floats, turn: int = 0) -> Instance:
        transform = on_grid(affine(rotation(turn), (*(middle + place), GROUND_LEVEL)))
        label = f"{GARDEN_PREFIX}{name}|{next(count)}"
        return Instance(meshes, transform, name=label, class_id=CLASS_IDS[name])

    yield put("Ground", _ground(w, d), np.zeros(2))
    for side in range(4):
        length, reach = (d, w / 2) if side % 2 else (w, d / 2)
        axes = rotation(90 * side)[:2, :2]
        name = "Fence" if side == seed % 4 else "Hedge"
        yield put(name, _boundary(name, length), axes @ (0, reach), 90 * side)
        for index, (start, end) in enumerate(divide(length - 2, min(round(length / 2.6), 12))):
            luck = jitter(seed, 16 * side + index)
            place = axes @ (start + (end - start) * (0.3 + 0.4 * luck), reach - 1.3)
            design, turn = int(luck * 97) % 2, int(luck * 3600)
            if (index + side + seed) % 3 == 0 and not _would_shade(place, sun):
                yield put("Tree", _tree(design), place, turn)
            elif luck < 0.9:
                yield put("Hedge", _shrub(design), place, turn)


def _would_shade(place: Floats, sun: Light | None) -> bool:
    """Whether a tree there would stand between the house and a low sun."""
    if sun is None or sun.direction[2] < -0.6:
        return False
    x, y = place.tolist()
    ahead = -(x * sun.direction[0] + y * sun.direction[1])
    return bool(ahead > 0 and ahead * ahead > 0.4 * (x * x + y * y))


def _matte(finish: Finish) -> Finish:
    """Seen at a glancing angle, any sheen would mirror the sky."""
    return finish._replace(material=dataclasses.replace(finish.material, specular=0, roughness=1))


def _sheet(kit: FineKit, finish: Finish, *corners: Point) -> None:
    """A level or upright quadrilateral, whose corners run counter-clockwise."""
    a, b, c, d = corners
    points = np.array([[a, b], [d, c]], float)
    x, y, z = points.transpose(2, 0, 1)
    kit.cloth(finish, points, (x, y) if a[2] == c[2] else (x + y, z))


def _ground(w: float, d: float) -> tuple[Mesh, ...]:
    kit, lawn = FineKit(), 2 * (_LAWN - _TERRACE)
    inner = [(x * (w - lawn) / 2, y * (d - lawn) / 2, 0.0) for x, y in CORNERS]
    outer = [(x * w / 2, y * d / 2, 0.0) for x, y in CORNERS]
    _sheet(kit, _matte(textured("tiles", "8c8477", 1.5)), *inner)
    for k in range(4):
        _sheet(
            kit,
            _matte(textured("carpet", "55702f", 5)),
            outer[k - 1],
            outer[k],
            inner[k],
            inner[k - 1],
        )
    return kit.meshes()


def _boundary(name: str, length: float) -> tuple[Mesh, ...]:
    """Along X, facing -Y. Both kinds are dark, since a camera indoors overexposes the garden."""
    kit = FineKit()
    if name == "Fence":
        x, top = length / 2, _BOUNDARY_HEIGHT
        _sheet(
            kit,
            _matte(textured("boards", "75604b", 1.3)),
            (-x, 0, 0),
            (x, 0, 0),
            (x, 0, top),
            (-x, 0, top),
        )
        return kit.meshes()
    along = np.linspace(-length / 2, length / 2, min(round(length / 0.4), 100))
    s, t = np.meshgrid(along, [0, 0.7, 1.4, 1.85, 2.1])
    lumps = ripple(0.7 * s, 0.6 * t, 0) + 0.5 * ripple(1.9 * s, t, 1)
    y, z = 0.07 * (lumps + t * t * t) - 0.5, np.minimum(t, _BOUNDARY_HEIGHT) * (1 + 0.035 * lumps)
    leaves = Finish(Material(linear("4f7036"), specular=0, color_texture=_leaf_texture()), 2.0)
    kit.cloth(leaves, np.dstack([s, y, z]), (s, t))
    return kit.meshes()


@functools.cache
def _leaf_texture() -> Texture:
    boughs, leaves = (
        noise("boughs", (256, 256), (9, 9), 2),
        noise("leaves", (256, 256), (56, 56), 2),
    )
    return Texture(to_image(0.45 + 0.55 * smooth(0.5 + 0.25 * boughs + 0.6 * leaves)))


def _foliage(
    kit: FineKit, name: str, design: int, middle: Point, radius: float, leaf: float
) -> None:
    """Leaves of one triangle each, around a dark core."""
    *greens, dark = _LEAVES[design]
    x, y, z = middle
    core = 0.7 * radius
    kit.add(_matte(plain(dark)), turned(BALL, 7), (core, core, 2 * core), (x, y, z - core))
    for green in greens:
        count = int(3.2 * radius * radius / (leaf * leaf))
        places, *spokes = scatter(f"{name} {green}", 4, count, 3).astype(np.float64)
        outward = unit(places)
        centres = outward * radius * (0.85 + 0.25 * spokes[2][:, :1])
        along = unit(np.cross(outward + 0.9 * spokes[0], spokes[1]))
        normals = unit(np.cross(along, spokes[1]))
        across = np.cross(normals, along)
        points = centres[:, None] + leaf * np.stack([along, 0.55 * across, -0.55 * across], 1)
        faces, ones = np.arange(3 * count).reshape(-1, 3), np.ones(3 * count)
        form = Form(points.reshape(-1, 3), normals.repeat(3, 0), faces, ones.astype(np.intp), ones)
        kit.add(_matte(plain(green)), form, (1, 1, 1), middle)


@functools.cache
def _tree(design: int) -> tuple[Mesh, ...]:
    kit, bark = FineKit(), plain("5a4a3c", 1)
    kit.rod(bark, 0.12, (0, 0, 0), (0.05, 0, 2.2), taper=0.7)
    for index in range(6):
        out, z = 1.0 - 0.03 * index * index, 2.7 + 0.33 * index
        x, y, _ = (rotation(137 * index + 50 * design)[:, 0] * out).tolist()
        kit.rod(bark, 0.06, (0.05, 0, 1.9), (x, y, z), taper=0.5)
        _foliage(kit, f"tree {index}", design, (x, y, z), 0.95 - 0.04 * index, 0.21)
    return kit.meshes()


@functools.cache
def _shrub(design: int) -> tuple[Mesh, ...]:
    kit = FineKit()
    for x, radius in ((-0.25, 0.6 + 0.1 * design), (0.45, 0.45)):
        _foliage(kit, f"shrub {x}", design, (x, 0, 0.7 * radius), radius, 0.135)
    return kit.meshes()
