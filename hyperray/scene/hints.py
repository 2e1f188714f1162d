"""Mesh files state no unit, and many ignore their format's up axis. Their shape may tell both."""

import functools

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.exposure import surface_samples
from hyperray.scene.model import Model
from hyperray.scene.scene import Scene

_X, _Y, _Z = range(3)
_FACING = 0.8  # the cosine within which a surface counts as facing an axis

_UNITS = {"millimetres": 0.001, "centimetres": 0.01}
# In metres.
_STOREY_HEIGHTS = (2.2, 4.5)
_LEAST_ROOM_HEIGHT = 1.5
_MAX_HOUSE_HEIGHT = 12.0
_MAX_HALL_HEIGHT = 40.0
_LEAST_ROOM_LENGTH = 3.3
_LEAST_SITE_LENGTH = 15.0

# The file's axis that loads as +Y, and as −Y, by its format's up axis. With one of these as its
# true up, a scene lies on its side.
_SIDEWAYS_AXES = {"y": ("-z", "z"), "z": ("y", "-y")}


class _Shape:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.low, self.high = scene.bounds
        self.size = self.high - self.low

    @functools.cached_property
    def samples(self) -> tuple[Floats, Floats, Floats]:
        """Points as fractions of the bounds, their normals, and their shares of the area."""
        points, normals, areas = map(np.nan_to_num, surface_samples(self.scene))
        return (points - self.low) / self.size, normals, areas / areas.sum()

    def facing(self, axis: int) -> Floats:
        """Each sample's share of the area, or 0 unless it faces along the axis or against it."""
        _, normals, shares = self.samples
        return shares * (np.abs(normals[:, axis]) > _FACING)


def placement_hint(model: Model, usual_up: str, scale: float | None, up: str | None) -> str:
    """Words to follow the scene's name, or none. A `scale` or `up` that was given is trusted."""
    if scale is not None and up is not None:
        return ""
    shape = _Shape(model.scene)
    if not shape.size.min() > 0:
        return ""
    unit = _likely_unit(shape) if scale is None else ""
    metres, side = scale or _UNITS.get(unit, 1), 0
    with np.errstate(all="ignore"):
        if up is None:
            side = _site_side(shape, model, scale or 1) or _room_side(shape, metres)
        vertical = _Y if side or up in _SIDEWAYS_AXES[usual_up] else _Z
        if unit and not _has_walls(shape, vertical):
            unit = ""
        if not (side or unit) or _has_backdrop(shape):
            return ""
    height = shape.size[_Z if side else vertical] * (scale or 1)
    faults, flags = [], []
    if unit:
        faults.append(f"in {unit}")
        flags.append(f"--scale {metres:g}")
    if side:
        faults.append("on its side")
        flags.append(f"--up {_SIDEWAYS_AXES[usual_up][side < 0]}")
    as_is = [*["--scale 1"] * bool(unit), *[f"--up {usual_up}"] * bool(side)]
    hint = (
        f"is {height:,.1f} m high, so it is probably {' and '.join(faults)}; "
        f"load it with {' '.join(flags)}, or with {' '.join(as_is)} if it is right as it is"
    )
    if unit == "centimetres":  # a room in these has the numbers of a small object in millimetres
        small = shape.size[vertical] / 1000
        hint += f"; if it is an object in millimetres, --scale 0.001 makes it {small:.2g} m high"
    return hint


def _likely_unit(shape: _Shape) -> str:
    """The unit in which it has the size of a room, or the size and the proportions of a hall."""
    least, middle, _ = np.sort(shape.size)
    most = _MAX_HALL_HEIGHT if middle > 1.25 * least else _STOREY_HEIGHTS[1]
    return next((u for u, size in _UNITS.items() if _LEAST_ROOM_HEIGHT <= least * size <= most), "")


def _site_side(shape: _Shape, model: Model, scale: float) -> int:
    """±1 if ±Y is up because the scene is a surveyed piece of ground, and otherwise 0."""
    easting, height, northing = model.scene.origin
    if easting and northing and not height and not model.scene.crs:
        return -1  # an OBJ in a map's coordinates has its northing where Y is taken for up
    if any(model.origin) and not model.origin[_Z]:
        return -1  # OpenDroneMap gives an easting and a northing, and leaves Z up
    width, relief, length = shape.size * scale
    if min(width, length) < max(_LEAST_SITE_LENGTH, 3 * relief):
        return 0
    # Ground is one sheet, whose normals add up. Those of a closed building cancel.
    _, normals, shares = shape.samples
    upward = float(shares @ normals[:, _Y])
    is_sheet = abs(upward) > 0.5 and shape.facing(_Y).sum() > 2 * shape.facing(_Z).sum()
    is_wall = shares @ (np.abs(normals[:, _Y]) > 0.9999) > 0.5 and _stands_at_zero(shape)
    return int(np.sign(upward)) if is_sheet and not is_wall else 0


def _room_side(shape: _Shape, scale: float) -> int:
    """±1 if ±Y is up because floors and ceilings face that way, and otherwise 0."""
    width, height, length = shape.size * scale
    if not (
        _STOREY_HEIGHTS[0] <= height <= min(width, _MAX_HOUSE_HEIGHT)
        and length >= max(_LEAST_ROOM_LENGTH, 1.15 * height)
    ) or _stands_at_zero(shape):
        return 0
    level, heights = shape.facing(_Y), shape.samples[0][:, _Y]
    if level.sum() < 0.3:
        return 0
    dominates = level.sum() > 1.15 * shape.facing(_Z).sum()
    if height <= _STOREY_HEIGHTS[1]:
        has_floors = dominates or length > 1.8 * height  # many rooms have much wall
    else:
        has_floors = dominates and level[np.abs(heights - 0.5) < 0.3].sum() > 0.2 * level.sum()
    if not has_floors:
        return 0
    # Furniture, and a scan's missing ceiling, leave more level surface low than high.
    middle = level @ heights / level.sum()
    if abs(middle - 0.5) > 0.1:
        return 1 if middle < 0.5 else -1
    return 1 if shape.high[_Y] > -shape.low[_Y] else -1


def _stands_at_zero(shape: _Shape) -> bool:
    """Whether it has its foot at z = 0, as modellers leave it, and could not have it at y = 0."""
    ends = np.abs([shape.low, shape.high]) / shape.size
    return bool(ends[0, _Z] < 0.01 and ends[:, _Y].min() > 0.1)


def _has_walls(shape: _Shape, up: int) -> bool:
    """Walls that reach the top. A landscape has none, and few of a city's come near it."""
    points, normals, shares = shape.samples
    walls = shares * (np.abs(normals[:, up]) < 0.3)
    return bool(walls.sum() > 0.15 and abs(walls @ points[:, up] / walls.sum() - 0.5) < 0.2)


def _has_backdrop(shape: _Shape) -> bool:
    """Whether one instance, such as a sky dome, dwarfs all the others together."""
    instances = list(shape.scene.instances)
    reach = functools.cache(lambda mesh: np.abs(mesh.vertices).max(initial=0))
    sizes = [
        max(map(reach, item.meshes), default=0) * np.abs(item.transform[:3, :3]).max()
        for item in instances
    ]
    del instances[np.argmax(sizes)]
    rest = np.ptp(Scene(instances, classes=shape.scene.classes).bounds, axis=0).max()
    return bool(0 < rest < 0.1 * shape.size.max())
