"""Per-world arguments in device memory. Their shapes are checked here, and their values there."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import index_array
from hyperray.core.errors import InputError
from hyperray.render.backends.dlpack import (
    DeviceArrays,
    DeviceView,
    device_view,
    on_device,
    require_device,
)
from hyperray.render.backends.protocol import ResidentObjects, ResidentWorlds
from hyperray.render.objects import EMPTY, Objects
from hyperray.render.pool import ScenePool
from hyperray.render.worlds import MAX_WORLDS, WorldArguments
from hyperray.scene.animation import AnimatedAsset

_REAL, _WHOLE = ("float32", "float64"), ("int32", "uint32", "int64")
_WHOLE_NAMES = ("scene_index", "seed", "asset", "class_id", "world")
_CHANNELS = {"poses": 7, "previous_poses": 7, "color": 3, "lights": 3, "ambient": 3, "tint": 3}


def view_of(name: str, value: ArrayLike, arrays: DeviceArrays | None) -> DeviceView:
    """Of an argument on the device, or of a copy of one on the host, which has been checked."""
    allowed = _WHOLE if name in _WHOLE_NAMES else _REAL
    if not on_device(value):
        return require_device("an argument", arrays).constant(np.asarray(value, allowed[-1]))
    view = device_view(name, value, arrays, writable=False)
    if view.dtype.name not in allowed:
        raise InputError(f"{name} on the device must be {' or '.join(allowed)}, not {view.dtype}")
    if name.endswith("poses") and view.shape and not 0 <= 7 * view.strides[-1] < 2**30:
        raise InputError(f"{name} on the device cannot have strides {view.strides}; pass a copy")
    return view


def resident_worlds(
    given: WorldArguments, pool: ScenePool, arrays: DeviceArrays | None, shape: tuple[int, ...]
) -> ResidentWorlds:
    """For cameras or queries of `shape`, as `WorldArguments.resolve` would have it."""
    pool.require_scene()
    scene_index = 0 if given.scene_index is None else given.scene_index
    if not on_device(scene_index):
        scene_index = np.asarray(scene_index)
        pool.locate(scene_index.ravel(), scene_index.size)
    scenes = view_of("scene_index", scene_index, arrays)
    objects = _views(given.objects._arguments(), arrays) if given.objects else {}
    appearance = _views(given.appearance._arguments(), arrays) if given.appearance else {}

    counts = [len(objects["poses"])] if objects and len(objects["poses"].shape) > 1 else []
    counts += [len(v) for name, v in appearance.items() if len(v.shape) > (name in _CHANNELS)]
    stated = len(scenes) if scenes.shape else next((n for n in counts if n != 1), None)
    world = None
    if given.world is None and stated is not None:
        count = shape[0]
    elif on_device(given.world):
        raise InputError("world must be in host memory")
    else:
        limit = MAX_WORLDS if stated is None else stated
        indices = index_array("world", 0 if given.world is None else given.world, (...,), limit)
        count = int(indices.max(initial=0)) + 1 if stated is None else stated
        world = view_of("world", indices, arrays).broadcast("world", shape)
    if scenes.shape not in ((), (count,)):
        raise InputError(f"scene_index must have shape ({count},), not shape {scenes.shape}")
    return ResidentWorlds(
        count,
        world,
        scenes.broadcast("scene_index", (count,)),
        *pool.scene_tables(),
        {
            name: view.broadcast(name, (count, *_tail(name, view)))
            for name, view in appearance.items()
        },
        _objects(given.objects, objects, pool, count) if given.objects else None,
    )


def _views(values: Mapping[str, ArrayLike], arrays: DeviceArrays | None) -> dict[str, DeviceView]:
    return {name: view_of(name, value, arrays) for name, value in values.items()}


def _tail(name: str, view: DeviceView) -> tuple[int, ...]:
    if name.endswith("joints"):
        return view.shape[-1:] or (1,)
    return (_CHANNELS[name],) if name in _CHANNELS else ()


def _objects(
    objects: Objects, views: Mapping[str, DeviceView], pool: ScenePool, worlds: int
) -> ResidentObjects | None:
    for name in views.keys() & {"poses", "previous_poses"}:
        if views[name].shape[-1:] != (7,) or len(views[name].shape) > 3:
            raise InputError(
                f"the objects' {name} must have shape (W, K, 7), not {views[name].shape}"
            )
    leading = views["poses"].shape[:-1]
    given, per_world = (*leading, 1, 1)[:2]
    if given not in (1, worlds):
        raise InputError(f"objects has {given} worlds, but the call has {worlds}")
    fields = {}
    for name, view in views.items():
        tail = _tail(name, view)
        spread = view.broadcast(f"the objects' {name}", (*leading, *tail))
        for axis in range(len(leading), 2):
            spread = spread.with_axis(axis)
        fields[name] = spread.broadcast(name, (worlds, per_world, *tail))

    # Which assets an array on the device names is not known, so all are made ready.
    asset = objects._arguments()["asset"]
    used = pool.assets.keys() if on_device(asset) else set(np.unique(asset).tolist()) - {EMPTY}
    assets = {index: pool.asset(index) for index in sorted(used)}
    for kind in assets.values():
        for name in fields.keys() & {"joints", "previous_joints"}:
            size, found = len(kind.asset.rest), fields[name].shape[-1]
            if isinstance(kind.asset, AnimatedAsset):
                raise InputError(
                    f"{kind.asset!r} can be played only with all arguments on the host"
                )
            if found < size:
                raise InputError(f"{kind.asset!r} needs {size} {name} each, but there are {found}")
    links = max((len(kind.links) for kind in assets.values()), default=0)
    if not math.prod((worlds, per_world, links)):
        return None
    return ResidentObjects(fields, assets, per_world, links, objects._moves)
