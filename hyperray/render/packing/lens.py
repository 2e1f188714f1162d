"""A lens as back ends read it: its formula for flow, and a ray per pixel unless it is a pinhole."""

import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.camera.camera import Camera, lens_of, tile_rays, tiles
from hyperray.camera.lenses import Projection
from hyperray.core.memory import require_memory
from hyperray.core.poses import Floats

_BEAM_SPREAD = 2e-3  # radians; it only chooses the mip level of a lidar's colour


@dataclass(frozen=True, eq=False)
class PackedLens:
    record: NDArray[np.void]
    rays: NDArray[np.void] | None  # (H, W)
    focal: float


_packed: weakref.WeakKeyDictionary[Camera, PackedLens] = weakref.WeakKeyDictionary()


def pack_lens(camera: Camera) -> PackedLens:
    """Made once for as long as the camera lives."""
    packed = _packed.get(camera)
    if packed is None:
        packed = _packed[camera] = _pack(camera)
    return packed


def _pack(camera: Camera) -> PackedLens:
    lens, record = lens_of(camera), np.zeros(1, _render.LENS)
    if not isinstance(lens, Projection):
        record["aspect"] = 1
        return PackedLens(record, _ray_table(camera, continuous=False), 1)
    model, record["limit"], coefficients = lens.kernel_form()
    record["model"] = getattr(_render, f"LENS_{model.upper()}")
    record["aspect"], record["cx"], record["cy"] = lens.fy / lens.fx, lens.cx, lens.cy
    record["distortion"][0, : len(coefficients)] = coefficients
    rays = None if model == "pinhole" else _ray_table(camera, continuous=True)
    return PackedLens(record, rays, lens.fx)


def _ray_table(camera: Camera, continuous: bool) -> NDArray[np.void]:
    size = camera.width * camera.height * _render.LENS_RAY.itemsize
    require_memory(size, f"the rays of {camera.width}×{camera.height}")
    table = np.zeros((camera.height, camera.width), _render.LENS_RAY)
    for tile in tiles(camera):
        # A ray's steps need its neighbours, so each tile is solved with a margin.
        wider = (slice(max(side.start - 1, 0), side.stop + 1) for side in tile)
        top, left = (min(side.start, 1) for side in tile)
        height, width = table[tile].shape
        records = _records(tile_rays(camera, *wider), continuous)
        table[tile] = records[top : top + height, left : left + width]
    return table


def _records(rays: Floats, continuous: bool) -> NDArray[np.void]:
    imaged = np.isfinite(rays[..., 0])
    table = np.zeros(imaged.shape, _render.LENS_RAY)
    table["direction"] = np.where(imaged[..., None], rays, (1, 0, 0))
    table["spread"] = _BEAM_SPREAD * imaged
    if continuous:
        steps = _step(rays, axis=1), _step(rays, axis=0)
        table["across"][..., :3], table["down"][..., :3] = steps
        table["spread"] = imaged * np.linalg.norm(steps, axis=-1).max(axis=0, initial=1e-9)
    return table


def _step(rays: Floats, axis: int) -> Floats:
    """The change from pixel to pixel: the mean of both sides, or of the one that is imaged."""
    changes = np.moveaxis(np.diff(rays, axis=axis, prepend=np.nan, append=np.nan), axis, 0)
    known = np.isfinite(changes)
    changes[~known] = 0
    mean: Floats = (changes[1:] + changes[:-1]) / (1 + (known[1:] & known[:-1]))
    return np.moveaxis(mean, 0, axis)
