"""The arguments of the kernels in shaders/resident.slang, and how they are filled in."""

import ctypes
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
from cuda.bindings import driver

from hyperray import _render
from hyperray._render import GENERAL_RECORD, LAUNCH_RECORD
from hyperray.core.files import shipped_path
from hyperray.render.backends.cuda.device import CudaDevice, call, launch_stream
from hyperray.render.backends.dlpack import DeviceView

_GROUP = 64
_KINDS = [np.dtype(name) for name in ("float32", "float64", "int32", "uint32", "int64")]
_ADDRESS, _WORD = np.uint64, np.uint32


def _each(kind: Any, *names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names]


FIELD = np.dtype([("address", _ADDRESS), ("strides", np.int64, 4), *_each(_WORD, "kind", "unused")])
SCENE_ENTRY = np.dtype([("scene", _ADDRESS), *_each(_WORD, "instances", "unused")])
SCENE_TABLE = np.dtype([("entries", _ADDRESS), ("index", FIELD), *_each(_WORD, "count", "unused")])
ASSET_ENTRY = np.dtype(
    [*_each(_WORD, "first_link", "visible"), ("reach", np.float32), ("unused", _WORD)]
)
LINK_ENTRY = np.dtype(
    [
        ("origin", _render.MOVER_TRANSFORM),
        ("axis", np.float32, 3),
        ("joint", _WORD),
        ("scene", _ADDRESS),
        *_each(_WORD, "parent", "first_coordinate"),
    ]
)
APPEARANCE_FIELDS = np.dtype(
    _each(FIELD, "lights", "ambient", "tint", "light_jitter", "color_jitter", "seed")
)
OBJECT_FIELDS = np.dtype(
    _each(FIELD, "asset", "class_id", "scale", "color", "poses", "joints")
    + _each(FIELD, "previous_poses", "previous_joints")
)
RECORDS_JOB = np.dtype(
    [
        *_each(_ADDRESS, "launch", "general"),
        ("launch_record", LAUNCH_RECORD),
        ("general_record", GENERAL_RECORD),
    ]
)
STAGING_JOB = np.dtype(
    [
        ("scenes", SCENE_TABLE),
        *_each(FIELD, "world", "fov"),
        ("appearance", APPEARANCE_FIELDS),
        ("objects", OBJECT_FIELDS),
        *_each(_ADDRESS, "assets", "links"),
        *_each(_ADDRESS, "cameras", "appearances", "mover_starts", "movers", "transforms"),
        *_each(_WORD, "camera_count", "world_count", "asset_count"),
        *_each(_WORD, "objects_per_world", "links_per_object", "moments", "rows"),
        *_each(_WORD, "samples", "frame_end"),
        *_each(np.float32, "exposure", "readout", "focal", "half_width"),
        ("unused", _WORD),
    ]
)
QUERY_JOB = np.dtype(
    [
        ("scenes", SCENE_TABLE),
        *_each(FIELD, "world", "points", "directions", "limits"),
        *_each(_ADDRESS, "general", "range", "instance", "semantic", "normal", "front"),
        ("shape", _WORD, 3),
        ("unused", _WORD),
    ]
)


def field(view: DeviceView | None, axes: int) -> Any:
    """Its first `axes` are the leading ones; a further one holds channels."""
    if view is None:
        return 0
    strides = [stride * view.dtype.itemsize for stride in view.strides]
    spread = [*strides[:axes], 0, 0][:3] + (strides[axes:] or [0])
    return view.address, spread, _KINDS.index(view.dtype), 0


def fields(dtype: np.dtype[Any], views: Mapping[str, DeviceView], axes: int) -> tuple[Any, ...]:
    return tuple(field(views.get(name), axes) for name in dtype.names or ())


@functools.cache
def _module(device: CudaDevice, ptx: str) -> Any:
    return call(
        driver.cuModuleLoadData, shipped_path(f"shaders/generated/{ptx}").read_bytes() + b"\0"
    )


@functools.cache
def _function(device: CudaDevice, ptx: str, kernel: str) -> Any:
    return call(driver.cuModuleGetFunction, _module(device, ptx), kernel.encode())


def launch(device: CudaDevice, ptx: str, kernel: str, job: bytes, threads: int) -> None:
    """Queue a kernel whose one argument is `job`. The device must be current."""
    queue(_function(device, ptx, kernel), job, threads)


def queue(function: Any, job: bytes, threads: int) -> None:
    if threads:
        argument = ctypes.create_string_buffer(job)
        pointer = ctypes.c_void_p(ctypes.addressof(argument))
        shape, stream = (-(-threads // _GROUP), 1, 1, _GROUP, 1, 1), launch_stream()
        call(driver.cuLaunchKernel, function, *shape, 0, stream, ctypes.addressof(pointer), 0)
